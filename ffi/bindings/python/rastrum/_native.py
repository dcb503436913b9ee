"""The library that the package carries, and its structs as NumPy sees them."""

import functools
import sys
from pathlib import Path
from typing import Any

import cffi
import numpy as np

from ._declarations import DECLARATIONS

FILES = {"win32": "rastrum.dll", "darwin": "librastrum.dylib"}

ffi: Any = cffi.FFI()
ffi.cdef(DECLARATIONS)
lib: Any = ffi.dlopen(str(Path(__file__).with_name(FILES.get(sys.platform, "librastrum.so"))))


@functools.cache
def dtype_of(c_type: Any) -> np.dtype[Any]:
    """A handle is its `id`, and a pointer is its address."""
    if c_type.kind == "struct":
        fields = [(name, dtype_of(field.type)) for name, field in c_type.fields]
        return fields[0][1] if fields == [("id", np.dtype(np.uint64))] else np.dtype(fields)
    if c_type.kind == "array" and c_type.item.cname == "char":
        return np.dtype(f"S{c_type.length}")
    if c_type.kind == "array":
        return np.dtype((dtype_of(c_type.item), c_type.length))
    if c_type.kind != "primitive":
        return np.dtype(np.uintp)
    kind = {"float": "f", "double": "f"}.get(c_type.cname, "i" if c_type.cname[0] == "i" else "u")
    return np.dtype(f"{kind}{ffi.sizeof(c_type)}")
