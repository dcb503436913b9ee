"""The Python package: errors, ownership, arrays, pictures, text and callbacks."""

import gc
import re
import unittest
import weakref
from pathlib import Path

import numpy as np
import PIL.Image

import rastrum as rst

MAP = "<map width='2' height='1' tilewidth='2' tileheight='2' class='café'/>"
BASELINE = (Path(__file__).parents[1] / "abi/baseline.inc").read_text()


class Checks(unittest.TestCase):
    def setUp(self):
        self.renderer = rst.Renderer.create(rst.RendererDesc(backend=rst.Backend.SOFTWARE))
        self.image = rst.Image.create(self.renderer, rst.ImageDesc(width=4, height=2))

    def test_every_dtype_has_the_size_in_the_baseline(self):
        sizes = re.findall(r"^SIZE\w*\(rst_(\w+), (\d+)", BASELINE, re.M)
        self.assertGreater(len(sizes), 50)
        for name, size in sizes:
            kind = getattr(rst, name.title().replace("_", ""))
            if hasattr(kind, "dtype"):
                self.assertEqual(kind.dtype().itemsize, int(size), name)
                self.assertEqual(kind.array([kind()]).shape, (1,), name)

    def test_a_status_is_an_exception(self):
        with self.assertRaisesRegex(rst.Error, "^rst_image_create: the size") as raised:
            rst.Image.create(self.renderer, rst.ImageDesc(width=-1, height=1))
        self.assertEqual(raised.exception.status, rst.Status.ERROR_INVALID_ARGUMENT)

    def test_what_is_destroyed_is_refused(self):
        with rst.List.create(self.renderer) as quads:
            self.assertEqual(quads.get_count(), 0)
        self.assertRaisesRegex(rst.Error, "stale", quads.get_count)
        self.renderer.destroy()
        self.assertRaisesRegex(rst.Error, "renderer is a null", self.image.get_desc)
        self.image.destroy()

    def test_a_renderer_lasts_as_long_as_its_handles(self):
        renderer = weakref.ref(self.renderer)
        del self.renderer
        gc.collect()
        self.assertEqual(self.image.get_desc().width, 4)
        del self.image
        gc.collect()
        self.assertIsNone(renderer())

    def test_arrays_are_used_in_place(self):
        quads = rst.Quad.array(3)
        quads["image"] = self.image
        self.renderer.quad_transform([rst.Transform(x=5, scale_x=2, scale_y=2)] * 3, quads)
        self.assertEqual(list(quads["x"]), [5, 5, 5])
        with rst.List.create(self.renderer) as kept:
            kept.append(quads[::2])
            read = rst.Quad.array(kept.get_count())
            kept.read(0, read)
        self.assertEqual(read.tobytes(), quads[::2].tobytes())

    def test_a_wrong_array_or_value_is_refused(self):
        canvas = rst.Canvas.create(self.renderer, rst.CanvasDesc(target=self.image))
        self.assertRaisesRegex(TypeError, "rst_quad", canvas.draw_quads, rst.Tile.array(9))
        self.assertRaisesRegex(TypeError, "expected List", canvas.draw_list, self.image)
        self.assertRaises(OverflowError, canvas.clear, rst.Color(256), 0)
        for unwritable in (bytes(32), [0] * 32, np.zeros(64, np.uint8)[::2]):
            self.assertRaisesRegex(TypeError, "writable", self.image.read, None, unwritable)
        self.assertRaisesRegex(rst.Error, "pixels_size", self.image.read, None, bytearray(31))
        with self.assertRaisesRegex(ValueError, "differ"):
            self.renderer.quad_transform([rst.Transform()], rst.Quad.array(2))

    def test_numpy_goes_in_and_out(self):
        for shape in ((3, 5), (3, 5, 3), (3, 5, 4)):
            pixels = np.arange(np.prod(shape), dtype=np.uint8).reshape(shape)[::-1]
            if shape[-1] == 4:
                pixels[..., 3] = 255
            np.testing.assert_equal(rst.to_numpy(rst.from_numpy(self.renderer, pixels)), pixels)
        self.assertRaisesRegex(ValueError, "uint8", rst.from_numpy, self.renderer, np.zeros((2, 2)))

    def test_pillow_goes_in_and_out(self):
        picture = PIL.Image.new("P", (3, 2), 1)
        picture.putpalette([0, 0, 0, 10, 20, 30])
        palette = rst.Palette.create(self.renderer, [rst.Color(), rst.Color(10, 20, 30, 255)])
        indexed = rst.from_pillow(self.renderer, picture, rst.ImageDesc(format=rst.Format.INDEX8))
        self.assertEqual(rst.to_pillow(indexed, palette), picture.convert("RGBA"))
        colored = rst.from_pillow(self.renderer, picture)
        self.assertEqual(rst.to_pillow(colored), picture.convert("RGBA"))

    def test_outputs_and_text(self):
        self.assertEqual(rst.version(), rst.VERSION)
        self.assertEqual(self.renderer.text_measure(None, "né"), rst.TextSize(16, 8, 1))
        self.assertTrue(self.renderer.get_backend().description)
        output, layer = rst.Output(width=8, height=4), rst.Layer(image=self.image)
        texel = self.renderer.layer_get_texel(output, layer, rst.Point(7, 2))
        self.assertEqual(texel, (rst.Point(3, 1), 1))

    def test_the_librarys_memory_is_seen_in_place(self):
        field = rst.Playfield.create(self.renderer, rst.PlayfieldDesc(width=2, height=1))
        scenery = field.get_scenery()
        field.build(rst.Rect(0, 0, 1, 1), rst.Color(1, 2, 3, 255))
        self.assertEqual(bytes(scenery.pixels[:5]), b"\1\2\3\xff\0")
        self.assertEqual(scenery.image.get_coverage(rst.Point()), 255)

    def test_a_kept_callback_is_called_later(self):
        lines = []
        renderer = rst.Renderer.create(rst.RendererDesc(log=lambda *line: lines.append(line)))
        gc.collect()
        self.assertRaises(rst.Error, renderer.set_backend, 99)
        self.assertEqual(lines[-1][0], rst.LogLevel.ERROR)
        self.assertIn("99", lines[-1][1])

    def test_text_comes_back_in_an_array(self):
        adapters = rst.Adapter.array(rst.adapter_enumerate(rst.Adapter.array(0)))
        rst.adapter_enumerate(adapters)
        self.assertTrue(adapters["name"][0].decode())

    def test_a_callback_gives_files(self):
        read = {"é.tmx": MAP.encode()}.get
        info = rst.Tiled.create(self.renderer, rst.TiledDesc(path="é.tmx", read=read)).get_info()
        self.assertEqual((info.class_name, info.path, info.cells.width), ("café", "é.tmx", 2))
        with self.assertRaisesRegex(rst.Error, "b.tmx"):
            rst.Tiled.create(self.renderer, rst.TiledDesc(path="b.tmx", read=read))


unittest.main()
