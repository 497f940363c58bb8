"""Builds the Python package for pip. CMake does the work, and puts Crewfit's programs and data inside the package."""

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class CMakeBuild(build_ext):
    def run(self) -> None:
        folder = ROOT / "build-pip"
        package = Path(self.build_lib).resolve() / "crewfit"
        subprocess.check_call(["cmake", "-S", ROOT, "--preset", "release", "-B", folder, "-DCREWFIT_TESTS=OFF",
                               "-DCREWFIT_WARNINGS_AS_ERRORS=OFF", "-DCREWFIT_PYTHON=ON", "-DCREWFIT_PYTHON_FOLDER=.",
                               f"-DPython_EXECUTABLE={sys.executable}"])
        subprocess.check_call(["cmake", "--build", folder, "--parallel", str(os.cpu_count() or 1)])
        subprocess.check_call(["cmake", "--install", folder, "--strip", "--prefix", package])


setup(version=re.findall(r"project\(Crewfit VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
      packages=[],
      ext_modules=[Extension("crewfit._native", sources=[])],
      cmdclass={"build_ext": CMakeBuild},
      options={"build": {"build_base": "build-pip/wheel"}})
