"""Compares two folders of demo_frames.c's pictures: compare_frames.py EXPECTED ACTUAL."""

import sys
from pathlib import Path

import numpy as np
import PIL.Image

# A blank or broken frame has a handful.
FEWEST_COLORS = 100
# Meshes use floats, so a pixel at a triangle's edge may go to either side of it.
MESH_DEMOS = ("portal",)
MESH_LEVELS, MESH_STRAY_SHARE = 2, 0.001


def agrees(expected_path: Path, actual_path: Path) -> bool:
    expected, actual = (
        np.asarray(PIL.Image.open(path), int) for path in (expected_path, actual_path)
    )
    if len(np.unique(expected @ [1 << 16, 1 << 8, 1])) < FEWEST_COLORS:
        sys.exit(f"{expected_path} is all but blank")
    levels = abs(expected - actual).max(axis=2)
    if not levels.any():
        return True
    stray = (levels > MESH_LEVELS).mean()
    print(f"{actual_path}: {(levels > 0).sum()} pixels differ, {stray:.4%} by over {MESH_LEVELS}")
    return expected_path.name.startswith(MESH_DEMOS) and bool(stray <= MESH_STRAY_SHARE)


expected_folder, actual_folder = map(Path, sys.argv[1:])
verdicts = [
    agrees(path, actual_folder / path.name) for path in sorted(expected_folder.glob("*.ppm"))
]
print(f"{sum(verdicts)} of {len(verdicts)} frames agree")
sys.exit(not (verdicts and all(verdicts)))
