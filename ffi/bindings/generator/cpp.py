"""include/rastrum_generated.hpp: a class for each kind of handle, and a method for each call."""

from itertools import pairwise

from .api import NOTICE, RENDERER, Api, Function, Role, Slot, Struct, pascal
from .text import commented, indented, joined


def parameter(slot: Slot) -> str:
    base, const = slot.type.base, "const " * slot.type.const
    match slot.role:
        case Role.RENDERER:
            return f"const Renderer &{slot.name}"
        case Role.TEXT if slot.count:
            return f"std::string_view {slot.name}"
        case Role.ARRAY:
            return f"Span<{const}{base}> {slot.name}"
        case Role.ONE if slot.optional:
            return f"std::optional<{base}> {slot.name}"
        case Role.ONE:
            return f"const {base} &{slot.name}"
    return slot.type.spell(slot.name)


def arguments(api: Api, slot: Slot) -> dict[str | None, str]:
    name = slot.name
    match slot.role:
        case Role.RENDERER:
            return {name: f"{name}.get()"}
        case Role.TEXT if slot.count:
            return {name: f"{name}.data()", slot.count: f"{name}.size()"}
        case Role.ARRAY:
            is_bytes = slot.type.base == "void" and not slot.size
            count = f"{name}.size_bytes()" if is_bytes else f"{name}.size()"
            return {name: f"{name}.data()", slot.count: count, slot.size: f"{name}.element_size()"}
        case Role.ONE:
            value = f"detail::address({name})" if slot.optional else f"&{name}"
            if api.structs[slot.type.base].sizes:
                value = f"detail::address(sized({name}))"
            return {name: value, slot.size: f"sizeof({slot.type.base})"}
        case Role.OUT:
            return {name: f"&{name}", slot.size: f"sizeof {name}"}
    return {name: name, slot.user: slot.user or ""}


def function(api: Api, each: Function) -> list[str]:
    parameters = []
    for slot in each.inputs:
        default = " = {}" * each.has_default(slot)
        parameters.append(parameter(slot) + default)
        if slot.user:
            parameters.append(f"void *{slot.user}{default}")

    body, values = [], dict[str | None, str]()
    arrays = [slot for slot in each.slots if slot.role == Role.ARRAY]
    for slot, following in pairwise(arrays):
        if slot.count == following.count:
            differ = f"{slot.name}.size() != {following.name}.size()"
            cause = f"{each.prototype.name}: {slot.name} and {following.name} differ in length"
            body.append(f'if ({differ}) return detail::refuse("{cause}");')
    for slot in each.slots:
        values |= arguments(api, slot)
    if each.is_method:
        values[each.slots[0].name] = "renderer_.get()"
        if each.owner != RENDERER:
            values[each.slots[1].name] = "handle_"
    call = each.call({name: value for name, value in values.items() if name})

    types = [api.pointee(slot).type.spell() for slot in each.outputs]
    for slot, type_ in zip(each.outputs, types, strict=True):
        has_sizes = type_ in api.structs and api.structs[type_].sizes
        body.append(f"{type_} {slot.name}" + (f" = sized({type_}{{}});" if has_sizes else "{};"))
    value = ", ".join(slot.name for slot in each.outputs)
    if each.creates and each.owner:
        types = [pascal(each.owner)]
        value = f"{types[0]}({'' if each.owner == RENDERER else 'renderer, '}{value})"
    elif len(types) > 1:
        types, value = [f"std::tuple<{', '.join(types)}>"], f"std::make_tuple({value})"

    result = f"Result<{types[0] if types else 'void'}> "
    if not each.gives_status:
        result = each.prototype.result.spell("@").removesuffix("@")
        body.append(f"return {call};")
    elif value:
        body += [f"const rst_status status = {call};", f"return detail::result(status, {value});"]
    else:
        body.append(f"return detail::result({call});")

    opening = "" if each.is_method else "static " if each.owner else "inline "
    head = f"{opening}{result}{each.verb}({', '.join(parameters)}){' const' * each.is_method} {{"
    return [head, *indented(body), "}"]


def sized(struct: Struct) -> list[str]:
    fields = [f"value.{name} = sizeof({type_});" for name, type_ in struct.sizes.items()]
    head = f"inline {struct.name} sized({struct.name} value) {{"
    return [head, *indented([*fields, "return value;"]), "}"]


def owner_class(api: Api, name: str, base: str, doc: str, private: list[str]) -> list[str]:
    members = [line for each in api.functions_of(name) for line in function(api, each)]
    return [
        *commented("//", doc),
        f"class {pascal(name)} : public detail::{base} {{",
        *indented(private),
        "  public:",
        *indented([f"using {base.split('<')[0]}::{base.split('<')[0]};", *members]),
        "};",
        "",
    ]


def write(api: Api) -> str:
    lines = [
        f"// {NOTICE}",
        "// Part of rastrum.hpp, which is the one to include. rastrum.h describes each call.",
        "",
        "// A struct with its own size and its arrays' element sizes filled in, as each call does.",
    ]
    lines += [line for struct in api.structs.values() if struct.sizes for line in sized(struct)]
    lines += [
        "template <typename T> std::optional<T> sized(const std::optional<T> &value) {",
        "    return value ? std::optional<T>(sized(*value)) : std::nullopt;",
        "}",
        "",
        *owner_class(api, RENDERER, "Shared", api.renderer_doc, []),
    ]
    for name, doc in api.handles.items():
        private = [
            "friend Owner;",
            f"static void destroy(rst_renderer *renderer, {name} handle) {{",
            f"    {name}_destroy(renderer, handle);",
            "}",
        ]
        lines += owner_class(api, name, f"Owner<{pascal(name)}, {name}>", doc, private)
    return joined(lines + [line for each in api.functions_of(None) for line in function(api, each)])
