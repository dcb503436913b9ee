"""What the header's declarations mean, by the conventions of its names. See docs/bindings.md."""

from __future__ import annotations

import enum
import re
from dataclasses import dataclass, field
from itertools import pairwise
from math import prod

from .header import Constant, Item, Member, Prototype, Record, Type, spell

RENDERER = "rst_renderer"
NOTICE = "Generated from rastrum.h by ffi/bindings/generate. Do not edit."


class Role(enum.Enum):
    """What a field or a parameter is to a binding."""

    NUMBER = enum.auto()
    HANDLE = enum.auto()
    STRUCT = enum.auto()
    RENDERER = enum.auto()
    FIXED = enum.auto()  # An array inside a struct.
    CHARS = enum.auto()  # Text inside a struct.
    TEXT = enum.auto()  # It ends in a zero, unless it has a count.
    ARRAY = enum.auto()  # Of bytes, if it is of void and has no element size.
    ONE = enum.auto()  # A pointer to one struct that the call reads.
    OUT = enum.auto()  # A pointer to one value that the call writes.
    CALLBACK = enum.auto()
    ADDRESS = enum.auto()  # Any other pointer, which is passed on as it is.


@dataclass
class Slot:
    """A member that a binding shows, and the names of those that it fills in from it."""

    name: str
    type: Type
    doc: str
    role: Role
    count: str | None = None
    size: str | None = None
    user: str | None = None
    optional: bool = False


@dataclass
class Struct:
    name: str
    doc: str
    members: tuple[Member, ...]
    slots: list[Slot]
    # The fields that hold `sizeof` a type, and that type.
    sizes: dict[str, str]
    # Its bytes are all that there is to it.
    plain: bool


@dataclass
class Function:
    """`owner` is the type that it belongs to, if any, and `verb` is its name there."""

    prototype: Prototype
    owner: str | None
    verb: str
    is_method: bool
    slots: list[Slot]

    @property
    def inputs(self) -> list[Slot]:
        """What the caller gives, less the object that a method is called on."""
        implied = (1 if self.owner == RENDERER else 2) if self.is_method else 0
        return [slot for slot in self.slots[implied:] if slot.role != Role.OUT]

    @property
    def outputs(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.role == Role.OUT]

    @property
    def creates(self) -> bool:
        return not self.is_method and [slot.type.base for slot in self.outputs] == [self.owner]

    @property
    def gives_status(self) -> bool:
        return self.prototype.result.base == "rst_status"

    def receivers(self, null: str) -> tuple[str, dict[str, str]]:
        """For a language with `self`: the renderer, and by slot what a method takes from `self`."""
        if not self.is_method:
            given = (slot.name for slot in self.inputs if slot.role == Role.RENDERER)
            return next(given, null), {}
        if self.owner == RENDERER:
            return "self", {self.slots[0].name: "self"}
        return "self.renderer", {self.slots[0].name: "self.renderer", self.slots[1].name: "self"}

    def has_default(self, slot: Slot) -> bool:
        return all(later.optional for later in self.inputs[self.inputs.index(slot) :])

    def call(self, arguments: dict[str, str]) -> str:
        listed = ", ".join(arguments[each.name] for each in self.prototype.parameters)
        return f"{self.prototype.name}({listed})"


@dataclass
class Enumeration:
    name: str
    base: str
    doc: str
    constants: list[Constant] = field(default_factory=list)

    def takes(self, constant: Constant) -> bool:
        """Members follow their type, with the prefix that it names or with the next value."""
        if not self.constants:
            return True
        prefixes = tuple(re.findall(r"`(RST_\w+)\*`", self.doc))
        follows = constant.value == self.constants[-1].value + 1
        return constant.name.startswith(prefixes) if prefixes else follows

    def members(self) -> list[tuple[str, Constant]]:
        """Each constant, by what its name does not share with the others."""
        names = [constant.name for constant in self.constants]
        prefixes = [names[0][: match.end()] for match in re.finditer("_", names[0])]
        start = max(len(p) for p in prefixes if all(re.match(f"{p}[A-Z]", name) for name in names))
        return [(constant.name[start:], constant) for constant in self.constants]


