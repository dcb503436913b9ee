// The C# binding: layouts, errors, ownership, arrays, text and callbacks.
//
//     Checks.exe BASELINE

using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Rastrum;

static class Checks
{
    static void Check(bool holds, string what)
    {
        if (!holds) throw new Exception("failed: " + what);
    }

    static T Refused<T>(string cause, Action call) where T : Exception
    {
        try { call(); }
        catch (T error) when (error.Message.Contains(cause)) { return error; }
        throw new Exception("a call was not refused for: " + cause);
    }

    static string Pascal(string name) =>
        CultureInfo.InvariantCulture.TextInfo.ToTitleCase(name.Replace('_', ' ')).Replace(" ", "");

    static void CheckLayouts(string baseline)
    {
        var sizes = Regex.Matches(baseline, @"^SIZE\w*\(rst_(\w+), (\d+)", RegexOptions.Multiline);
        Check(sizes.Count > 50, "the baseline has sizes");
        foreach (Match size in sizes)
        {
            string name = size.Groups[1].Value;
            var type = Type.GetType("Rastrum.rst_" + name) ??
                Type.GetType($"Rastrum.{Pascal(name)}Handle") ?? Type.GetType("Rastrum." + Pascal(name));
            Check(Marshal.SizeOf(type) == int.Parse(size.Groups[2].Value), "the size of " + name);
        }
    }

    static void CheckArrays(Renderer renderer, Image image)
    {
        var quads = new[] { new Quad { Image = image }, new Quad { Image = image }, new Quad() };
        renderer.QuadTransform(new[] { new Transform { X = 5 } }, new Slice<Quad>(quads, 1, 1));
        Check(quads[0].X == 0 && quads[1].X == 5, "a slice is changed in place");
        var read = new Quad[2];
        using (var list = List.Create(renderer))
        {
            list.Append(quads);
            list.Read(1, read);
            Check(list.GetCount() == 3 && read[0].X == 5, "a list is read");
        }
        var entity = new Entity();
        entity.Parts[15] = 3;
        Check(entity.Parts[15] == 3 && entity.SecondParts[0] == 0, "a fixed array is indexed");
        Refused<IndexOutOfRangeException>("", () => entity.Parts[16] = 1);
        Refused<ArgumentException>("differ", () => renderer.QuadTransform(new Transform[1], read));
        Refused<ArgumentException>("String", () => image.Read(null, new string[32]));
        Refused<RastrumException>("pixels_size", () => image.Read(null, new uint[7]));
    }

    static void CheckOutputs(Renderer renderer, Image image)
    {
        Check(Rst.Version() == Rst.HeaderVersion, "the version");
        Check(renderer.TextMeasure(null, "né").Width == 16, "text is UTF-8");
        Check(renderer.GetBackend().Description.Length > 0, "text in a struct");
        var adapters = new Adapter[Rst.AdapterEnumerate(null)];
        Rst.AdapterEnumerate(adapters);
        Check(adapters[0].Name.Length > 0, "text in an array");
        var output = new Output { Width = 8, Height = 4 };
        var texel = renderer.LayerGetTexel(output, new Layer { Image = image }, new Point(7, 2));
        Check(texel.Item1.X == 3 && texel.Item2 == 1, "two outputs");

        var field = Playfield.Create(renderer, new PlayfieldDesc { Width = 2, Height = 1 });
        var scenery = field.GetScenery();
        field.Build(new Rect(0, 0, 1, 1), new Color(1, 2, 3, 255));
        Check(scenery.Pixels[2] == 3, "the library's memory is seen in place");
    }

    static void CheckCallbacks(Renderer renderer)
    {
        const string map = "<map width='2' height='1' tilewidth='2' tileheight='2' class='café'/>";
        var desc = new TiledDesc { Path = "é.tmx" };
        desc.Read = path =>
        {
            GC.Collect();
            return path == "é.tmx" ? Encoding.UTF8.GetBytes(map) : null;
        };
        var info = Tiled.Create(renderer, desc).GetInfo();
        Check(info.ClassName == "café" && info.Cells.Width == 2, "a callback gives a file");
        desc.Path = "b.tmx";
        Refused<RastrumException>("b.tmx", () => Tiled.Create(renderer, desc));

        string lastLine = "";
        using (var logging = Renderer.Create(new RendererDesc { Log = (_, line) => lastLine = line }))
        {
            GC.Collect();
            Refused<RastrumException>("99", () => logging.SetBackend((Backend)99));
        }
        Check(lastLine.Contains("99"), "a kept callback is called later");
    }

    static void Main(string[] arguments)
    {
        CheckLayouts(File.ReadAllText(arguments[0]));
        var renderer = Renderer.Create(new RendererDesc { Backend = Backend.Software });
        var image = Image.Create(renderer, new ImageDesc { Width = 4, Height = 2 });
        var error = Refused<RastrumException>("rst_image_create: ",
            () => Image.Create(renderer, new ImageDesc { Width = -1, Height = 1 }));
        Check(error.Status == Status.ErrorInvalidArgument, "an exception has its status");
        CheckArrays(renderer, image);
        CheckOutputs(renderer, image);
        CheckCallbacks(renderer);

        var list = List.Create(renderer);
        list.Dispose();
        Refused<RastrumException>("stale", () => list.GetCount());
        renderer.Dispose();
        Refused<ObjectDisposedException>("", () => image.GetDesc());
        image.Dispose();
        Console.WriteLine("OK");
    }
}
