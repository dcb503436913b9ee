"""Reads rastrum.h, whose few forms are those that its own generator writes. Others are errors."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

LINKAGE = re.compile(r"\bRST_(?:API|CALL)\b ?")
# A run of comment lines, and then a directive, a struct or a statement.
ITEM = re.compile(
    r"\s*?((?:^ *//.*\n)*) *(#.*|typedef struct \w+ \{\n(?: .*\n)*\} \w+;|[^;/#\s][^;]*;)", re.M
)
HEADING = re.compile(r"^// ----.*\n", re.M)


@dataclass(frozen=True)
class Type:
    """`base` is a name; for a pointer to a function, that of what the function returns."""

    base: str
    const: bool = False
    pointers: int = 0
    lengths: tuple[int, ...] = ()
    parameters: tuple[Member, ...] | None = None

    def spell(self, name: str = "") -> str:
        """As C declares `name`, or with none as it writes the type."""
        if self.parameters is not None:
            name = f"(*{name})({spell_parameters(self.parameters)})"
        name = "*" * self.pointers + name + "".join(f"[{length}]" for length in self.lengths)
        return f"{'const ' * self.const}{self.base} {name}".rstrip()


@dataclass(frozen=True)
class Member:
    """A field, a parameter, a typedef or a function."""

    name: str
    type: Type
    doc: str = ""


@dataclass(frozen=True)
class Constant:
    name: str
    value: int | float
    doc: str


@dataclass(frozen=True)
class Record:
    """A struct. An opaque one has no fields."""

    name: str
    fields: tuple[Member, ...]
    doc: str


@dataclass(frozen=True)
class Prototype:
    name: str
    result: Type
    parameters: tuple[Member, ...]
    doc: str


Item = Constant | Member | Record | Prototype


def spell_parameters(parameters: tuple[Member, ...]) -> str:
    return ", ".join(parameter.type.spell() for parameter in parameters) or "void"


def spell(item: Item) -> str:
    """An item as plain C, for a reader that has no preprocessor."""
    match item:
        case Record(name, ()):
            return f"typedef struct {name} {name};"
        case Record(name, fields):
            body = "".join(f" {each.type.spell(each.name)};" for each in fields)
            return f"typedef struct {name} {{{body} }} {name};"
        case Member(name, type_):
            return f"typedef {type_.spell(name)};"
        case Prototype(name, result, parameters):
            return result.spell(f"{name}({spell_parameters(parameters)});")
    return ""


def parse(header: str) -> list[Item]:
    """The items from the first heading on, in order."""
    body = header[header.index("// ----") : header.rindex("#ifdef __cplusplus")]
    reader = Reader()
    return [reader.item(text, doc) for doc, text in split(HEADING.sub("", LINKAGE.sub("", body)))]


def split(text: str) -> list[tuple[str, str]]:
    """Each declaration's comment and text."""
    found, position = [], 0
    while text[position:].strip():
        match = ITEM.match(text, position)
        if not match:
            raise ValueError(f"rastrum.h: cannot read {text[position:].strip()[:80]!r}")
        found.append((re.sub(r"^ *// ?", "", match[1], flags=re.M).strip(), match[2]))
        position = match.end()
    return found


@dataclass
class Reader:
    """Remembers the constants so far, which may be the lengths of arrays."""

    constants: dict[str, int | float] = field(default_factory=dict)

    def number(self, text: str) -> int | float:
        if text in self.constants:
            return self.constants[text]
        return float(text) if "." in text else int(text, 0)

    def item(self, text: str, doc: str) -> Item:
        if match := re.fullmatch(r"#define (\w+) (.+)", text):
            self.constants[match[1]] = self.number(match[2])
            return Constant(match[1], self.constants[match[1]], doc)
        if match := re.fullmatch(r"typedef struct (\w+) (?:\{\n(.*)\} )?\1;", text, re.S):
            fields = (self.member(line[:-1], about) for about, line in split(match[2] or ""))
            return Record(match[1], tuple(fields), doc)
        if text.startswith("typedef "):
            return self.member(text[len("typedef ") : -1], doc)
        if match := re.fullmatch(r"([^(]+)\((.*)\);", text, re.S):
            head = self.member(match[1])
            return Prototype(head.name, head.type, self.parameters(match[2]), doc)
        raise ValueError(f"rastrum.h: cannot read {text!r}")

    def parameters(self, text: str) -> tuple[Member, ...]:
        pieces = re.findall(r"(?:[^,(]|\([^)]*\))+", text) if text != "void" else []
        return tuple(self.member(piece) for piece in pieces)

    def member(self, text: str, doc: str = "") -> Member:
        match = re.fullmatch(
            r"(const )?(?:struct )?(\w+) (\**)(?:(\w+)((?:\[\w+\])*)|\(\*(\w+)\)\((.*)\))",
            " ".join(text.split()),
        )
        if not match:
            raise ValueError(f"rastrum.h: cannot read {text!r}")
        const, base, stars, name, lengths, callback, parameters = match.groups()
        type_ = Type(
            base,
            bool(const),
            len(stars),
            tuple(int(self.number(each)) for each in re.findall(r"\w+", lengths or "")),
            self.parameters(parameters) if callback else None,
        )
        return Member(name or callback, type_, doc)
