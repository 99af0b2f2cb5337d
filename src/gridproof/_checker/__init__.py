"""The independent checker. It shares no code with the generators, so no bugs either."""

from .common.fields import MalformedError
from .common.list_reading import read_blocklist, read_grim_list, rules_in_force
from .common.report import Fault, Reading, Report
from .common.resources import BlockList, CommonWords, Dictionary
from .kinds import check, needs_dictionary
from .pack.catalog import stage_files
from .pack.proof import check_pack
from .wordsearch.audit import audit

__all__ = [
    "BlockList",
    "CommonWords",
    "Dictionary",
    "Fault",
    "MalformedError",
    "Reading",
    "Report",
    "audit",
    "check",
    "check_pack",
    "needs_dictionary",
    "read_blocklist",
    "read_grim_list",
    "rules_in_force",
    "stage_files",
]
