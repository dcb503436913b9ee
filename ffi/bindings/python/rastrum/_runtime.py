"""What the generated classes are made of: errors, ownership, and Python's values as C's."""

from __future__ import annotations

import array
import functools
import weakref
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._native import dtype_of, ffi, lib

Buffer: TypeAlias = "NDArray[Any] | bytes | bytearray | memoryview | array.array[Any]"
BUFFERS = (np.ndarray, bytes, bytearray, memoryview, array.array)
AnyHandle = TypeVar("AnyHandle", bound="Handle")
AnyOwner = TypeVar("AnyOwner", bound="Owner")


class Error(Exception):
    """A call failed. The message names the call and the cause, and `status` is a `Status`."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.status = status

    def __str__(self) -> str:
        return str(self.args[0])


def check(status: int) -> None:
    if status:
        raise Error(decoded(lib.rst_last_error()), status)


def require_same_length(first: int, second: int) -> None:
    if first != second:
        raise ValueError(f"the arrays differ in length: {first} and {second}")


def decoded(text: Any) -> str:
    return str(ffi.string(text), "utf-8", "replace") if text else ""


def encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def listed(numbers: Sequence[Any]) -> Any:
    return np.asarray(numbers).tolist()


class Value:
    """What has a C type."""

    __slots__ = ()
    _c_name: ClassVar[str]

    def _to_c(self, _call: Call) -> dict[str, object]:
        raise NotImplementedError


class Struct(Value):
    """A struct of rastrum.h, less its sizes and counts. Zero is each field's default."""

    __slots__ = ()

    @classmethod
    def dtype(cls) -> np.dtype[Any]:
        """The struct's layout. A handle in it is the handle's `id`."""
        return dtype_of(ffi.typeof(cls._c_name))

    @classmethod
    def array(cls, contents: int | Sequence[Struct]) -> NDArray[Any]:
        """An array that calls take with no copy: of so many zeroed structs, or of these."""
        if isinstance(contents, Sequence):
            call = Call()
            packed = call.array(cls, contents)
            if len(call.kept) > 1:
                raise TypeError(f"{cls.__name__} holds pointers, so pass a list of them")
            return view(cls, packed.pointer, packed.length, packed.size, call).copy()
        return np.zeros(contents, cls.dtype())


class Owner:
    """What `with` destroys at its end."""

    def destroy(self) -> None:
        raise NotImplementedError

    def __enter__(self: AnyOwner) -> AnyOwner:
        return self

    def __exit__(self, *exception: object) -> None:
        self.destroy()


class RendererBase(Owner):
    """It is also destroyed once neither it nor any of its handles is referred to."""

    def __init__(self, pointer: Any) -> None:
        self._pointer = pointer
        self._callbacks: dict[str, Call] = {}
        self._finalizer = weakref.finalize(self, destroy_renderer, pointer, self._callbacks)

    def destroy(self) -> None:
        """Destroys the renderer and all that it owns. Later calls raise `Error`."""
        pointer, self._pointer = self._pointer, ffi.NULL
        try:
            check(lib.rst_renderer_destroy(pointer))
        except Error:
            self._pointer = pointer
            raise
        self._finalizer.detach()


def destroy_renderer(pointer: Any, _callbacks: object) -> None:
    """The renderer may still call back while it goes."""
    lib.rst_renderer_destroy(pointer)


class Handle(Value, Owner):
    """It lasts until it or its renderer is destroyed, since arrays name it by its `id` alone."""

    def __init__(self, renderer: RendererBase, id: int) -> None:
        self.renderer = renderer
        self.id = id
        self._destroyed = False

    def destroy(self) -> None:
        """Destroys the object, if it and its renderer are still there."""
        if self.renderer._pointer and not self._destroyed:
            check(getattr(lib, f"{self._c_name}_destroy")(self.renderer._pointer, [self.id]))
        self._destroyed = True

    def __index__(self) -> int:
        return self.id

    def __bool__(self) -> bool:
        return self.id != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and other.id == self.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id:#x}>"

    def _to_c(self, _call: Call) -> dict[str, object]:
        return {"id": self.id}

    @classmethod
    def _from_c(cls: type[AnyHandle], c: Any, renderer: RendererBase | None) -> AnyHandle:
        if renderer is None:
            raise TypeError(f"a {cls.__name__} needs its renderer")
        return cls(renderer, c.id)