def short(name: str) -> str:
    """A name without the library's prefix."""
    return name[len("rst_") :]


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("rst_").split("_"))


def length(type_: Type) -> int:
    """The elements in a fixed array, however many dimensions it has."""
    return prod(type_.lengths)


def gives_bytes(callback: Type) -> bool:
    """Whether a callback ends in `const void **bytes, size_t *size`, and returns zero for yes."""
    ending = [each.type.spell() for each in callback.parameters or ()][-2:]
    return ending == ["const void **", "size_t *"]


def is_user(member: Member | Slot) -> bool:
    return member.type.spell() == "void *" and "user" in member.name


class Api:
    """The header, sorted into what bindings are made of."""

    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.constants: list[Constant] = []
        self.enumerations: dict[str, Enumeration] = {}
        self.aliases: dict[str, Type] = {}
        self.handles: dict[str, str] = {}
        self.structs: dict[str, Struct] = {}
        self.functions: list[Function] = []
        self.renderer_doc = ""
        growing: Enumeration | None = None
        for item in items:
            if isinstance(item, Constant) and growing and growing.takes(item):
                growing.constants.append(item)
                self.enumerations[growing.name] = growing
                continue
            growing = None
            if isinstance(item, Constant):
                self.constants.append(item)
            elif isinstance(item, Member):
                self.aliases[item.name] = item.type
                if item.type == Type(item.type.base):
                    growing = Enumeration(item.name, item.type.base, item.doc)
            elif isinstance(item, Record):
                self.add_record(item)
        self.functions = [self.function(item) for item in items if isinstance(item, Prototype)]

    def declarations(self) -> str:
        """The header with no comment and no macro."""
        return "\n".join(filter(None, map(spell, self.items)))

    def functions_of(self, owner: str | None) -> list[Function]:
        """All but `destroy`, which each language has its own way to call."""
        return [each for each in self.functions if each.owner == owner and each.verb != "destroy"]

    def takes_callback(self, function: Function) -> bool:
        """As a parameter, or in a struct that is one. The library may keep it after the call."""
        structs = [self.structs[slot.type.base] for slot in function.slots if slot.role == Role.ONE]
        slots = function.slots + [slot for struct in structs for slot in struct.slots]
        return any(slot.role == Role.CALLBACK for slot in slots)

    def primitive(self, name: str) -> str:
        """The C type behind any typedefs."""
        return self.primitive(self.aliases[name].base) if name in self.aliases else name

    def add_record(self, record: Record) -> None:
        if record.name == RENDERER:
            self.renderer_doc = record.doc
        elif [each.type.spell(each.name) for each in record.fields] == ["uint64_t id"]:
            self.handles[record.name] = record.doc
        elif record.fields:
            sizes = {
                each.name: match[1]
                for each in record.fields
                if (match := re.match(r"`sizeof\((\w+)\)`", each.doc))
            }
            shown = [each for each in record.fields if each.name not in sizes]
            slots = self.slots([each for each in shown if not each.name.startswith("reserved")])
            plain = not sizes and all(map(self.is_plain, slots))
            self.structs[record.name] = Struct(
                record.name, record.doc, record.fields, slots, sizes, plain
            )

    def is_plain(self, slot: Slot) -> bool:
        if slot.role in (Role.STRUCT, Role.FIXED) and slot.type.base in self.structs:
            return self.structs[slot.type.base].plain
        return slot.role in (Role.NUMBER, Role.HANDLE, Role.FIXED, Role.ADDRESS)

    def function(self, prototype: Prototype) -> Function:
        slots = self.slots(list(prototype.parameters), is_call=True)
        mark_optional(slots, prototype.doc)
        owners = [
            name for name in (RENDERER, *self.handles) if prototype.name.startswith(name + "_")
        ]
        owner = max(owners, key=len, default=None)
        verb = prototype.name[len(owner or "rst") + 1 :]
        leading = [slot.type.base for slot in slots[:2] if slot.role != Role.OUT]
        has_renderer = leading[:1] == [RENDERER]
        if owner is None and has_renderer:
            owner = RENDERER
        is_method = has_renderer if owner == RENDERER else leading == [RENDERER, owner]
        return Function(prototype, owner, verb, is_method, slots)

    def slots(self, members: list[Member], *, is_call: bool = False) -> list[Slot]:
        """Gathers each pointer with the count, the size or the user's pointer that follows it."""
        slots: list[Slot] = []
        for member in members:
            last = slots[-1] if slots else None
            if not (last and attach(last, member)):
                slots.append(self.slot(member))
        # Two arrays in a row share the second's count.
        for slot, following in pairwise(slots):
            if is_call and slot.role == Role.ADDRESS and slot.name.endswith("s") and not slot.count:
                slot.count = following.count
        for slot in slots:
            if slot.role != Role.ADDRESS:
                continue
            if slot.count:
                slot.role = Role.ARRAY
            elif is_call and slot.type.const and slot.type.base in self.structs:
                slot.role = Role.ONE
            elif is_call and not slot.type.const and slot.type.spell() != "void *":
                slot.role = Role.OUT
        return slots

    def slot(self, member: Member) -> Slot:
        type_ = member.type
        alias = self.aliases.get(type_.base)
        if alias and type_.base not in self.enumerations and type_ == Type(type_.base):
            type_ = alias
        return Slot(member.name, type_, member.doc, self.role(type_))

    def role(self, type_: Type) -> Role:
        if type_.parameters is not None:
            return Role.CALLBACK
        if type_.lengths:
            return Role.CHARS if type_.base == "char" else Role.FIXED
        if type_.pointers:
            known = {"const char *": Role.TEXT, f"{RENDERER} *": Role.RENDERER}
            return known.get(type_.spell(), Role.ADDRESS)
        if type_.base in self.handles:
            return Role.HANDLE
        return Role.STRUCT if type_.base in self.structs else Role.NUMBER

    def result(self, type_: Type) -> Slot:
        """A value that a function returns."""
        return self.slot(Member("result", type_))

    def pointee(self, slot: Slot) -> Slot:
        """What an output or an array points to, or a fixed array holds."""
        pointers = max(slot.type.pointers - 1, 0)
        type_ = Type(slot.type.base, slot.type.const and pointers > 0, pointers)
        return self.slot(Member(slot.name, type_, slot.doc))

    def callback_inputs(self, callback: Type) -> list[Slot]:
        """What a binding hands to the game's callback."""
        members = [each for each in callback.parameters or () if not is_user(each)]
        return [self.slot(each) for each in (members[:-2] if gives_bytes(callback) else members)]


