"""The standard `ast` module with Pegasp's `parse` and `unparse`, and the nodes that it lacks."""

import ast as _standard

from pegasp._helpers import REPLACED as _REPLACED
from pegasp._nodes import ADDED as _ADDED
from pegasp._unparse import unparse

_public = {name: value for name, value in vars(_standard).items() if not name.startswith("_")}
globals().update(_public | _ADDED | _REPLACED, unparse=unparse)


def __getattr__(name: str) -> object:
    """Private and deprecated names are the standard module's too."""
    return getattr(_standard, name)
