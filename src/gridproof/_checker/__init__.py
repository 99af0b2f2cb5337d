"""The independent checker. It shares no code with the generators, so no bugs either."""

from .blocklists import BlockList, read_blocklist, read_grim_list, rules_in_force
from .fields import MalformedError
from .kinds import check
from .pack.proof import check_pack, stage_files
from .report import Fault, Reading, Report
from .resources import CommonWords, Dictionary, Resources
from .wordsearch.audit import audit

__all__ = [
    "BlockList",
    "CommonWords",
    "Dictionary",
    "Fault",
    "MalformedError",
    "Reading",
    "Report",
    "Resources",
    "audit",
    "check",
    "check_pack",
    "read_blocklist",
    "read_grim_list",
    "rules_in_force",
    "stage_files",
]
