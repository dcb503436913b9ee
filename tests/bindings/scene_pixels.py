"""Checks each pixel of the picture that examples/languages/ draw, against its geometry."""

import sys
from pathlib import Path


def expected(x: int, y: int) -> tuple[int, int, int]:
    if -38 <= x < -26 and 36 <= y < 68:
        return (220, 50, 60)
    # The tile whose diamond holds the pixel's centre.
    column, row = (2 * x + 4 * y + 3) // 128, (4 * y - 2 * x + 1) // 128
    if 0 <= column < 4 and 0 <= row < 4:
        return (200, 190, 140) if (column + row) % 2 else (70, 140, 90)
    return (30, 40, 80)


pixels = (bytes(expected(x, y)) for y in range(-24, 152) for x in range(-160, 160))
if Path(sys.argv[1]).read_bytes() != b"P6\n320 176\n255\n" + b"".join(pixels):
    sys.exit(f"{sys.argv[1]} is not the scene")
