"""Work on a Dask cluster, whose workers need not share a disk with the client."""

from __future__ import annotations

import json
import os
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from . import _native
from ._waiting import progress_bar

T = TypeVar("T")


class Bundle:
    """The files that some designs read. Dask sends it to each worker once, where it is unpacked on first use.

    Meshes go as they were imported, so that the files which they refer to need not.
    """

    _lock = threading.Lock()

    def __init__(self, workspace: _native.Workspace, file: Path, assets: Sequence[Path], texts: Sequence[str]) -> None:
        self._file = file
        self._assets = assets
        self._version = _native.version
        self._contents: dict[Path, tuple[bytes, bool]] = {}
        self._unpacked: tuple[tempfile.TemporaryDirectory[str], _native.Workspace] | None = None
        for text in texts:
            source = _native.Source(text, file, False)
            try:
                for path, is_mesh in workspace.inputs(source):
                    if path not in self._contents:
                        content = workspace.packed_mesh(source, path) if is_mesh else path.read_bytes()
                        self._contents[path] = (content, is_mesh)
            except _native.Error:
                continue  # The design's own task reports it.

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_unpacked": None}

    def __sizeof__(self) -> int:
        return sum(len(content) for content, _ in self._contents.values())

    def _mirrored(self, path: Path, root: str) -> Path:
        # The extra folders keep a path with many ".." inside the root.
        depth = max(one.parts.count("..") for one in [self._file, *self._assets, *self._contents])
        return Path(root, *["up"] * depth, path.drive.replace(":", "").strip("\\/"), *path.parts[1:])

    def _unpack(self) -> tuple[tempfile.TemporaryDirectory[str], _native.Workspace]:
        from distributed import get_worker

        if self._version != _native.version:
            raise _native.Error(f"a worker has Crewfit {_native.version}, and the client has {self._version}")
        worker = get_worker()
        root = tempfile.TemporaryDirectory(prefix="crewfit-", dir=worker.local_directory)
        assets = [self._mirrored(folder, root.name) for folder in self._assets]
        workspace = _native.Workspace(assets, worker.state.nthreads)
        for path, (content, is_mesh) in self._contents.items():
            copy = self._mirrored(path, root.name)
            os.makedirs(copy.parent, exist_ok=True)
            copy.write_bytes(b"" if is_mesh else content)
            if is_mesh:
                workspace.adopt_mesh(copy, content)
        return root, workspace

    def opened(self, text: str) -> tuple[_native.Workspace, _native.Source, Callable[[str], str]]:
        """On a worker: its workspace, the design with its paths led to the copies, and what leads a message's back."""
        with self._lock:
            self._unpacked = self._unpacked or self._unpack()
        root, workspace = self._unpacked

        def led(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: led(item) for key, item in value.items()}
            if isinstance(value, list):
                return [led(item) for item in value]
            is_copied = isinstance(value, str) and Path(value) in self._contents
            return str(self._mirrored(Path(value), root.name)) if is_copied else value

        anchor = self._file.anchor
        prefix = os.path.join(self._mirrored(Path(anchor), root.name), "")
        source = _native.Source(json.dumps(led(json.loads(text))), self._mirrored(self._file, root.name), False)
        return workspace, source, lambda message: message.replace(prefix, anchor)


def run_design(bundle: Bundle, text: str, tries_population: bool) -> dict[str, Any]:
    workspace, source, for_client = bundle.opened(text)
    result: dict[str, Any] = json.loads(workspace.design(source, tries_population, _native.Progress()).json)
    return {**result, "error": result["error"] and for_client(result["error"]),
            "warnings": [for_client(warning) for warning in result["warnings"]]}


def run_part(bundle: Bundle, text: str, part: int, count: int) -> bytes:
    workspace, source, _ = bundle.opened(text)
    return workspace.fit_part(source, part, count, _native.Progress())


def on_cluster(client: Any, bundle: Bundle, task: Callable[..., T], calls: Sequence[tuple[Any, ...]],
               name: str) -> list[T]:
    """Calls `task` with the bundle and each of `calls`. What a lost worker held or was doing is done again."""
    from dask.delayed import delayed
    from distributed import as_completed

    if not hasattr(client, "submit"):
        raise _native.Error("client: give a Dask client, such as distributed.Client(address)")
    # As a node of the graph, unlike scattered data, the bundle outlives any worker.
    shared = client.compute(delayed(bundle, traverse=False, pure=False))
    futures = [client.submit(task, shared, *arguments, pure=False) for arguments in calls]
    try:
        with progress_bar(len(futures), name) as bar:
            for _ in as_completed(futures):  # type: ignore[no-untyped-call]
                bar.update()
        return list(client.gather(futures))
    finally:
        client.cancel([*futures, shared])
