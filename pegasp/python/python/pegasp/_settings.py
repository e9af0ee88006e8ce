"""The arguments of the public functions, checked and put in the form that the parser takes."""

import operator
import os
import sys
from typing import Literal, TypeAlias

from pegasp._native import Settings

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
FeatureVersion: TypeAlias = int | tuple[int, int] | None
TargetVersion: TypeAlias = str | int | tuple[int, int] | None

OMITS_DOCSTRINGS = sys.flags.optimize >= 2 and sys.version_info >= (3, 14)
"""Whether the host's `ast.parse` drops docstrings unless it is given a level."""


def settings(
    mode: str = "exec",
    type_comments: bool = False,
    feature_version: FeatureVersion = None,
    target_version: TargetVersion = None,
    optimize: int = -1,
    task: Literal["parse", "recover", "check", "check_all"] = "parse",
    top_level_await: bool = False,
) -> Settings:
    if not -1 <= operator.index(optimize) <= 2:
        raise ValueError("compile(): invalid optimize value")
    feature = -1 if feature_version is None else minor(feature_version)
    if target_version is not None and not isinstance(target_version, str):
        target_version = f"3.{minor(target_version)}"
    return Settings(
        mode,
        bool(type_comments),
        min(feature, 255) if feature >= 0 else None,
        target_version,
        max(optimize, 0),
        optimize == -1 and OMITS_DOCSTRINGS,
        task,
        bool(top_level_await),
    )


def minor(version: int | tuple[int, int]) -> int:
    if isinstance(version, tuple):
        major, version = version
        if major != 3:
            raise ValueError(f"Unsupported major version: {major}")
    return operator.index(version)