# An array's elements: their class, or the C name of a number or of void.
Element = type[Value] | str


def c_name(element: Element) -> str:
    return element if isinstance(element, str) else element._c_name


def view(element: Element, pointer: Any, count: int, size: int, owner: object) -> NDArray[Any]:
    """The library's own memory, to read. It keeps `owner` from being collected."""
    name = c_name(element)
    dtype = np.dtype(f"u{size or 1}") if name == "void" else dtype_of(ffi.typeof(name))
    memory = ffi.buffer(ffi.gc(pointer, lambda _: owner), count * dtype.itemsize) if count else b""
    elements = np.frombuffer(memory, dtype)
    elements.flags.writeable = False
    return elements


class Elements(NamedTuple):
    pointer: Any
    length: int
    size: int

    @property
    def bytes(self) -> int:
        return self.length * self.size


# The callbacks of calls that have no renderer, by the call's name.
callbacks: dict[str, Call] = {}


class Call:
    """Converts the arguments of one call, and keeps their memory."""

    def __init__(self) -> None:
        self.kept: list[object] = []
        self.given: object = None

    def keep(self, memory: Any) -> Any:
        self.kept.append(memory)
        return memory

    def outlive(self, renderer: RendererBase | None, name: str) -> None:
        """Keeps the callbacks until the same call is made again, as the library may keep them."""
        (renderer._callbacks if renderer else callbacks)[name] = self

    def value(self, kind: type[Value], value: Value | None) -> dict[str, object]:
        if value is None and issubclass(kind, Handle):
            return {}
        if not isinstance(value, kind):
            raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
        return value._to_c(self)

    def pointer(self, kind: type[Value], value: Value | None) -> Any:
        if value is None:
            return ffi.NULL
        return self.keep(ffi.new(f"{kind._c_name} *", self.value(kind, value)))

    def text(self, text: str) -> Any:
        if "\0" in text:
            raise ValueError(f"{text!r} holds a zero character")
        return self.keep(ffi.new("char[]", text.encode())) if text else ffi.NULL

    def array(self, element: Element, values: Any) -> Elements:
        """A list is converted, a buffer with gaps is packed, and any other is used in place."""
        if values is None or not isinstance(values, BUFFERS):
            return self.converted(element, () if values is None else values)
        elements = np.asarray(memoryview(values)) if isinstance(values, bytes) else values
        return self.in_place(element, np.ascontiguousarray(elements))

    def output_array(self, element: Element, values: Any) -> Elements:
        if values is None:
            return self.converted(element, ())
        elements = np.asarray(values) if isinstance(values, BUFFERS) else None
        if elements is None or isinstance(values, bytes) or not elements.flags.carray:
            raise TypeError("an array that is written to must be writable and contiguous")
        return self.in_place(element, elements)

    def converted(self, element: Element, values: Sequence[Any]) -> Elements:
        name = c_name(element)
        if len(values) == 0:
            return Elements(ffi.NULL, 0, 0 if name == "void" else ffi.sizeof(name))
        if name == "void":
            raise TypeError(f"expected a NumPy array or bytes, not {type(values).__name__}")
        items = [each if isinstance(element, str) else self.value(element, each) for each in values]
        return Elements(self.keep(ffi.new(f"{name}[]", items)), len(items), ffi.sizeof(name))

    def in_place(self, element: Element, elements: NDArray[Any]) -> Elements:
        name = c_name(element)
        if elements.size == 0:
            return self.converted(element, ())
        if name != "void" and elements.dtype != dtype_of(ffi.typeof(name)):
            raise TypeError(f"expected an array of {name}, not of {elements.dtype}")
        pointer = ffi.cast(f"{name} *", self.keep(ffi.from_buffer(elements)))
        return Elements(pointer, elements.size, elements.itemsize)

    def callback(self, c_type: str, callee: object, adapter: Callable[..., object]) -> Any:
        """An exception in the callee is printed, and C is told that it failed."""
        if callee is None:
            return ffi.NULL
        failure = None if c_type.startswith("void (") else 1
        return self.keep(ffi.callback(c_type, functools.partial(adapter, callee), failure))

    def give(self, data: Buffer | None, pointer_out: Any, size_out: Any) -> int:
        """Hands a callback's bytes to C. They last until the next ones."""
        if data is None:
            return 1
        self.given = pointer_out[0] = memory = ffi.from_buffer(data)
        size_out[0] = len(memory)
        return 0
