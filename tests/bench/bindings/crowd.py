"""crowd.c, in Python."""

import sys
import time

import numpy as np

import rastrum as rst

WIDTH, HEIGHT, SPRITES, KINDS, SIDE = 1920, 1080, 10000, 16, 32

renderer = rst.Renderer.create(rst.RendererDesc(backend=rst.Backend.SOFTWARE, threads=1))
target = rst.Image.create(renderer, rst.ImageDesc(width=WIDTH, height=HEIGHT))
canvas = rst.Canvas.create(renderer, rst.CanvasDesc(target=target))
quads, n = rst.Quad.array(SPRITES), np.arange(SPRITES)
y, x = np.mgrid[:SIDE, :SIDE]
for kind in range(KINDS):
    pixels = np.dstack(np.broadcast_arrays(x * 7, y * 5, kind * 15, 255)).astype(np.uint8)
    pixels[(x - 16) ** 2 + (y - 16) ** 2 >= 240] = 0
    quads["image"][kind::KINDS] = rst.from_numpy(renderer, pixels)

for frame in map(int, sys.stdin):
    start = time.perf_counter()
    quads["x"] = (n * 7919 + frame * 3) % (WIDTH - SIDE)
    quads["y"] = (n * 104729 + frame) % (HEIGHT - SIDE - 1)
    canvas.clear(rst.Color(0, 0, 0, 255), 0)
    canvas.draw_quads(quads)
    renderer.finish()
    print((time.perf_counter() - start) * 1e3, flush=True)
sys.stdout.buffer.write(rst.to_numpy(target).tobytes())
