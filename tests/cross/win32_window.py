"""Runs examples/win32.c under Wine, and finds its picture on the X screen after each swap.

win32_window.py EXAMPLE.exe TYPE_KEYS.exe
"""

import os
import subprocess
import sys
import time

import numpy as np
import PIL.ImageGrab

PATIENCE_SECONDS = 120
BACKENDS = (1, 2, 3, 1)

y, x = np.mgrid[:400, :640] // 2
index = (x ^ y) % 256


def is_on_screen(picture: np.ndarray) -> bool:
    screen = np.asarray(PIL.ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB"))
    height, width, _ = picture.shape
    corners = np.argwhere((screen == picture[0, 0]).all(axis=2))[:1]
    return any(np.array_equal(screen[y : y + height, x : x + width], picture) for y, x in corners)


def type_keys(keys: str) -> None:
    subprocess.run(["wine", sys.argv[2], keys], check=True)


with subprocess.Popen(["wine", sys.argv[1]], stdout=subprocess.PIPE, text=True) as example:
    assert example.stdout
    try:
        example.stdout.readline()
        # Cycling the palette tells each backend's frame from what the last one left.
        for turns, backend in enumerate(BACKENDS, start=1):
            type_keys(f"{backend} ")
            said = example.stdout.readline().strip()
            if not said.startswith(f"Backend {backend}:"):
                sys.exit(f"The example did not swap to backend {backend}: {said!r}")
            cycled = (index - 16 * turns) % 256
            picture = np.dstack([cycled, np.full_like(index, 77), 255 - cycled])
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_on_screen(picture):
                if time.monotonic() > deadline or example.poll() is not None:
                    sys.exit(f"{said} does not show the picture")
                time.sleep(0.2)
            print(f"{said} shows the picture")
        type_keys("q")
        sys.exit(example.wait(PATIENCE_SECONDS))
    finally:
        example.kill()
