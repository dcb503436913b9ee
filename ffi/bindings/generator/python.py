"""The Python package's `_api.py`: a dataclass for each struct, and a class for each handle."""

import keyword

from .api import (
    NOTICE,
    RENDERER,
    Api,
    Function,
    Role,
    Slot,
    Struct,
    gives_bytes,
    pascal,
    short,
)
from .header import Constant, Type
from .text import indented, joined

OPENING = f'''"""{NOTICE}"""

from __future__ import annotations

import builtins
import dataclasses
import enum
from collections.abc import Callable, Sequence
from typing import Any, Literal

from . import _runtime as _rt
from ._native import ffi, lib
'''


def safe(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def docstring(doc: str) -> list[str]:
    return f'"""{doc}\n"""'.splitlines() if "\n" in doc else [f'"""{doc}"""']


def lacks_zero(api: Api, enumeration: str) -> bool:
    return all(each.value != 0 for each in api.enumerations[enumeration].constants)


def element_annotation(api: Api, slot: Slot) -> str:
    return annotation(api, api.pointee(slot), given=True)


def annotation(api: Api, slot: Slot, *, given: bool) -> str:
    """The type that a slot takes, or if not `given` the narrower one that an output has."""
    base = slot.type.base
    match slot.role:
        case Role.NUMBER if base in api.enumerations:
            return pascal(base) + " | Literal[0]" * (given and lacks_zero(api, base))
        case Role.NUMBER:
            return {"float": "float", "double": "float", "void": "None"}.get(base, "int")
        case Role.HANDLE:
            return pascal(base) + " | None" * given
        case Role.STRUCT | Role.RENDERER | Role.ONE:
            return pascal(base) + " | None" * slot.optional
        case Role.FIXED:
            rows = len(slot.type.lengths)
            return "Sequence[" * rows + element_annotation(api, slot) + "]" * rows
        case Role.CHARS:
            return "str"
        case Role.TEXT:
            return "str | builtins.bytes" if slot.count else "str"
        case Role.ARRAY if base == "void" or not slot.type.const:
            return "_rt.Buffer" + " | None" * slot.optional
        case Role.ARRAY:
            return (
                f"_rt.Buffer | Sequence[{element_annotation(api, slot)}]"
                + " | None" * slot.optional
            )
        case Role.CALLBACK:
            inputs = [annotation(api, each, given=False) for each in api.callback_inputs(slot.type)]
            result = annotation(api, api.result(Type(base)), given=False)
            result = "_rt.Buffer | None" if gives_bytes(slot.type) else result
            return f"Callable[[{', '.join(inputs)}], {result}] | None"
    return "int"


def default(api: Api, slot: Slot) -> str:
    base = slot.type.base
    match slot.role:
        case Role.NUMBER if base in api.enumerations:
            return "0" if lacks_zero(api, base) else f"{pascal(base)}(0)"
        case Role.STRUCT:
            return f"dataclasses.field(default_factory={pascal(base)})"
        case Role.NUMBER | Role.ADDRESS:
            return "0"
        case Role.CHARS | Role.TEXT:
            return '""'
        case Role.FIXED:
            return "()"
        case Role.ARRAY:
            return 'b""'
    return "None"


def element(api: Api, slot: Slot) -> str:
    """How the runtime knows an array's elements: by their class, or else by their C type."""
    base = slot.type.base
    return pascal(base) if base in api.structs or base in api.handles else f'"{base}"'


def callback(api: Api, slot: Slot, value: str) -> str:
    """A C function that converts its arguments, and calls `value`."""
    names = [safe(each.name) for each in slot.type.parameters or ()]
    inputs = [from_c(api, each, safe(each.name), "None") for each in api.callback_inputs(slot.type)]
    call = f"_callee({', '.join(inputs)})"
    if gives_bytes(slot.type):
        call = f"_call.give({call}, {names[-2]}, {names[-1]})"
    adapter = f"lambda {', '.join(['_callee', *names])}: {call}"
    return f'_call.callback("{slot.type.spell()}", {value}, {adapter})'


def to_c(api: Api, slot: Slot, value: str, body: list[str]) -> dict[str | None, str]:
    """The C value of each member behind a slot. Statements that those need are added to `body`."""
    name, base = slot.name, slot.type.base
    match slot.role:
        case Role.HANDLE | Role.STRUCT:
            return {name: f"_call.value({pascal(base)}, {value})"}
        case Role.RENDERER:
            return {name: f"{value}._pointer"}
        case Role.FIXED if base in api.structs or base in api.handles:
            return {name: f"[_call.value({pascal(base)}, each) for each in {value}]"}
        case Role.FIXED:
            return {name: f"_rt.listed({value})"}
        case Role.CHARS:
            return {name: f"{value}.encode()"}
        case Role.TEXT if not slot.count:
            return {name: f"_call.text({value})"}
        case Role.TEXT | Role.ARRAY:
            if slot.role == Role.TEXT:
                value = f"_rt.encoded({value})"
            method = "array" if slot.type.const else "output_array"
            body.append(f"_{name} = _call.{method}({element(api, slot)}, {value})")
            count = "bytes" if base == "void" and not slot.size else "length"
            return {
                name: f"_{name}.pointer",
                slot.count: f"_{name}.{count}",
                slot.size: f"_{name}.size",
            }
        case Role.ONE:
            return {
                name: f"_call.pointer({pascal(base)}, {value})",
                slot.size: f'ffi.sizeof("{base}")',
            }
        case Role.OUT:
            sizes = api.structs[base].sizes if base in api.structs else {}
            initial = f', {{"struct_size": ffi.sizeof("{base}")}}' * ("struct_size" in sizes)
            body.append(f'_{name} = ffi.new("{slot.type.spell()}"{initial})')
            return {name: f"_{name}", slot.size: f'ffi.sizeof("{base}")'}
        case Role.CALLBACK:
            return {name: callback(api, slot, value), slot.user: "ffi.NULL"}
        case Role.ADDRESS:
            return {name: f'ffi.cast("{slot.type.spell()}", {value})'}
    return {name: value}


def from_c(api: Api, slot: Slot, value: str, renderer: str) -> str:
    base = slot.type.base
    match slot.role:
        case Role.NUMBER if base in api.enumerations:
            return f"{pascal(base)}({value})"
        case Role.NUMBER:
            return f"{annotation(api, slot, given=False)}({value})"
        case Role.HANDLE | Role.STRUCT:
            return f"{pascal(base)}._from_c({value}, {renderer})"
        case Role.RENDERER:
            return f"Renderer({value})"
        case Role.FIXED:
            inner = Type(base, lengths=slot.type.lengths[1:])
            each = f"each{len(inner.lengths)}"
            return f"[{from_c(api, api.result(inner), each, renderer)} for {each} in {value}]"
        case Role.CHARS | Role.TEXT:
            return f"_rt.decoded({value})"
        case Role.ARRAY:
            size = f"c.{slot.size}" if slot.size else "1"
            return f"_rt.view({element(api, slot)}, {value}, c.{slot.count}, {size}, {renderer})"
        case Role.CALLBACK:
            return "None"
    return f'int(ffi.cast("uintptr_t", {value}))'


def struct_class(api: Api, struct: Struct) -> list[str]:
    fields, body = [], list[str]()
    values: dict[str | None, str] = {
        name: f'ffi.sizeof("{type_}")' for name, type_ in struct.sizes.items()
    }
    read = []
    for slot in struct.slots:
        name = safe(slot.name)
        fields += [f"{name}: {annotation(api, slot, given=True)} = {default(api, slot)}"]
        fields += docstring(slot.doc)
        values |= to_c(api, slot, f"self.{name}", body)
        optional = " or None" * (slot.role == Role.HANDLE)
        read.append(f"{name}={from_c(api, slot, f'c.{slot.name}', 'renderer')}{optional},")
        if keyword.iskeyword(slot.name):
            read[-1] = read[-1].replace(f"c.{slot.name}", f'getattr(c, "{slot.name}")')
    written = [f'"{name}": {value},' for name, value in values.items() if name]
    members = [
        *docstring(struct.doc),
        f'_c_name = "{struct.name}"',
        *fields,
        "",
        "def _to_c(self, _call: _rt.Call) -> dict[str, object]:",
        *indented([*body, "return {", *indented(written), "}"]),
        "",
        "@classmethod",
        f"def _from_c(cls, c: Any, renderer: _rt.RendererBase | None) -> {pascal(struct.name)}:",
        *indented(["return cls(", *indented(read), ")"]),
    ]
    decorator = f"@dataclasses.dataclass(slots=True, kw_only={bool(struct.sizes)})"
    return ["", "", decorator, f"class {pascal(struct.name)}(_rt.Struct):", *indented(members)]


def function(api: Api, each: Function) -> list[str]:
    parameters = ["self"] * each.is_method + [
        f"{safe(slot.name)}: {annotation(api, slot, given=True)}"
        + " = None" * each.has_default(slot)
        for slot in each.inputs
    ]
    renderer, objects = each.receivers("None")
    body, values = ["_call = _rt.Call()"], dict[str | None, str]()
    for slot in each.slots:
        added = to_c(api, slot, objects.get(slot.name, safe(slot.name)), body)
        if slot.count and slot.count in values:
            body.append(f"_rt.require_same_length({values[slot.count]}, {added[slot.count]})")
        values |= added
    call = "lib." + each.call({name: value for name, value in values.items() if name})

    outputs = [(api.pointee(slot), f"_{slot.name}[0]") for slot in each.outputs]
    if each.gives_status or each.prototype.result == Type("void"):
        body.append(f"_rt.check({call})" if each.gives_status else call)
    else:
        body.append(f"_returned = {call}")
        outputs.insert(0, (api.result(each.prototype.result), "_returned"))
    types = [annotation(api, slot, given=False) for slot, _ in outputs]
    if outputs:
        results = (from_c(api, slot, value, renderer) for slot, value in outputs)
        body.append(f"_result = {', '.join(results)}")
    if api.takes_callback(each):
        holder = "_result" if each.creates and each.owner == RENDERER else renderer
        body.append(f'_call.outlive({holder}, "{each.prototype.name}")')
    body += ["return _result"] * bool(outputs)

    result = f"tuple[{', '.join(types)}]" if len(types) > 1 else "".join(types) or "None"
    return [
        "",
        *["@staticmethod"] * (bool(each.owner) and not each.is_method),
        f"def {safe(each.verb)}({', '.join(parameters)}) -> {result}:",
        *indented([*docstring(each.prototype.doc), *body]),
    ]


def owner_class(api: Api, name: str, base: str, doc: str) -> list[str]:
    members = [*docstring(doc), f'_c_name = "{name}"']
    members += [line for each in api.functions_of(name) for line in function(api, each)]
    return ["", "", f"class {pascal(name)}(_rt.{base}):", *indented(members)]


def constant(name: str, each: Constant) -> list[str]:
    return [f"{name} = {each.value}", *docstring(each.doc)]


def write(api: Api) -> str:
    lines = [OPENING]
    for each in api.constants:
        lines += constant(short(each.name), each)
    for name, enumeration in api.enumerations.items():
        members = [line for member in enumeration.members() for line in constant(*member)]
        lines += ["", "", f"class {pascal(name)}(enum.IntEnum):"]
        lines += indented([*docstring(enumeration.doc), *members])
    for struct in api.structs.values():
        lines += struct_class(api, struct)
    lines += owner_class(api, RENDERER, "RendererBase", api.renderer_doc)
    for name, doc in api.handles.items():
        lines += owner_class(api, name, "Handle", doc)
    lines += [line for each in api.functions_of(None) for line in function(api, each)]
    names = [short(each.name) for each in api.constants]
    names += map(pascal, [*api.enumerations, *api.structs, RENDERER, *api.handles])
    names += [safe(each.verb) for each in api.functions_of(None)]
    return joined([*lines, "", f"__all__ = {names}"])


def write_declarations(api: Api) -> str:
    return f'"""{NOTICE}"""\n\nDECLARATIONS = """\n{api.declarations()}\n"""\n'
