"""Writes the licences of the crates in the archive: notices.py CARGO TARGET FILE"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

SHIPPED = ("rastrum", "rastrum-viewer")
LICENCE_FILES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE")


def linked_packages(cargo: str, target: str) -> list[dict[str, Any]]:
    """Other people's, with every backend on. What only builds or tests is left out."""
    command = [cargo, "metadata", "--locked", "--format-version=1", "--filter-platform", target]
    metadata = json.loads(subprocess.check_output(command))
    packages = {package["id"]: package for package in metadata["packages"]}
    edges = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    waiting = [key for key, package in packages.items() if package["name"] in SHIPPED]
    reached = set(waiting)
    while waiting:
        for edge in edges[waiting.pop()]:
            is_linked = any(kind["kind"] is None for kind in edge["dep_kinds"])
            if is_linked and edge["pkg"] not in reached:
                reached.add(edge["pkg"])
                waiting.append(edge["pkg"])
    return [package for key, package in packages.items() if key in reached and package["source"]]


def main(cargo: str, target: str, path: str) -> None:
    lines = ["Rastrum's libraries and command may hold code from Rust's standard library"]
    lines += ["(MIT OR Apache-2.0) and from these crates.", ""]
    owners: dict[str, list[str]] = {}
    for package in linked_packages(cargo, target):
        name = f"{package['name']} {package['version']}"
        lines.append(f"{name}: {package['license']}")
        for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
            if file.is_file() and file.name.upper().startswith(LICENCE_FILES):
                owners.setdefault(file.read_text("utf-8"), []).append(name)
    for text, names in owners.items():
        lines += ["", "=" * 80, ", ".join(names), "=" * 80, text]
    Path(path).write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
