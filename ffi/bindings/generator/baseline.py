"""The ABI baseline: one line for each promise, which tests/abi/abi.c has a compiler check."""

import re

from .api import NOTICE, Api, Role, length
from .header import Constant, Member, Prototype, Record, Type, spell_parameters
from .text import joined

POINTER_BYTES = (8, 4)


def size_of(api: Api, type_: Type, pointer_bytes: int) -> int:
    """No struct has padding, so its size is the sum of its fields'."""
    if type_.pointers or type_.parameters is not None or type_.base == "size_t":
        one = pointer_bytes
    elif type_.base in api.aliases:
        one = size_of(api, api.aliases[type_.base], pointer_bytes)
    elif type_.base in api.structs:
        one = sum(
            size_of(api, each.type, pointer_bytes) for each in api.structs[type_.base].members
        )
    elif bits := re.fullmatch(r"u?int(\d+)_t", type_.base):
        one = int(bits[1]) // 8
    else:
        one = 8 if type_.base in api.handles else {"char": 1, "float": 4, "double": 8}[type_.base]
    return one * length(type_)


def growing_structs(api: Api) -> set[str]:
    """Those that are passed with their size."""
    names = {name for struct in api.structs.values() for name in struct.sizes.values()}
    slots = (slot for function in api.functions for slot in function.slots)
    return names | {slot.type.base for slot in slots if slot.size and slot.role != Role.TEXT}


def record_lines(api: Api, record: Record, grows: bool) -> list[str]:
    lines, wide, narrow = [], 0, 0
    for each in record.fields:
        if not each.name.startswith("reserved"):
            lines.append(
                f"FIELD({record.name}, {each.name}, {wide}, {narrow}, {each.type.spell()})"
            )
        wide_bytes, narrow_bytes = (size_of(api, each.type, size) for size in POINTER_BYTES)
        wide, narrow = wide + wide_bytes, narrow + narrow_bytes
    return [*lines, f"{'SIZE_SO_FAR' if grows else 'SIZE'}({record.name}, {wide}, {narrow})"]


def write(api: Api) -> str:
    lines = [
        f"// {NOTICE}",
        "// Offsets and sizes are in bytes, with 64-bit and then 32-bit pointers.",
    ]
    growing = growing_structs(api)
    for item in api.items:
        match item:
            case Constant(name, value) if name != "RST_VERSION":
                lines.append(f"VALUE({name}, {value})")
            case Member(name, type_):
                lines.append(f"TYPE({name}, {type_.spell()})")
            case Record(name, fields) if fields:
                lines += record_lines(api, item, name in growing)
            case Prototype(name, result, parameters):
                lines.append(f"FUNCTION({name}, {result.spell()}, {spell_parameters(parameters)})")
    return joined(lines)


def broken_promises(old: str, new: str) -> list[str]:
    """The lines that have gone or changed. A struct that grows keeps the lines of its fields."""
    kept = set(new.splitlines())
    promises = (line for line in old.splitlines() if not line.startswith(("//", "SIZE_SO_FAR")))
    return [line for line in promises if line not in kept]
