"""Writes all that is derived from include/rastrum.h. It needs only Python's own library."""

import argparse
import sys
from pathlib import Path

from . import baseline, cpp, csharp, luajit, python
from .api import Api
from .header import parse

ROOT = Path(__file__).resolve().parents[3]
BASELINE = "tests/abi/baseline.inc"
COMMITTED = {"include/rastrum_generated.hpp": cpp.write, BASELINE: baseline.write}
IGNORED = {
    "ffi/bindings/python/rastrum/_api.py": python.write,
    "ffi/bindings/python/rastrum/_declarations.py": python.write_declarations,
    "ffi/bindings/csharp/Generated.cs": csharp.write,
    "ffi/bindings/luajit/rastrum.lua": luajit.write,
}


def read(name: str) -> str:
    path = ROOT / name
    return path.read_text(encoding="utf-8") if path.exists() else ""


def main() -> None:
    parser = argparse.ArgumentParser(prog="ffi/bindings/generate", description=__doc__)
    parser.add_argument("--locked", action="store_true", help="fail if a committed file is stale")
    parser.add_argument("--break-abi", action="store_true", help="let the baseline lose lines")
    options = parser.parse_args()

    api = Api(parse(read("include/rastrum.h")))
    texts = {name: write(api) for name, write in (COMMITTED | IGNORED).items()}
    lost = baseline.broken_promises(read(BASELINE), texts[BASELINE])
    if lost and not options.break_abi:
        sys.exit("\n".join(["rastrum.h breaks these lines of the ABI baseline:", *lost]))
    for name, text in texts.items():
        if text == read(name):
            continue
        if options.locked and name in COMMITTED:
            sys.exit(f"{name} is out of date: run ffi/bindings/generate")
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
