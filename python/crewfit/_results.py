"""What a study's calls answer. All are plain values that pickle."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd  # type: ignore[import]
from numpy.typing import NDArray

from . import _native

if TYPE_CHECKING:
    from ._study import Study

Status = Literal["pass", "fail", "unsolved"]

JOINTS: tuple[str, ...] = tuple(_native.joints)
"""The H-Anim name of each row of a posture."""


@dataclass(frozen=True, eq=False)
class Check:
    """One check of one crew member.

    The margin is in metres, or in degrees for sight, and is negative for a failure. It is None if the check is
    unsolved, or fails with no distance. `posture` has the position of each of `JOINTS`.
    """

    name: str
    who: str
    status: Status
    margin: float | None
    cause: str | None
    part: str | None
    posture: NDArray[np.float64] = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == "pass"


@dataclass(frozen=True, eq=False)
class Run:
    """A study's own crew, checked. `results` is all of results.json, and `postures` are those at the start."""

    passed: bool
    checks: list[Check]
    postures: dict[str, NDArray[np.float64]] = field(repr=False)
    results: dict[str, Any] = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def table(self) -> pd.DataFrame:
        """A row for each check."""
        columns = ["who", "name", "status", "margin", "cause", "part"]
        return pd.DataFrame([[getattr(check, name) for name in columns] for check in self.checks], columns=columns)


@dataclass(frozen=True, eq=False)
class Trial:
    """A population, tried in one member's place.

    `margins` has a row for each of `people` and a column for each of `checks`, with NaN where there is no margin.
    `shares` has the weighted share of "women", "men" and "all" who pass, and `results` is all of results.json.
    After a search, `fix` is the chosen design, if any change helps, and `designs` are those of the cost curve.
    """

    shares: dict[str, float | None]
    checks: list[str]
    margins: NDArray[np.float64] = field(repr=False)
    people: pd.DataFrame = field(repr=False)
    results: dict[str, Any] = field(repr=False)
    fix: Study | None = field(repr=False)
    designs: list[Study] = field(repr=False)

    def __bool__(self) -> bool:
        raise TypeError("a trial is neither true nor false; use its shares, or who passed")

    @property
    def passed(self) -> NDArray[np.bool_]:
        """Who fits and passes every check. Margins alone do not say, since a person may not fit or be unsolved."""
        return np.asarray(self.people["status"] == "pass")

    def table(self) -> pd.DataFrame:
        """`people`, with a column of margins for each check."""
        return self.people.join(pd.DataFrame(self.margins, columns=self.checks), rsuffix=" margin")


@dataclass(frozen=True, eq=False)
class Reaches:
    """A reach to each of many points. `postures` is points by `JOINTS` by 3, and has the nearest posture for a miss."""

    status: list[Status] = field(repr=False)
    margins: NDArray[np.float64]
    causes: list[str] = field(repr=False)
    parts: list[str] = field(repr=False)
    postures: NDArray[np.float64] = field(repr=False)

    def __bool__(self) -> bool:
        raise TypeError("reaches are neither true nor false; use reached.all() or reached.any()")

    @property
    def reached(self) -> NDArray[np.bool_]:
        """Whether each point is reached."""
        return np.array([status == "pass" for status in self.status], dtype=bool)


@dataclass(frozen=True, eq=False)
class Volume:
    """A reach volume. `triangles` is its closed surface, as triangles by corners by 3."""

    cubic_metres: float
    triangles: NDArray[np.float64] = field(repr=False)
    results: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class Picture:
    """A PNG picture, which a notebook shows."""

    png: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture to a file."""
        if Path(path).suffix.lower() != ".png":
            raise _native.Error(f"{path}: the name must end in .png")
        _native.write_file(Path(path), self.png)

    def _repr_png_(self) -> bytes:
        return self.png
