"""Long calls: they run on a thread of their own, so that this one can show progress and hear Ctrl+C."""

import sys
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from tqdm import tqdm

from . import _native

T = TypeVar("T")


def progress_bar(total: float, name: str = "") -> Any:
    """A bar that shows after two seconds, in a terminal or a notebook."""
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    return tqdm(total=total, desc=name, delay=2, leave=False, disable=not is_watched, miniters=0,
                bar_format="{l_bar}{bar}| {remaining} left")


def finished(work: Callable[[_native.Progress], T], shows_progress: bool = True) -> T:
    progress = _native.Progress()
    with ThreadPoolExecutor(1) as pool, progress_bar(1) as bar:
        future = pool.submit(work, progress)
        try:
            while not wait([future], 0.1).done:
                step, share = progress.state()
                if shows_progress:
                    bar.set_description(step, refresh=False)
                    bar.update(max(share, 0) - bar.n)
        finally:
            progress.cancel()
    return future.result()


def warn_of(messages: Iterable[str]) -> None:
    """Raises each as a warning at the user's call, which is two calls up."""
    for message in dict.fromkeys(messages):
        warnings.warn(message, stacklevel=3)
