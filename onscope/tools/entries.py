"""Lines that give a name a value, as settings files and constants in code do."""

import re
from dataclasses import dataclass

SECTION = re.compile(r"\s*\[+([\w. -]+)\]+\s*$")
ENTRY = re.compile(
    r"""(?:^[ \t]*(?:(?:export|const|let|var|-)[ ]+)*|(?<=[{,])[ ]*(?="))
        (?P<quote>["']?)(?P<key>[^\W\d][\w.-]*(?:[ ][\w.-]+){0,3})(?P=quote)
        (?::[ ]*[\w\[\]|]+(?=[ ]=[ ]))?      # a type annotation
        [ \t]*(?:=(?!=)|:(?!//)|：)[ \t]*
        (?P<value>\{(?=[ ]*")|
            "(?:[^"\\]|\\.)*"|'[^']*'|.*?(?=,[ ]*"[\w-]+":|[,;]?\s*(?:\s\#.*|\s//.*)?$))""",
    re.VERBOSE,
)
MAX_LINE = 2000


@dataclass(frozen=True)
class Entry:
    key: str  # with its section or parents, as in server.port
    value: str  # without its quotes
    quote: str
    span: tuple[int, int]  # of the value in the text, quotes included

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]


def entries(text: str) -> list[Entry]:
    found = []
    section, offset = "", 0
    parents: list[tuple[int, str]] = []  # (indent, key) of the blocks that the line is in
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip())
        if line.strip():
            parents = [parent for parent in parents if parent[0] < indent]
        if heading := SECTION.match(line):
            section = heading[1]
        for match in ENTRY.finditer(line) if len(line) < MAX_LINE else ():
            raw = match["value"]
            if raw in ("{", "[") or (not raw and line.rstrip().endswith(":")):
                parents.append((indent, match["key"]))
                continue
            if "{" in line[: match.start()] and raw[-1:] == "}":
                raw = raw.rstrip("} ")
            key = ".".join(filter(None, [section, *(name for _, name in parents), match["key"]]))
            quote = raw[0] if len(raw) > 1 and raw[0] == raw[-1] and raw[0] in "\"'" else ""
            start = offset + match.start("value")
            found.append(Entry(key, raw[1:-1] if quote else raw, quote, (start, start + len(raw))))
            closed = re.match(r"[ }]*", line[match.start("value") + len(raw) :])
            for _ in range(closed[0].count("}") if closed else 0):  # an object ends on this line
                parents = parents[:-1] if parents and parents[-1][0] == indent else parents
        offset += len(line) + 1
    return found
