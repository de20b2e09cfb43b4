"""Makes a follow-up into a whole request: "now change it to 81" is about the last thing named."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from onscope.scope.mentions import Names, find_mentions
from onscope.scope.request import read_request
from onscope.state import Want
from onscope.talk.pastes import narrow
from onscope.tools.workspace import is_pattern
from onscope.words import is_japanese, overlap, terms, whole

LEAD_IN = (
    r"(?:(?:no|nope|actually|sorry|oops|wait|now|ok|okay|thanks|great|good|and|then|please|can you"
    r"|could you|let's|scratch that|on second thought|hmm)\b[,.!]? *"
    r"|(?:やっぱり|やはり|いや|じゃあ|では|今度は|ごめん|すみません|それを|それは)[、。 ]?)*"
)
VALUE = r"""(?P<value>"[^"]+"|'[^']+'|「[^」]+」|[\w./:-]*\w)"""
TAIL = r"(?:,? (?:instead|please|now|then|not \S+?))*[.!?。]?"
NEW_VALUE = [
    re.compile(LEAD_IN + pattern + TAIL, re.IGNORECASE)
    for pattern in (
        rf"(?:(?:change|set|bump|raise|lower|increase|reduce|update|switch|put) (?:it|that|this)"
        rf"(?: back| up| down)? to|(?:make (?:it|that)|it should) (?:say|contain|read)"
        rf"|(?:call|name) it|i meant) {VALUE}",
        rf"(?:make (?:it|that)|it should be|use) (?=[\d\"']|true|false|\S+\.\w){VALUE}",
        rf"(?<=[,、] )(?=\d){VALUE}",
        r"""(?=[!-~「])(?P<value>「[^」]+」|[!-~]+) ?(?:に(?:して"""
        r"""|変えて|変更して|戻して)|で(?:お願いします)?)"""
        r"(?:ください)?",
    )
]
GO_AHEAD = re.compile(
    rf"(?:yes,? )?{LEAD_IN}(?:go ahead(?: and do it)?|do "
    r"(?:it|that)|proceed|それで(?:お願いします|進めて)"
    rf"|やって|進めて|お願いします)(?:ください)?{TAIL}",
    re.IGNORECASE,
)
THE_FILE = re.compile(
    r"\b(?:that|the same|this|the) file\b|(?:その|この|同じ)ファイル", re.IGNORECASE
)
IT = re.compile(r"\bit\b(?!')|それ(?=[をに])", re.IGNORECASE)
WHAT_ABOUT = re.compile(
    r"(?:and |what about |how about )+(.{1,40}?)\?|(?:じゃあ|では)?(.{1,20})は\?", re.I
)


@dataclass(frozen=True)
class Earlier:
    """The request that a follow-up builds on."""

    text: str
    want: Want

    @property
    def file(self) -> str:
        paths = [self.want.destination, *self.want.targets, *self.want.sources]
        files = [path for path in paths if path and not is_pattern(path)]
        return files[0] if files and len(self.want.targets) < 2 else ""

    @property
    def subject(self) -> str:
        """The thing in the file, if the request was not about the file as a whole."""
        is_part = self.want.action in ("look", "edit", "cut")
        return self.want.subject or " ".join(self.want.topic if is_part else [])


def completed(
    text: str, earlier: Earlier, names: Names, text_of: Callable[[str], str], has_run: bool
) -> str:
    """`has_run` is false when the earlier turns came from a file, and were never carried out."""
    bare, file, subject = narrow(text).strip(), earlier.file, earlier.subject
    if GO_AHEAD.fullmatch(bare):
        return earlier.text if earlier.want.changes_files and not has_run else text
    if match := next(filter(None, (pattern.fullmatch(bare) for pattern in NEW_VALUE)), None):
        return _with_value(match["value"], earlier, names, is_japanese(text)) or text
    if not file:
        return text
    if THE_FILE.search(text) and not _paths(text, names):
        return THE_FILE.sub(lambda _: file, text)
    want = read_request(text, names)[0].wants[0]
    if want.sources or want.targets:
        return text
    is_in_file = overlap(text_of(file), terms(want.subject or want.old or " ".join(want.topic))) > 0
    if (asked := WHAT_ABOUT.fullmatch(bare)) and is_in_file:
        return f"What is {asked[1]} in {file}?" if asked[1] else f"{file} の{asked[2]}は何ですか?"
    looks_inside = re.search(
        r"(?i)\b(?:read|show|open|print|summari[sz]e|in) (?:me )?it\b|見せ|読んで", text
    )
    if IT.search(text) and (want.action not in ("look", "unclear") or looks_inside):
        is_whole = not subject or looks_inside or re.search(r"\b(?:to|in|from) it\b|それに", text)
        part = f"{file} の{subject}" if is_japanese(text) else f"the {subject} line in {file}"
        return IT.sub(lambda _: file if is_whole else part, text, count=1)
    if want.action == "add" or (want.action in ("edit", "cut") and is_in_file):
        if is_japanese(text):
            return (
                f"{file} {'に' if want.action == 'add' else 'の'}{re.sub('^' + LEAD_IN, '', text)}"
            )
        link = "to" if want.action == "add" else "in"
        return f"{re.sub(r'(?: too| as well)?[.!?]*$', '', text, count=1)} {link} {file}"
    return text


def _with_value(value: str, earlier: Earlier, names: Names, japanese: bool) -> str:
    want, file, subject = earlier.want, earlier.file, earlier.subject
    inner = value.strip("\"'「」")
    if want.action == "create" and file:
        exists = file in names.files
        if _paths(inner, names):
            return f"Rename {file} to {inner}" if exists else earlier.text.replace(file, inner)
        if japanese:
            return f"{file} に「{inner}」と{'上書きして' if exists else '書いて'}"
        return (
            f'Overwrite {file} with "{inner}"' if exists else f'Create {file} containing "{inner}"'
        )
    if want.action == "edit" and want.subject and len(want.values) == 1 and not want.old:
        *before, after = whole(want.values[0]).split(earlier.text)
        return want.values[0].join(before) + inner + after if before else ""
    if not subject or want.action not in ("look", "edit"):
        return ""
    if japanese:
        return f"{file + ' の' if file else ''}{subject}を{value}に変更して"
    return f"Set {subject} to {value}{' in ' + file if file else ''}"


def _paths(text: str, names: Names) -> list[str]:
    return [path for mention in find_mentions(text, names) for path in mention.paths]
