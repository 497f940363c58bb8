"""The study: a value that is loaded, edited and asked."""

from __future__ import annotations

import itertools
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd  # type: ignore[import]
from numpy.typing import ArrayLike

from . import _cluster, _native
from ._results import JOINTS, Check, Picture, Reaches, Run, Trial, Volume
from ._waiting import finished, progress_bar, warn_of

PathLike = str | os.PathLike[str]

PEOPLE_PER_TASK = 50
MOST_TASKS = 400


def _json(value: Any) -> str:
    def plain(other: Any) -> Any:
        return other.tolist() if isinstance(other, (np.ndarray, np.generic)) else os.fspath(other)

    try:
        return json.dumps(value, default=plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise _native.Error(f"a study holds only finite numbers, text, lists and dicts: {error}") from None


def _paths(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    return [Path(path).absolute() for path in ([paths] if isinstance(paths, (str, os.PathLike)) else paths)]


def load(path: PathLike, assets: PathLike | Iterable[PathLike] = ()) -> Study:
    """Reads a study file. Files that are not beside it are looked for in the `assets` folders."""
    file = Path(path).absolute()
    study = Study.__new__(Study)
    study.__setstate__((_native.read_study_text(file), file, True, _paths(assets)))
    study._workspace.plain(study._source)
    return study


class Study:
    """A study, which never changes: an edit gives a new one. It and its edits read each mesh once."""

    def __init__(self, document: Mapping[str, Any], folder: PathLike = ".",
                 assets: PathLike | Iterable[PathLike] = ()) -> None:
        """Builds a study from the keys of a study file. Its paths start from `folder`."""
        if not isinstance(document, Mapping):
            raise _native.Error("give a dict of a study's keys, or read a file with crewfit.load")
        self.__setstate__((_json({"crewfit": 1, **document}), Path(folder).absolute() / "study", False, _paths(assets)))
        self._workspace.plain(self._source)

    def __getstate__(self) -> tuple[str, Path, bool, list[Path]]:
        return self._text, self._file, self._is_as_saved, self._assets

    def __setstate__(self, state: tuple[str, Path, bool, list[Path]]) -> None:
        self._text: str = state[0]
        self._file: Path = state[1]
        self._is_as_saved: bool = state[2]
        self._assets: list[Path] = state[3]
        self._workspace = _native.Workspace(self._assets, 0)

    def __repr__(self) -> str:
        return f"<Study {self._file.name}{'' if self._is_as_saved else ', not saved'}>"

    @property
    def _source(self) -> _native.Source:
        return _native.Source(self._text, self._file, self._is_as_saved)

    def _edited(self, text: str) -> Study:
        study = Study.__new__(Study)
        study.__dict__.update(self.__dict__, _text=text, _is_as_saved=False)
        study._workspace.plain(study._source)
        return study

    @property
    def document(self) -> dict[str, Any]:
        """A copy of the study's keys. Changing it changes nothing until it is given to `with_document`."""
        return dict(json.loads(self._workspace.plain(self._source)))

    def with_document(self, document: Mapping[str, Any]) -> Study:
        """A study with these keys, whose paths start from the same folder."""
        return self._edited(_json(dict(document)))

    def with_values(self, values: Mapping[str, Any]) -> Study:
        """A copy with the value at each JSON pointer replaced, as in {"/objects/1/position/2": 0.35}."""
        return self._edited(self._workspace.with_values(self._source, _json(dict(values))))

    def save(self, path: PathLike) -> None:
        """Writes a study file, whose paths lead to the same meshes. Comments are not kept."""
        file = Path(path).absolute()
        _native.write_file(file, self._workspace.text_for(self._source, file))

    def run(self) -> Run:
        """Seats the crew, makes their checks and acts out their tasks, as `crewfit run` does."""
        answer = finished(partial(self._workspace.run, self._source))
        warn_of(answer.warnings)
        found = json.loads(answer.json)
        results = json.loads(found["results"])
        postures = iter(answer.numbers.reshape(-1, len(JOINTS), 3))
        starts = {member["who"]: next(postures) for member in results["postures"]}
        checks = [Check(one["name"], one["who"], one["status"], one["margin"], one.get("cause"), one.get("part"),
                        next(postures)) for one in results["checks"]]
        return Run(found["passed"], checks, starts, results)

    def _for_trial(self, who: str | None, sample: int | None, surveys: PathLike | Iterable[PathLike],
                   seed: int | None) -> Study:
        document = self.document
        given = {"who": who, "sample": sample, "surveys": _paths(surveys) or None, "seed": seed}
        keys = document.setdefault("fit", {})
        if sample is not None or given["surveys"]:
            keys.pop("sample", None)
            keys.pop("surveys", None)
        keys.update({key: value for key, value in given.items() if value is not None})
        return self.with_document(document)

    def fit(self, who: str | None = None, sample: int | None = None, surveys: PathLike | Iterable[PathLike] = (),
            seed: int | None = None, *, fix: bool = False, client: Any = None) -> Trial:
        """Tries a sample, or the people of surveys, in one member's place, as `crewfit fit` does.

        What is not given comes from the study's "fit". With `fix`, it searches the study's changes for a design that
        meets its target. With a Dask `client`, the people are shared among its workers, and any search runs here.
        """
        study = self._for_trial(who, sample, surveys, seed)
        parts: list[bytes] = []
        if client is not None:
            count = min(-(-self._workspace.count_people(study._source) // PEOPLE_PER_TASK), MOST_TASKS)
            bundle = _cluster.Bundle(self._workspace, self._file, self._assets, [study._text])
            calls = [(study._text, part, count) for part in range(count)]
            parts = _cluster.on_cluster(client, bundle, _cluster.run_part, calls, "Trying people")
        answer = finished(partial(self._workspace.fit, study._source, parts, fix))
        warn_of(answer.warnings)
        found = json.loads(answer.json)
        results = json.loads(found["results"])
        del results["inputs"]
        designs = [self._edited(text) for text in found.get("designs", [])]
        shares = {group: None if one["share"] is None else float(one["share"])
                  for group, one in results["pass"].items()}
        return Trial(shares, found["checks"],
                     answer.numbers.reshape(-1, len(found["checks"])), pd.DataFrame(found["people"]), results,
                     designs[found["chosen"]] if "chosen" in found else None, designs)

    def sweep(self, values: Mapping[str, Iterable[Any]], who: str | None = None, sample: int | None = None,
              surveys: PathLike | Iterable[PathLike] = (), seed: int | None = None, *,
              client: Any = None) -> pd.DataFrame:
        """Runs every combination of the values at these JSON pointers, and gives the table of `crewfit sweep`.

        Any of `who`, `sample`, `surveys` and `seed` makes each design a fit trial. With a Dask `client`, the designs
        are shared among its workers.
        """
        tries_population = any(given is not None for given in (who, sample, seed, _paths(surveys) or None))
        study = self._for_trial(who, sample, surveys, seed) if tries_population else self
        for pointer, listed in values.items():
            if isinstance(listed, (str, Mapping)) or not isinstance(listed, Iterable):
                raise _native.Error(f"{pointer}: give a list of values")
        lists = json.loads(_json({pointer: list(listed) for pointer, listed in values.items()}))
        self._workspace.check_sweep(study._source, _json(lists))
        if tries_population:
            self._workspace.count_people(study._source)
        designs = [dict(zip(lists, combination)) for combination in itertools.product(*lists.values())]
        results = study._results_of([self._workspace.with_values(study._source, _json(one)) for one in designs],
                                    tries_population, client)
        warn_of(warning for result in results for warning in result["warnings"])
        rows = [{**design, "who": row.get("who"), "pass": row.get("pass"), **row.get("checks", {}),
                 "fails": row.get("fails"), "error": result["error"]}
                for design, result in zip(designs, results) for row in result["rows"] or [{}]]
        table = pd.DataFrame(rows)
        return table[[*table.columns.drop(["fails", "error"]), "fails", "error"]]

    def _results_of(self, texts: list[str], tries_population: bool, client: Any) -> list[dict[str, Any]]:
        if client is not None:
            bundle = _cluster.Bundle(self._workspace, self._file, self._assets, texts)
            calls = [(text, tries_population) for text in texts]
            return _cluster.on_cluster(client, bundle, _cluster.run_design, calls, "Sweeping")
        results = []
        with progress_bar(len(texts), "Sweeping") as bar:
            for text in texts:
                source = _native.Source(text, self._file, False)
                answer = finished(partial(self._workspace.design, source, tries_population), shows_progress=False)
                results.append(json.loads(answer.json))
                bar.update()
        return results

    def body(self, who: str | None = None) -> dict[str, Any]:
        """A member's dimensions, strengths and joints, as `crewfit body --json` gives them."""
        return dict(json.loads(finished(lambda _: self._workspace.body(self._source, who or "")).json))

    def reach(self, points: ArrayLike, who: str | None = None, limb: str = "right_hand",
              grip: str | None = None) -> Reaches:
        """Makes a reach check to each row of `points`, from the seat position that the study's own checks give."""
        targets = np.asarray(points, dtype=float)
        if targets.ndim != 2 or targets.shape[1] != 3 or not (np.abs(targets) < 1e4).all():
            raise _native.Error("points: give a row of x, y and z for each point, in metres and within 10 km")
        flat = targets.ravel().tolist()
        answer = finished(partial(self._workspace.reach, self._source, who or "", flat, limb, grip or ""))
        warn_of(answer.warnings)
        status, margins, causes, parts = ([row[i] for row in json.loads(answer.json)] for i in range(4))
        postures = answer.numbers.reshape(-1, len(JOINTS), 3)
        return Reaches(status, np.array(margins, dtype=float), causes, parts, postures)

    def volume(self, who: str | None = None, limb: str = "right_hand", **keys: Any) -> Volume:
        """Builds a reach volume. The other `keys` are those of a study's volume, such as strategy, grip and depth."""
        crew = self.document.get("crew", [])
        who = crew[0]["name"] if who is None and len(crew) == 1 else who
        study = self.with_values({"/volumes": [{"name": "volume", "who": who, "limb": limb, **keys}]})
        answer = finished(partial(self._workspace.volume, study._source))
        warn_of(answer.warnings)
        results = json.loads(answer.json)
        return Volume(results["volume"], answer.numbers.reshape(-1, 3, 3), results)

    def picture(self, view: str = "oblique", who: str | None = None, check: str | None = None,
                size: tuple[int, int] = (1280, 800)) -> Picture:
        """Draws the study, or one member's posture in a check, as `crewfit export` does."""
        if isinstance(size, str) or len(size) != 2:
            raise _native.Error("size: give the width and height in pixels, as in (800, 600)")
        options = {"view": view, "who": who, "check": check, "size": f"{size[0]}x{size[1]}"}
        # The program draws it, so that Qt and OpenGL stay out of a process that may have its own.
        with tempfile.TemporaryDirectory() as folder:
            file, out = Path(folder, self._file.name), Path(folder, "picture.png")
            self.save(file)
            program = _native.shipped_path("crewfit.exe" if os.name == "nt" else "crewfit")
            ran = subprocess.run([program, "export", file, "--out", out, *(f"--assets={one}" for one in self._assets),
                                  *(f"--{name}={value}" for name, value in options.items() if value is not None)],
                                 capture_output=True, encoding="utf-8", errors="replace")
            if not out.exists():
                message = ran.stderr.replace(str(file), str(self._file)).strip().rpartition("error: ")[2]
                raise _native.Error(re.sub(f"--({'|'.join(options)}):", r"\1:", message))
            return Picture(out.read_bytes())
