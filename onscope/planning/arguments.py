"""The values that fit each argument of a tool, given the request, the ledger and the disk.

Several values become an enum. One value is settled, and a call that is all settled needs no model.
None at all means that the tool cannot help here, and it is not offered.
"""

import re
import shlex
import shutil
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from onscope.evidence import steps
from onscope.evidence.leads import TEST_FILE
from onscope.evidence.recall import best_keys, topic_terms
from onscope.planning import on_request
from onscope.planning.scene import Scene, edits_text
from onscope.state import Want
from onscope.tools.entries import entries
from onscope.tools.excerpt import line_scores
from onscope.tools.reading import PAGE_CHARS
from onscope.tools.tool import Tool
from onscope.words import contains, is_japanese, terms

MOST_CHOICES = 60
IDENTIFIER = re.compile(
    r"(?<![\w/.])(?:\w+_\w+|[A-Za-z][a-z]+[A-Z]\w*|[A-Z]{4,}|\w+(?=\(\)))(?![\w/]|\.\w)", re.ASCII
)
AT_START = re.compile(
    r"\b(?:prepend|top|beginning|start|first line|header)\b|先頭|冒頭|最初の行", re.I
)
NEXT_TO_A_LINE = re.compile(
    r"\b(?:after|before|below|above|under|between|section)\b|の[前後下上]に", re.I
)
SEARCH_FRAME = re.compile(
    r"defin\w+|declared|function|class|method|variable|constant|located|implemented|set|uses?|used"
    r"|mentions?|configured|setting|定義|関数|クラス|場所|使|設定|番号"
)

Choices = list[Any] | None  # None: anything may be given


def choices_for(tool: Tool, scene: Scene) -> dict[str, list[Any]] | None:
    """By parameter. None when some parameter has no value that fits."""
    step = steps.current(scene.state)
    properties = tool.parameters.get("properties", {})
    given = step.args if tool.name == step.tool or not tool.read_only else {}
    if edits_text(tool) or (tool.read_only and steps.in_step(scene.state)):
        given = {}  # what has been read since the plan was made knows better
    found = {name: [value] for name, value in given.items() if name in properties}
    for name in (name for name in properties if name not in found):
        values = ROLES.get(tool.role(name), lambda *_: None)(tool, scene)
        if values == []:
            return None
        if values and len(values) <= MOST_CHOICES:
            found[name] = values
    if scene.item and not tool.does and tool.name == step.tool and tool.required:
        is_plain = not scene.item.startswith(("{", "["))  # a record needs the model to pick from it
        found |= {tool.required[0]: [scene.item]} if is_plain else {}
    return found


def search_terms(want: Want) -> str:
    exact = (
        [want.old]
        if want.old
        else []
        if want.changes_files and want.verbatim and want.subject
        else want.values
    )
    names = [name for name in IDENTIFIER.findall(want.clause) if name not in want.values]
    topic = [word for word in want.topic if not SEARCH_FRAME.fullmatch(word)] or want.topic
    if is_japanese(" ".join(topic)):
        topic = [term for term in terms(" ".join(topic)) if term.isascii()] or topic
    return next(iter([*exact, *names]), " ".join(topic))


def _file(tool: Tool, scene: Scene) -> Choices:
    if edits_text(tool):
        return scene.files_in_hand
    if not tool.read_only:
        return [scene.item] if scene.item else steps.listed(scene.state, scene.step.want) or None
    seen = steps.paths_seen(steps.in_step(scene.state))
    unread = [path for path in scene.files if path not in seen]
    # A long file may have to be read again, from a line.
    return None if len(scene.text) > PAGE_CHARS else unread


def _files(_: Tool, scene: Scene) -> Choices:
    step = steps.current(scene.state)
    found = steps.remaining(scene.state) if scene.item else steps.listed(scene.state, step.want)
    return [found] if found else None


def _destination(tool: Tool, scene: Scene) -> Choices:
    to, source = scene.want.destination, PurePosixPath(scene.own_file)
    if not to:
        return None
    renames = re.search(r"\brename|\bname\b|名前|リネーム|改名", scene.want.clause, re.IGNORECASE)
    if renames and "/" not in to and str(source.parent) != ".":
        return [str(source.parent / to)]  # a new name, not a new place
    if scene.item and not to.endswith("/"):
        return [str(source.with_suffix(to[1:]))] if to.startswith("*.") else [to + "/"]
    return [to]


def _term(_: Tool, scene: Scene) -> Choices:
    searched = any(
        entry.items is not None
        for entry in scene.state.entries_for(steps.current(scene.state).want)
    )
    return (
        None
        if searched or scene.retrying
        else [search_terms(scene.want)]
        if search_terms(scene.want)
        else None
    )


