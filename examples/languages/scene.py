"""Draws a small isometric scene on each backend in turn, and writes it to scene.ppm."""

import numpy as np
import PIL.Image

import rastrum as rst

WIDTH, HEIGHT, SIDE = 320, 176, 4

renderer = rst.Renderer.create()
target = rst.Image.create(renderer, rst.ImageDesc(width=WIDTH, height=HEIGHT))
canvas = rst.Canvas.create(renderer, rst.CanvasDesc(target=target))
quads = rst.List.create(renderer)

y, x = np.mgrid[:32, :64]
shape = np.where(abs(2 * x - 63) + 2 * abs(2 * y - 31) < 64, 255, 0).astype(np.uint8)
diamond = rst.from_numpy(renderer, shape, rst.ImageDesc(format=rst.Format.ALPHA8))

world = rst.Scanline.create(renderer, rst.ScanlineDesc(width=SIDE, height=SIDE))
colors = [rst.Color(70, 140, 90, 255), rst.Color(200, 190, 140, 255)]
world.set_sprites(0, [rst.ScanlineSprite(quad=rst.Quad(image=diamond, color=c)) for c in colors])
tiles = rst.Tile.array(SIDE * SIDE)
tiles["floor"]["sprite"] = [(n + n // SIDE) % 2 for n in range(SIDE * SIDE)]
world.set_tiles(rst.Rect(), tiles)


def draw_on(backend: rst.Backend) -> PIL.Image.Image:
    view = rst.View(x=-160, y=-24, viewport=rst.Rect(0, 0, WIDTH, HEIGHT))
    body = rst.Quad(x=-6, y=-12, width=12, height=32, color=rst.Color(220, 50, 60, 255))
    pawn = rst.Entity(tile=rst.Point(1, 2), element_count=1)
    cast = rst.ScanlineCast(entities=[pawn], elements=[rst.Element(quad=body)])
    renderer.set_backend(backend)
    world.fill_list(rst.ScanlineFrame(view=view), cast, quads)
    canvas.set_view(view)
    canvas.clear(rst.Color(30, 40, 80, 255), 0)
    canvas.draw_list(quads)
    return rst.to_pillow(target)


picture = draw_on(rst.Backend.SOFTWARE)
picture.convert("RGB").save("scene.ppm")
for backend in (rst.Backend.VULKAN, rst.Backend.WGPU):
    try:
        verdict = "the same" if draw_on(backend) == picture else "another"
        print(f"Backend {backend.value} draws {verdict} picture")
    except rst.Error as error:
        if error.status != rst.Status.ERROR_UNAVAILABLE:
            raise
        print(error)
