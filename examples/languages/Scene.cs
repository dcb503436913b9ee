// Draws a small isometric scene on each backend in turn, and writes it to scene.ppm.

using System;
using System.IO;
using System.Linq;
using System.Text;
using Rastrum;

static class Scene
{
    const int Width = 320, Height = 176, Side = 4;

    static Scanline CreateWorld(Renderer renderer)
    {
        var shape = new byte[32, 64];
        for (int y = 0; y < 32; y++)
            for (int x = 0; x < 64; x++)
                if (Math.Abs(2 * x - 63) + 2 * Math.Abs(2 * y - 31) < 64) shape[y, x] = 255;
        var desc = new ImageDesc { Width = 64, Height = 32, Format = Format.Alpha8 };
        var diamond = Image.Create(renderer, desc, shape);

        var floors = new ScanlineSprite[2];
        floors[0].Quad = new Quad { Image = diamond, Color = new Color(70, 140, 90, 255) };
        floors[1].Quad = new Quad { Image = diamond, Color = new Color(200, 190, 140, 255) };
        var tiles = new Tile[Side * Side];
        for (int n = 0; n < tiles.Length; n++) tiles[n].Floor.Sprite = (ushort)((n + n / Side) % 2);

        var world = Scanline.Create(renderer, new ScanlineDesc { Width = Side, Height = Side });
        world.SetSprites(0, floors);
        world.SetTiles(new Rect(), tiles);
        return world;
    }

    static byte[] Draw(Scanline world, Image target)
    {
        var view = new View(-160, -24, 1, new Rect(0, 0, Width, Height));
        var red = new Color(220, 50, 60, 255);
        var body = new Quad { X = -6, Y = -12, Width = 12, Height = 32, Color = red };
        var cast = new ScanlineCast
        {
            Entities = new[] { new Entity { Tile = new Point(1, 2), ElementCount = 1 } },
            Elements = new[] { new Element { Quad = body } },
        };
        var pixels = new byte[Width * Height * 3];
        using (var canvas = Canvas.Create(world.Renderer, new CanvasDesc { Target = target }))
        using (var list = List.Create(world.Renderer))
        {
            world.FillList(new ScanlineFrame { View = view }, cast, list);
            canvas.SetView(view);
            canvas.Clear(new Color(30, 40, 80, 255), 0);
            canvas.DrawList(list);
        }
        target.Read(new Transfer { Format = Format.Rgb24 }, pixels);
        return pixels;
    }

    static void Main()
    {
        using (var renderer = Renderer.Create(new RendererDesc { Backend = Backend.Software }))
        {
            var target = Image.Create(renderer, new ImageDesc { Width = Width, Height = Height });
            var world = CreateWorld(renderer);
            var picture = Draw(world, target);
            var header = Encoding.ASCII.GetBytes($"P6\n{Width} {Height}\n255\n");
            File.WriteAllBytes("scene.ppm", header.Concat(picture).ToArray());

            foreach (var backend in new[] { Backend.Vulkan, Backend.Wgpu })
            {
                try
                {
                    renderer.SetBackend(backend);
                    var verdict = Draw(world, target).SequenceEqual(picture) ? "the same" : "another";
                    Console.WriteLine($"Backend {(int)backend} draws {verdict} picture");
                }
                catch (RastrumException error) when (error.Status == Status.ErrorUnavailable)
                {
                    Console.WriteLine(error.Message);
                }
            }
        }
    }
}