def attach(slot: Slot, member: Member) -> bool:
    """Makes a member part of the slot before it, if it says more about that one."""
    if slot.role == Role.CALLBACK and not slot.user and is_user(member):
        slot.user = member.name
        return True
    is_extent = member.type.spell() in ("size_t", "uint32_t") and not slot.size
    if slot.role not in (Role.ADDRESS, Role.TEXT) or slot.type.pointers != 1 or not is_extent:
        return False
    is_bytes = slot.type.base in ("void", "char", "uint8_t")
    counts = member.name.endswith(("count", "capacity"))
    if not slot.count and (counts or (is_bytes and member.name == f"{slot.name}_size")):
        slot.count = member.name
    elif member.name.endswith("_size") and (slot.count or not is_bytes):
        slot.size = member.name
    else:
        return False
    return True


def mark_optional(slots: list[Slot], doc: str) -> None:
    """A sentence about null covers the pointers that it names, or else the only single struct."""
    singles = [slot for slot in slots if slot.role == Role.ONE]
    for sentence in re.split(r"(?<=\.)\s", doc):
        if re.search(r"\bnull\b", sentence, re.I):
            named = [slot for slot in slots if f"`{slot.name}`" in sentence]
            for slot in named or (singles if len(singles) == 1 else []):
                slot.optional = slot.role in (Role.ONE, Role.ARRAY, Role.CALLBACK)
