"""Checks the code in the manual. A block is a quotation of a program that the tests build and run,
or else C statements that compile among the variables of surroundings.h.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUFFIXES = {
    "c": ".c",
    "cpp": ".cpp",
    "python": ".py",
    "csharp": ".cs",
    "lua": ".lua",
    "cmake": ".txt",
}
COMPILE = "cc -std=c99 -Wall -Wextra -Werror -pedantic -Wno-unused -fsyntax-only -Iinclude -x c -"


def unindented(code: str) -> str:
    return "\n".join(line.strip() for line in code.strip().splitlines())


def is_quotation(code: str, language: str) -> bool:
    pattern = f"*{SUFFIXES[language]}"
    programs = [*(ROOT / "examples").rglob(pattern), *(ROOT / "tests/install").rglob(pattern)]
    return any(unindented(code) in unindented(path.read_text("utf-8")) for path in programs)


def compiles(code: str, page: Path, line: int) -> bool:
    source = '#include "tests/manual/surroundings.h"\nvoid block(void) {\n'
    source += f'#line {line} "{page}"\n{code}}}\n'
    return subprocess.run(COMPILE.split(), input=source.encode(), cwd=ROOT).returncode == 0


def main() -> None:
    count = 0
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        text = page.read_text("utf-8")
        for block in re.finditer(r"^```(\w*)\n(.*?)^```", text, re.M | re.S):
            (language, code), line = block.groups(), text.count("\n", 0, block.start(2)) + 1
            if language not in SUFFIXES:
                sys.exit(
                    f"{page}:{line}: fence only code in {', '.join(SUFFIXES)}; indent the rest"
                )
            if not is_quotation(code, language) and not (
                language == "c" and compiles(code, page, line)
            ):
                sys.exit(f"{page}:{line}: this code is in no example, and does not compile alone")
            count += 1
    print(f"{count} blocks are sound")
    sys.exit(count == 0)


main()
