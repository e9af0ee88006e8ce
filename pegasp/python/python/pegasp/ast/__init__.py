"""The standard `ast` module with Pegasp's `parse`, and the classes of nodes that it lacks."""

import ast as _standard

from pegasp._nodes import ADDED as _ADDED
from pegasp._source import parse

_public = {name: value for name, value in vars(_standard).items() if not name.startswith("_")}
globals().update(_public | _ADDED, parse=parse)


def __getattr__(name: str) -> object:
    """Private and deprecated names are the standard module's too."""
    return getattr(_standard, name)
