"""Generated.cs, in C# 7.2: a struct for each struct, and a class for each kind of handle."""

from .api import NOTICE, RENDERER, Api, Function, Role, Slot, Struct, gives_bytes, length, pascal
from .header import Member, Type
from .text import commented, indented, joined

NUMBERS = {
    "void": "void",
    "char": "byte",
    "uint8_t": "byte",
    "int8_t": "sbyte",
    "uint16_t": "ushort",
    "int16_t": "short",
    "uint32_t": "uint",
    "int32_t": "int",
    "uint64_t": "ulong",
    "int64_t": "long",
    "float": "float",
    "double": "double",
    "size_t": "UIntPtr",
}


def summary(doc: str) -> list[str]:
    escaped = doc.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return commented("///", f"<summary>{escaped}</summary>")


def block(head: str, body: list[str]) -> list[str]:
    return [head, "{", *indented(body), "}"]


def local(name: str) -> str:
    """The mark lets a name be a keyword."""
    return "@" + name.split("_")[0] + pascal("_".join(name.split("_")[1:]))


def field_name(struct: Struct, name: str) -> str:
    """No member may have its type's name."""
    return pascal(name) + "Value" * (pascal(name) == pascal(struct.name))


class Writer:
    """Gathers the types that fixed arrays and callbacks need, as it meets them."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self.extra_types: dict[str, list[str]] = {}

    def is_converted(self, name: str) -> bool:
        """Whether a struct is copied to one in C's layout, which has its name in C."""
        return name in self.api.structs and not self.api.structs[name].plain

    def native(self, type_: Type) -> str:
        """A type with C's layout."""
        base = type_.base
        if type_.pointers or type_.parameters is not None:
            return "IntPtr"
        if type_.lengths:
            return self.fixed_array(type_)
        if base in self.api.handles:
            return pascal(base) + "Handle"
        if base in self.api.aliases and base not in self.api.enumerations:
            return self.native(self.api.aliases[base])
        return base if self.is_converted(base) else NUMBERS.get(base) or pascal(base)

    def fixed_array(self, type_: Type) -> str:
        item, count = self.native(Type(type_.base)), length(type_)
        name = f"{item[0].upper()}{item[1:]}Array{count}"
        at = f"((({item}*)self)[Runtime.Index(index, {count})])"
        fields = f"{item} {', '.join(f'item{index}' for index in range(count))};"
        self.extra_types[name] = block(
            f"public unsafe struct {name}",
            [
                f"public const int Length = {count};",
                f"fixed {item} items[Length];" if item in NUMBERS.values() else fields,
                *block(
                    f"public {item} this[int index]",
                    [
                        f"get {{ fixed ({name}* self = &this) return {at}; }}",
                        f"set {{ fixed ({name}* self = &this) {at} = value; }}",
                    ],
                ),
            ],
        )
        return name

    def managed(self, slot: Slot) -> str:
        """The type that the game sees."""
        base = slot.type.base
        match slot.role:
            case Role.NUMBER if base == "size_t":
                return "int"
            case Role.STRUCT | Role.RENDERER | Role.ONE:
                return pascal(base) + "?" * slot.optional
            case Role.CHARS | Role.TEXT:
                return "string"
            case Role.ARRAY:
                return (
                    "Bytes" if base == "void" else f"Slice<{self.managed(self.api.pointee(slot))}>"
                )
            case Role.CALLBACK:
                types = [self.managed(each) for each in self.api.callback_inputs(slot.type)]
                if base != "void":
                    types.append("byte[]" if gives_bytes(slot.type) else self.native(Type(base)))
                generic = f"<{', '.join(types)}>" * bool(types)
                return ("Action" if base == "void" else "Func") + generic
        return self.native(slot.type)

    def callback(self, slot: Slot, value: str, body: list[str]) -> str:
        """A C function that converts its arguments, and calls `value`."""
        parameters, result = slot.type.parameters or (), self.native(Type(slot.type.base))
        types = [self.native(each.type) for each in parameters]
        name = "_".join(["Callback", result, *types])
        listed = ", ".join(f"{type_} c{index}" for index, type_ in enumerate(types))
        self.extra_types[name] = [
            "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            f"delegate {result} {name}({listed});",
        ]
        names = {each.name: f"c{index}" for index, each in enumerate(parameters)}
        inputs = (
            self.from_c(each, names[each.name]) for each in self.api.callback_inputs(slot.type)
        )
        callee = f"_{slot.name}"
        call = f"{callee}({', '.join(inputs)})"
        if gives_bytes(slot.type):
            call = f"_call.Give({call}, c{len(types) - 2}, c{len(types) - 1})"
        guarded = f"Runtime.Guard(() => {call}{'' if result == 'void' else f', ({result})1'})"
        body.append(f"var {callee} = {value};")
        adapter = f"new {name}(({', '.join(names.values())}) => {guarded})"
        return f"{callee} == null ? IntPtr.Zero : _call.Callback({adapter})"

    def to_c(self, slot: Slot, value: str, body: list[str]) -> dict[str | None, str]:
        """The value of each C member behind a slot. Statements that those need go to `body`."""
        name, base, own = slot.name, slot.type.base, f"_{slot.name}"
        native = self.native(Type(base)) if base != RENDERER else "IntPtr"
        match slot.role:
            case Role.NUMBER if base == "size_t":
                return {name: f"(UIntPtr)checked((uint){value})"}
            case Role.STRUCT if self.is_converted(base):
                return {name: f"{value}.ToNative(_call)"}
            case Role.RENDERER:
                return {name: f"_call.Use({value})"}
            case Role.CHARS:
                return {name: f"Runtime.Chars<{self.native(slot.type)}>({value})"}
            case Role.TEXT if not slot.count:
                return {name: f"_call.Text({value})"}
            case Role.TEXT | Role.ARRAY:
                if slot.role == Role.TEXT:
                    value = f"Runtime.Utf8({value})"
                elif self.is_converted(base):
                    value = f"{value}.Convert(each => each.ToNative(_call))"
                elif base != "void":
                    value = f"{value}.Bytes"
                body.append(f"Bytes {own} = {value};")
                count = "Size" if base == "void" and not slot.size else "Count"
                return {
                    name: f"_call.Pin({own})",
                    slot.count: f"{own}.{count}",
                    slot.size: f"{own}.ElementSize",
                }
            case Role.ONE:
                one = f"{value}.GetValueOrDefault()" if slot.optional else value
                body.append(f"var {own} = {one}{'.ToNative(_call)' * self.is_converted(base)};")
                absent = f"{value} == null ? IntPtr.Zero : " * slot.optional
                return {
                    name: f"{absent}_call.Pin(new[] {{ {own} }})",
                    slot.size: f"sizeof({native})",
                }
            case Role.OUT:
                initial = f"default({self.native(self.api.pointee(slot).type)})"
                if self.is_converted(base):
                    initial = f"default({pascal(base)}).ToNative(_call)"
                body.append(f"var {own} = new[] {{ {initial} }};")
                return {name: f"_call.Pin({own})", slot.size: f"sizeof({native})"}
            case Role.CALLBACK:
                return {name: self.callback(slot, value, body), slot.user: "IntPtr.Zero"}
        return {name: value}

    def from_c(self, slot: Slot, value: str) -> str:
        base = slot.type.base
        match slot.role:
            case Role.NUMBER if base == "size_t":
                return f"(int){value}"
            case Role.STRUCT if self.is_converted(base):
                return f"{value}.ToManaged()"
            case Role.CHARS:
                return f"Runtime.Text(new[] {{ {value} }})"
            case Role.TEXT:
                return f"Runtime.Text({value})"
            case Role.ARRAY:
                size = f", (int){slot.size or 1}" * (base == "void")
                return f"new {self.managed(slot)}({value}, (int){slot.count}{size})"
            case Role.CALLBACK:
                return "null"
        return value

    def arguments(
        self, slots: list[Slot], members: tuple[Member, ...], values: dict[str | None, str]
    ) -> dict[str, str]:
        """Counts and sizes take their members' types."""
        shown = {slot.name for slot in slots}
        return {
            each.name: f"({self.native(each.type)})" * (each.name not in shown) + values[each.name]
            for each in members
            if each.name in values
        }

    def plain_struct(self, struct: Struct) -> list[str]:
        shown, body = {slot.name: slot for slot in struct.slots}, []
        for each in struct.members:
            declaration = f"{self.native(each.type)} {field_name(struct, each.name)};"
            is_shown = each.name in shown
            body += [*summary(each.doc), f"public {declaration}"] if is_shown else [declaration]
        if len(struct.members) == len(shown) <= 4:
            listed = ", ".join(
                f"{self.native(each.type)} {local(each.name)}" for each in struct.members
            )
            fields = [f"{field_name(struct, name)} = {local(name)};" for name in shown]
            body += block(f"public {pascal(struct.name)}({listed})", fields)
        return [*summary(struct.doc), *block(f"public struct {pascal(struct.name)}", body)]

    def converted_struct(self, struct: Struct) -> list[str]:
        name, fields, body, read = pascal(struct.name), [], list[str](), []
        values: dict[str | None, str] = {
            field: f"sizeof({self.native(Type(type_))})" for field, type_ in struct.sizes.items()
        }
        for slot in struct.slots:
            field = field_name(struct, slot.name)
            fields += [*summary(slot.doc), f"public {self.managed(slot)} {field};"]
            values |= self.to_c(slot, f"this.{field}", body)
            read.append(f"{field} = {self.from_c(slot, '@' + slot.name)},")
        arguments = self.arguments(struct.slots, struct.members, values)
        written = [f"@{field} = {value}," for field, value in arguments.items()]
        body += [*block(f"return new {struct.name}", written), ";"]
        fields += block(f"internal {struct.name} ToNative(Call _call)", body)
        layout = [f"public {self.native(each.type)} @{each.name};" for each in struct.members]
        layout += [*block(f"public {name} ToManaged() => new {name}", read), ";"]
        return [
            *summary(struct.doc),
            *block(f"public unsafe struct {name}", fields),
            *block(f"struct {struct.name}", layout),
        ]

    def function(self, each: Function) -> list[str]:
        parameters = [
            f"{self.managed(slot)} {local(slot.name)}"
            + f" = default({self.managed(slot)})" * each.has_default(slot)
            for slot in each.inputs
        ]
        renderer = next((local(s.name) for s in each.inputs if s.role == Role.RENDERER), "null")
        objects = {}
        if each.is_method:
            renderer = "this" if each.owner == RENDERER else "Renderer"
            objects = {each.slots[0].name: renderer}
            if each.owner != RENDERER:
                objects[each.slots[1].name] = "Handle"

        body, values = list[str](), dict[str | None, str]()
        for slot in each.slots:
            added = self.to_c(slot, objects.get(slot.name, local(slot.name)), body)
            if slot.count and slot.count in values:
                body.append(
                    f"Runtime.RequireSameLength({values[slot.count]}, {added[slot.count]});"
                )
            values |= added
        call = "Native." + each.call(self.arguments(each.slots, each.prototype.parameters, values))

        outputs = [(self.api.pointee(slot), f"_{slot.name}[0]") for slot in each.outputs]
        if each.gives_status or each.prototype.result == Type("void"):
            body.append(f"Runtime.Check({call});" if each.gives_status else f"{call};")
        else:
            outputs.insert(0, (self.api.result(each.prototype.result), call))
        for slot in each.inputs:
            if (
                slot.role == Role.ARRAY
                and not slot.type.const
                and self.is_converted(slot.type.base)
            ):
                body.append(
                    f"{local(slot.name)}.Fill<{slot.type.base}>(_{slot.name}, c => c.ToManaged());"
                )
        types = [self.managed(slot) for slot, _ in outputs]
        result = ", ".join(self.from_c(slot, value) for slot, value in outputs)
        if each.creates and each.owner:
            types = [pascal(each.owner)]
            result = f"new {types[0]}({f'{renderer}, ' * (each.owner != RENDERER)}{result})"
        elif len(types) > 1:
            types, result = [f"Tuple<{', '.join(types)}>"], f"Tuple.Create({result})"
        body += [f"var _result = {result};"] * bool(outputs)
        if self.api.takes_callback(each):
            holder = "_result" if each.creates and each.owner == RENDERER else renderer
            body.append(f'_call.Outlive({holder}, "{each.prototype.name}");')
        body += ["return _result;"] * bool(outputs)

        opening = f"public {'static ' * (not each.is_method)}{''.join(types) or 'void'}"
        head = f"{opening} {pascal(each.verb)}({', '.join(parameters)})"
        return [
            *summary(each.prototype.doc),
            *block(head, block("using (var _call = new Call())", body)),
        ]

    def functions(self, owner: str | None) -> list[str]:
        return [line for each in self.api.functions_of(owner) for line in self.function(each)]

    def handle(self, c_name: str, doc: str) -> list[str]:
        name = pascal(c_name)
        members = [
            *summary("Takes a handle. If another object owns it, do not dispose of this."),
            f"public {name}(Renderer renderer, {name}Handle handle)",
            "    : base(renderer) { Handle = handle; }",
            f"public readonly {name}Handle Handle;",
            f"public static implicit operator {name}Handle({name} owner) =>",
            f"    owner?.Handle ?? default({name}Handle);",
            "internal override Status Destroy(IntPtr renderer) =>",
            f"    Native.{c_name}_destroy(renderer, Handle);",
            *self.functions(c_name),
        ]
        return [
            f"public struct {name}Handle {{ public ulong Id; }}",
            *summary(doc),
            *block(f"public sealed unsafe class {name} : Owner", members),
        ]

    def imports(self) -> list[str]:
        lines = []
        for prototype in (each.prototype for each in self.api.functions):
            listed = ", ".join(f"{self.native(p.type)} @{p.name}" for p in prototype.parameters)
            lines += [
                '[DllImport("rastrum", CallingConvention = CallingConvention.Cdecl)]',
                f"public static extern {self.native(prototype.result)} {prototype.name}({listed});",
            ]
        return block("static class Native", lines)

    def everything(self) -> list[str]:
        api, lines, constants = self.api, list[str](), list[str]()
        for each in api.constants:
            type_ = (
                "float"
                if isinstance(each.value, float)
                else "int"
                if each.value < 2**31
                else "uint"
            )
            constants += summary(each.doc)
            constants.append(
                f"public const {type_} {self.constant_name(each.name)} = ({type_}){each.value};"
            )
        for name, enumeration in api.enumerations.items():
            members = []
            for member, each in enumeration.members():
                members += [*summary(each.doc), f"{pascal(member)} = {each.value},"]
            head = f"public enum {pascal(name)} : {NUMBERS[enumeration.base]}"
            lines += [*summary(enumeration.doc), *block(head, members)]
        for struct in api.structs.values():
            lines += self.plain_struct(struct) if struct.plain else self.converted_struct(struct)
        lines += summary(api.renderer_doc)
        lines += block("public sealed unsafe partial class Renderer", self.functions(RENDERER))
        for name, doc in api.handles.items():
            lines += self.handle(name, doc)
        lines += summary("The constants, and the calls that need no renderer.")
        lines += block("public static unsafe class Rst", constants + self.functions(None))
        lines += self.imports()
        return lines + [line for each in self.extra_types.values() for line in each]

    def constant_name(self, c_name: str) -> str:
        """RST_VERSION is HeaderVersion, since rst_version is Version."""
        taken = {pascal(each.verb) for each in self.api.functions_of(None)}
        return "Header" * (pascal(c_name) in taken) + pascal(c_name)


def write(api: Api) -> str:
    opening = [
        f"// <auto-generated>{NOTICE}</auto-generated>",
        "#pragma warning disable 169, 649 // Some fields only take their place in C's layout.",
        "using System;",
        "using System.Runtime.InteropServices;",
    ]
    return joined(opening + block("namespace Rastrum", Writer(api).everything()))
