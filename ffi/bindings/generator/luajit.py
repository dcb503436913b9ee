"""rastrum.lua: the declarations, what each struct's fields need, and a method for each call."""

from .api import NOTICE, RENDERER, Api, Function, Role, Slot, Struct, gives_bytes, pascal, short
from .header import Type
from .text import commented, indented, joined

KEYWORDS = {"and", "end", "function", "in", "local", "nil", "not", "or", "repeat", "then", "until"}
OPENING = f"""-- {NOTICE}

local ffi = require("ffi")
local rt = require("rastrum_runtime")
-- Compiled code must not call a C function that calls back.
jit.off(true, true)
local rst = {{ array = rt.array, slice = rt.slice }}
"""


def safe(name: str) -> str:
    return name + "_" * (name in KEYWORDS)


def callback(api: Api, slot: Slot, value: str) -> str:
    """A C function that converts its arguments, and calls `value`."""
    names = [safe(each.name) for each in slot.type.parameters or ()]
    inputs = [from_c(api, each, safe(each.name), "nil") for each in api.callback_inputs(slot.type)]
    call = f"_callee({', '.join(inputs)})"
    if gives_bytes(slot.type):
        call = f"_call:give({call}, {names[-2]}, {names[-1]})"
    adapter = f"function({', '.join(['_callee', *names])}) return {call} end"
    return f'_call:callback("{slot.type.spell()}", {value}, {adapter})'


def to_c(api: Api, slot: Slot, value: str, body: list[str]) -> dict[str | None, str]:
    """The C value of each member behind a slot. Statements that those need are added to `body`."""
    name, base, own = slot.name, slot.type.base, f"_{slot.name}"
    match slot.role:
        case Role.HANDLE | Role.STRUCT:
            return {name: f'_call:value("{base}", {value})'}
        case Role.RENDERER:
            return {name: f"{value}.pointer"}
        case Role.TEXT if not slot.count:
            return {name: f"_call:text({value})"}
        case Role.TEXT | Role.ARRAY:
            method = "array" if slot.type.const else "output_array"
            body.append(f'local {own}, {own}_count, {own}_size = _call:{method}("{base}", {value})')
            count = f"{own}_count" + f" * {own}_size" * (base == "void" and not slot.size)
            return {name: own, slot.count: count, slot.size: f"{own}_size"}
        case Role.ONE:
            return {
                name: f'{value} and _call:value("{base}", {value})',
                slot.size: f'ffi.sizeof("{base}")',
            }
        case Role.OUT if base in api.structs:
            body.append(f'local {own} = _call:value("{base}")')
            return {name: own, slot.size: f'ffi.sizeof("{base}")'}
        case Role.OUT:
            body.append(f'local {own} = ffi.new("{api.pointee(slot).type.spell()}[1]")')
            return {name: own}
        case Role.CALLBACK:
            return {name: callback(api, slot, value), slot.user: "nil"}
    return {name: value}


def from_c(api: Api, slot: Slot, value: str, renderer: str) -> str:
    base = slot.type.base
    match slot.role:
        case Role.NUMBER if base == "size_t":
            return f"tonumber({value})"
        case Role.HANDLE:
            return f"rst.{pascal(base)}.wrap({renderer}, {value})"
        case Role.RENDERER:
            return f"rst.Renderer.wrap({value})"
        case Role.STRUCT if not api.structs[base].plain:
            return f"rt.structs.{base}.read({value}, {renderer})"
        case Role.CHARS | Role.TEXT:
            return f"rt.text({value})"
        case Role.ARRAY:
            size = (
                f"c.{slot.size}"
                if slot.size
                else "1"
                if base == "void"
                else f'ffi.sizeof("{base}")'
            )
            return f'rt.view("{base}", {value}, c.{slot.count}, {size}, {renderer})'
        case Role.FIXED | Role.STRUCT if value.startswith("c["):
            return f'ffi.new("{slot.type.spell()}", {value})'
        case Role.CALLBACK:
            return "nil"
    return value


def struct_rules(api: Api, struct: Struct) -> list[str]:
    """How a struct that is more than its bytes is filled from a table, and read into one."""
    sizes = [f'{name} = "{type_}",' for name, type_ in struct.sizes.items()]
    setters, read = [], []
    for slot in struct.slots:
        value = from_c(api, slot, f'c["{slot.name}"]', "renderer")
        read.append(f'["{slot.name}"] = {value},')
        if not api.is_plain(slot):
            body = list[str]()
            values = to_c(api, slot, "value", body)
            body += [f'c["{name}"] = {value}' for name, value in values.items() if name]
            setters += [f'["{slot.name}"] = function(_call, c, value)', *indented(body), "end,"]
    rules = [
        *["sizes = {", *indented(sizes), "},"],
        *["setters = {", *indented(setters), "},"],
        *["read = function(c, renderer)", *indented(["return {", *indented(read), "}"]), "end,"],
    ]
    return [f"rt.structs.{struct.name} = {{", *indented(rules), "}"]


def function(api: Api, each: Function) -> list[str]:
    renderer, objects = each.receivers("nil")
    body, values = ["local _call = rt.call()"], dict[str | None, str]()
    for slot in each.slots:
        added = to_c(api, slot, objects.get(slot.name, safe(slot.name)), body)
        if slot.count and slot.count in values:
            body.append(f"rt.require_same_length({values[slot.count]}, {added[slot.count]})")
        values |= added
    call = "C." + each.call({name: value for name, value in values.items() if name})

    results = [
        from_c(
            api,
            api.pointee(slot),
            f"_{slot.name}" + "[0]" * (slot.type.base not in api.structs),
            renderer,
        )
        for slot in each.outputs
    ]
    if each.gives_status or each.prototype.result == Type("void"):
        body.append(f"_call:check({call})" if each.gives_status else call)
    else:
        results.insert(0, from_c(api, api.result(each.prototype.result), call, renderer))
    if results:
        body.append(f"local _results = {{ {', '.join(results)} }}")
    if api.takes_callback(each):
        holder = "_results[1]" if each.creates and each.owner == RENDERER else renderer
        body.append(f'_call:outlive({holder}, "{each.prototype.name}")')
    body += [f"return unpack(_results, 1, {len(results)})"] * bool(results)

    owner = f"rst.{pascal(each.owner)}" if each.owner else "rst"
    parameters = ", ".join(safe(slot.name) for slot in each.inputs)
    head = f"function {owner}{':' if each.is_method else '.'}{safe(each.verb)}({parameters})"
    return ["", *commented("--", each.prototype.doc), head, *indented(body), "end"]


def write(api: Api) -> str:
    lines = [
        OPENING,
        "ffi.cdef([[",
        api.declarations(),
        "]])",
        "local C = rt.load()",
        "rst.C = C",
        "",
    ]
    constants = api.constants + [
        each for kind in api.enumerations.values() for each in kind.constants
    ]
    lines += [f"rst.{short(each.name)} = {each.value}" for each in constants]
    lines += [f'rst.{pascal(name)} = ffi.typeof("{name}")' for name in api.structs]
    lines += ["rst.Renderer = rt.Renderer"]
    lines += [f'rst.{pascal(name)} = rt.handle_class("{name}")' for name in api.handles]
    for struct in api.structs.values():
        lines += [] if struct.plain else struct_rules(api, struct)
    for owner in (RENDERER, *api.handles, None):
        lines += [line for each in api.functions_of(owner) for line in function(api, each)]
    return joined([*lines, "", "return rst"])
