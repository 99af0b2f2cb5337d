"""Word puzzles whose answer keys are proven.

The names in `__all__` are the public API. Every module that starts with `_` is private.
"""

import importlib as _importlib
import typing as _typing

from ._base import VERSION as _VERSION

__version__ = _VERSION

if _typing.TYPE_CHECKING:
    from . import blocks as blocks
    from ._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Load the API when it is first used, so that a command loads only what it needs."""
        if name == "blocks":
            return _importlib.import_module(".blocks", __name__)
        if name == "__all__" or not name.startswith("_"):
            public = _importlib.import_module("._public", __name__)
            globals().update({each: getattr(public, each) for each in public.__all__})
            globals()["__all__"] = [*public.__all__, "blocks"]
        if name not in globals():
            raise AttributeError(f"module 'gridproof' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