def _key(_: Tool, scene: Scene) -> Choices:
    want = scene.want
    subject = want.subject or (scene.carried and " ".join(want.topic)) or ""
    found = entries(scene.text)
    if want.old and want.old != want.subject:
        found = [entry for entry in found if entry.value == want.old]
    exact = [entry.key for entry in found if entry.key == subject]
    keys = exact or best_keys([entry.key for entry in found], set(terms(subject)))
    # "The retry limit" is not `rate_limit`: every word of a key has to be asked for, or the reverse.
    wanted = set(terms(subject)) - {"valu", "set"}
    return [
        key
        for key in keys
        if set(terms(key.rpartition(".")[2])) <= wanted or wanted <= set(terms(key))
    ]


def _value(_: Tool, scene: Scene) -> Choices:
    if scene.want.verbatim:
        return scene.want.values
    return [scene.carried.value] if scene.carried else None


def _old(_: Tool, scene: Scene) -> Choices:
    want = scene.want
    is_key = want.subject and any(entry.name == want.old for entry in entries(scene.text))
    return [want.old] if want.old and contains(scene.text, want.old) and not is_key else []


def _line(_: Tool, scene: Scene) -> Choices:
    want = scene.want
    if want.old:
        is_line = re.search(r"\blines?\b|行", want.clause) or want.old in map(
            str.strip, scene.text.split("\n")
        )
        return [want.old] if is_line and contains(scene.text, want.old) else []
    if re.search(r"\b(?:function|class|method|section|block|word)s?\b|関数", want.clause):
        return []
    wanted = topic_terms(want) - {"set", "entri", "key", "option", "mention"}
    lines = {line.strip() for line in scene.text.split("\n")}
    return sorted(line for line in lines if wanted and wanted <= set(terms(line)))


def _passage(_: Tool, scene: Scene) -> Choices:
    """Small models cannot copy a line exactly, so on the first try they pick one."""
    lines = [line.strip() for line in scene.text.split("\n")]
    unique = (
        [line for line in lines if line and len(line) < 300 and lines.count(line) == 1]
        if len(lines) < 3000
        else []
    )
    if scene.state.progress.alarms or not unique:
        return None if scene.files_in_hand else []
    if scene.want.old:
        return [line for line in unique if scene.want.old in line] or None
    scores = line_scores(unique, topic_terms(scene.want))
    if len(unique) <= MOST_CHOICES:
        return unique
    best = sorted(scores, key=lambda index: -scores[index])[:8]
    return [
        line for at, line in enumerate(unique) if any(0 <= at - hit < 6 for hit in best)
    ] or None


def _content(tool: Tool, scene: Scene) -> Choices:
    want, value = scene.want, scene.carried
    path = next(iter(scene.files_in_hand), scene.own_file)
    adds = "add" in tool.does
    if adds and (NEXT_TO_A_LINE.search(want.clause) or path.endswith(".json")):
        return []
    if adds and want.action == "edit" and not value:
        return []
    if want.verbatim:
        return want.values
    if not want.topic and not want.values and not want.sources and not value and not adds:
        return [""]
    if want.topic == ["empty"]:
        return [""]
    if value and adds and value.line and entries(scene.text):
        return [value.line]
    is_plain_text = PurePosixPath(path).suffix in ("", ".txt", ".md", ".log", ".out")
    return [value.value] if value and is_plain_text and not scene.retrying else None


def _command(_: Tool, scene: Scene) -> Choices:
    want = scene.want
    if want.values and (want.action == "run" or shutil.which(want.values[0].split()[0])):
        return want.values[:1]
    spelled = re.search(
        r"\b(?:run|execute) (.+?)(?:,| and | then |\.?$)", want.clause, re.IGNORECASE
    )
    if spelled and shutil.which(spelled[1].split()[0]) and not spelled[1].startswith("test"):
        return [spelled[1]]
    about_tests = want.must_pass or {"test", "tests", "テスト"} & set(want.topic)
    return _test_command(scene.files) if about_tests and not scene.retrying else None


def _test_command(files: list[str]) -> Choices:
    tests = [path for path in files if TEST_FILE.search(path) and path.endswith(".py")]
    if tests:
        python = "python" if shutil.which("python") else "python3"
        folder = PurePosixPath(tests[0]).parent
        unittest = f"{python} -m unittest" + f" discover -s {shlex.quote(str(folder))}" * (
            str(folder) != "."
        )
        return [f"{python} -m pytest -q --tb=short" if shutil.which("pytest") else unittest]
    known = {"package.json": "npm test", "Cargo.toml": "cargo test", "go.mod": "go test ./..."}
    return [command for file, command in known.items() if file in files][:1] or None


ROLES: dict[str, Callable[[Tool, Scene], Choices]] = {
    **on_request.ROLES,
    "file": _file,
    "files": _files,
    "destination": _destination,
    "term": _term,
    "key": _key,
    "value": _value,
    "old": _old,
    "new": _value,
    "line": _line,
    "passage": _passage,
    "content": _content,
    "command": _command,
    "place": lambda _, scene: ["start"] if AT_START.search(scene.want.clause) else None,
}
