// What Generated.cs is made of: errors, ownership, and .NET's values as C's.
// Add both files to a project that allows unsafe code.

using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Rastrum
{
    /// <summary>A call failed. The message names the call and the cause.</summary>
    public sealed class RastrumException : Exception
    {
        public readonly Status Status;

        public RastrumException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>An array of numbers or plain structs, or native memory. It is not copied.</summary>
    public struct Bytes
    {
        internal Array Array;
        // With an array, the offset into it.
        internal IntPtr Address;
        internal int Count, ElementSize;

        internal long Size => (long)Count * ElementSize;

        public Bytes(IntPtr address, int count, int elementSize = 1)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            Array = null;
            Address = address;
            Count = count;
            ElementSize = elementSize;
        }

        public static implicit operator Bytes(Array array)
        {
            if (array == null) return default(Bytes);
            int size = Runtime.SizeOf(array.GetType().GetElementType());
            return new Bytes(IntPtr.Zero, array.Length, size) { Array = array };
        }
    }

    /// <summary>An array, a part of one, or native memory. It is not copied.</summary>
    public struct Slice<T> where T : struct
    {
        readonly T[] array;
        readonly int first;
        readonly IntPtr address;
        public readonly int Count;

        public Slice(T[] array, int first, int count) : this(IntPtr.Zero, count)
        {
            this.array = new ArraySegment<T>(array, first, count).Array;
            this.first = first;
        }

        public Slice(IntPtr address, int count) : this()
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            this.address = address;
            Count = count;
        }

        public static implicit operator Slice<T>(T[] array) =>
            array == null ? default(Slice<T>) : new Slice<T>(array, 0, array.Length);

        /// <summary>Where native memory starts. Zero for an array.</summary>
        public IntPtr Address => address;

        public T this[int index] =>
            array != null
                ? array[first + Runtime.Index(index, Count)]
                : Marshal.PtrToStructure<T>(Offset(Runtime.Index(index, Count)));

        internal Bytes Bytes =>
            new Bytes(Offset(first), Count, Runtime.SizeOf(typeof(T))) { Array = array };

        IntPtr Offset(int index) => (IntPtr)((long)address + (long)index * Runtime.SizeOf(typeof(T)));

        internal TNative[] Convert<TNative>(Func<T, TNative> convert)
        {
            var converted = new TNative[Count];
            for (int i = 0; i < Count; i++) converted[i] = convert(this[i]);
            return converted;
        }

        internal void Fill<TNative>(Bytes written, Func<TNative, T> convert)
        {
            for (int i = 0; i < Count; i++) array[first + i] = convert(((TNative[])written.Array)[i]);
        }
    }

    // It is also destroyed once neither it nor any of its objects is referred to.
    public sealed partial class Renderer : SafeHandle
    {
        internal readonly ConcurrentDictionary<string, object> Callbacks =
            new ConcurrentDictionary<string, object>();

        Renderer(IntPtr pointer) : base(IntPtr.Zero, true) { SetHandle(pointer); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.rst_renderer_destroy(handle) == Status.Ok;
    }

    /// <summary>It lasts until it or its renderer is disposed of, since structs name it by its
    /// handle alone.</summary>
    public abstract class Owner : IDisposable
    {
        public readonly Renderer Renderer;
        bool disposed;

        internal Owner(Renderer renderer) { Renderer = renderer; }

        internal abstract Status Destroy(IntPtr renderer);

        public void Dispose()
        {
            if (disposed || Renderer.IsClosed) return;
            using (var call = new Call()) Runtime.Check(Destroy(call.Use(Renderer)));
            disposed = true;
        }
    }

    // Holds the arguments of one call still, and its renderer alive.
    sealed class Call : IDisposable
    {
        // The callbacks of calls that have no renderer, by the call's name.
        static readonly ConcurrentDictionary<string, object> Callbacks =
            new ConcurrentDictionary<string, object>();

        readonly List<GCHandle> pins = new List<GCHandle>();
        readonly List<Delegate> delegates = new List<Delegate>();
        GCHandle given;
        Renderer used;

        public IntPtr Use(Renderer renderer)
        {
            bool added = false;
            renderer.DangerousAddRef(ref added);
            used = renderer;
            return renderer.DangerousGetHandle();
        }

        public IntPtr Pin(Bytes bytes)
        {
            if (bytes.Count == 0) return IntPtr.Zero;
            if (bytes.Array == null) return bytes.Address;
            var pin = GCHandle.Alloc(bytes.Array, GCHandleType.Pinned);
            pins.Add(pin);
            return (IntPtr)((long)pin.AddrOfPinnedObject() + (long)bytes.Address);
        }

        public IntPtr Text(string text)
        {
            if (text == null) return IntPtr.Zero;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a text holds a zero character");
            return Pin(Runtime.Utf8(text + '\0'));
        }

        public IntPtr Callback(Delegate callback)
        {
            delegates.Add(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        // Keeps the callbacks until the same call is made again, as the library may keep them.
        public void Outlive(Renderer renderer, string name) =>
            (renderer?.Callbacks ?? Callbacks)[name] = delegates;

        // Hands a callback's bytes to C. They last until the next ones.
        public int Give(byte[] bytes, IntPtr pointerOut, IntPtr sizeOut)
        {
            if (bytes == null) return 1;
            if (given.IsAllocated) given.Free();
            given = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            Marshal.WriteIntPtr(pointerOut, given.AddrOfPinnedObject());
            Marshal.WriteIntPtr(sizeOut, (IntPtr)bytes.Length);
            return 0;
        }

        public void Dispose()
        {
            foreach (var pin in pins) pin.Free();
            if (given.IsAllocated) given.Free();
            used?.DangerousRelease();
        }
    }

    static unsafe class Runtime
    {
        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new RastrumException(status, Text(Native.rst_last_error()));
        }

        public static void RequireSameLength(int first, int second)
        {
            if (first != second)
                throw new ArgumentException($"the arrays differ in length: {first} and {second}");
        }

        public static int Index(int index, int count) =>
            (uint)index < count ? index : throw new IndexOutOfRangeException();

        // A bool and a char are marshalled at other sizes than they are stored at.
        public static int SizeOf(Type type) =>
            type.IsValueType && type != typeof(bool) && type != typeof(char)
                ? Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type)
                : throw new ArgumentException($"expected numbers or plain structs, not {type.Name}");

        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text ?? "");

        public static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            int length = 0;
            while (((byte*)text)[length] != 0) length++;
            return Encoding.UTF8.GetString((byte*)text, length);
        }

        // The text in a fixed array of characters, which is the one element of `holder`.
        public static string Text(Array holder)
        {
            using (var call = new Call()) return Text(call.Pin(holder));
        }

        public static T Chars<T>(string text) where T : struct
        {
            var holder = new T[1];
            byte[] bytes = Utf8(text);
            if (bytes.Length >= SizeOf(typeof(T))) throw new ArgumentException("a text is too long");
            using (var call = new Call()) Marshal.Copy(bytes, 0, call.Pin(holder), bytes.Length);
            return holder[0];
        }

        // No exception may cross the library's frames: it is printed, and C is told of a failure.
        public static T Guard<T>(Func<T> callback, T failure)
        {
            try { return callback(); }
            catch (Exception exception)
            {
                Console.Error.WriteLine(exception);
                return failure;
            }
        }

        public static void Guard(Action callback) => Guard(() => { callback(); return 0; }, 1);
    }
}
