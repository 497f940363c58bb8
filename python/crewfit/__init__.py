"""Who can work in a cockpit or workplace, who cannot, and why. Units and names are the study file's.

    study = crewfit.load("cabin.json")
    study.with_values({"/objects/1/position/2": 0.35}).fit(who="pilot", sample=500).shares
"""

from pathlib import Path

from . import _native
from ._native import Error
from ._results import JOINTS, Check, Picture, Reaches, Run, Trial, Volume
from ._study import Study, load

__all__ = ["EXAMPLES", "JOINTS", "Check", "Error", "Picture", "Reaches", "Run", "Study", "Trial", "Volume", "load"]
__version__: str = _native.version

Error.__module__ = __name__
_package = Path(__file__).resolve().parent
_native.set_program_folder((_package / (_package / "programs.txt").read_text().strip()).resolve())

EXAMPLES: Path = _native.shipped_path("examples")
"""The folder of the example studies."""
