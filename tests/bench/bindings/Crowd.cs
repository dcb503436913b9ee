// crowd.c, in C#.

using System;
using System.Diagnostics;
using System.Globalization;
using Rastrum;

static class Crowd
{
    const int Width = 1920, Height = 1080, Sprites = 10000, Kinds = 16, Side = 32;

    static Image CreateSprite(Renderer renderer, int kind)
    {
        var pixels = new Color[Side, Side];
        for (int y = 0; y < Side; y++)
            for (int x = 0; x < Side; x++)
                if ((x - 16) * (x - 16) + (y - 16) * (y - 16) < 240)
                    pixels[y, x] = new Color((byte)(x * 7), (byte)(y * 5), (byte)(kind * 15), 255);
        return Image.Create(renderer, new ImageDesc { Width = Side, Height = Side }, pixels);
    }

    static void Main()
    {
        var renderer = Renderer.Create(new RendererDesc { Backend = Backend.Software, Threads = 1 });
        var target = Image.Create(renderer, new ImageDesc { Width = Width, Height = Height });
        var canvas = Canvas.Create(renderer, new CanvasDesc { Target = target });
        var quads = new Quad[Sprites];
        for (int n = 0; n < Sprites; n++)
            quads[n].Image = n < Kinds ? CreateSprite(renderer, n) : quads[n % Kinds].Image;

        while (int.TryParse(Console.ReadLine(), out int frame))
        {
            var clock = Stopwatch.StartNew();
            for (int n = 0; n < Sprites; n++)
            {
                quads[n].X = (n * 7919 + frame * 3) % (Width - Side);
                quads[n].Y = (n * 104729 + frame) % (Height - Side - 1);
            }
            canvas.Clear(new Color(0, 0, 0, 255), 0);
            canvas.DrawQuads(quads);
            renderer.Finish();
            Console.WriteLine(clock.Elapsed.TotalMilliseconds.ToString(CultureInfo.InvariantCulture));
        }
        var pixels = new byte[Width * Height * 4];
        target.Read(null, pixels);
        Console.OpenStandardOutput().Write(pixels, 0, pixels.Length);
    }
}
