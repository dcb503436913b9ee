"""Puts the generated modules and the library into the wheel.

The library is built with Cargo, unless RASTRUM_LIBRARY names one that is built already.
"""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CARGO = "cargo rustc --locked -p rastrum --lib --profile dist --crate-type cdylib"
NAMES = {".so": "librastrum.so", ".dylib": "librastrum.dylib", ".dll": "rastrum.dll"}


def build_library(root: str) -> Path:
    command = [*CARGO.split(), "--message-format", "json-render-diagnostics"]
    output = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE).stdout
    built = [
        Path(name) for line in output.splitlines() for name in json.loads(line).get("filenames", [])
    ]
    return next(path for path in built if path.name in NAMES.values())


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("rastrum cannot be installed as editable: it carries its library")
        subprocess.run(
            [sys.executable, "ffi/bindings/generate", "--locked"], cwd=self.root, check=True
        )
        library = Path(os.environ.get("RASTRUM_LIBRARY") or build_library(self.root))
        build_data["force_include"][str(library.resolve())] = f"rastrum/{NAMES[library.suffix]}"
        # The library is loaded by cffi, so one wheel suits every Python on the platform.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)
