"""Small help with writing source."""

from collections.abc import Iterable


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}".rstrip() for line in lines]


def commented(mark: str, doc: str) -> list[str]:
    return [f"{mark} {line}".rstrip() for line in doc.splitlines()]


def joined(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
