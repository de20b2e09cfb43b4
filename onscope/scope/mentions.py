"""The paths and the quoted text that a request mentions."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from onscope.tools.workspace import matches

PATH, QUOTE = "\ue000", "\ue001"  # stand in for a mention, so that its words are not read as verbs
QUOTED = re.compile(
    r"```(?:\w*\n)?(.+?)```|\"([^\"]+)\"|“([^”]+)”|「([^」]+)」|『([^』]+)』|`([^`]+)`"
    r"|(?<![A-Za-z0-9])['‘]([^\n]+?)['’](?![A-Za-z0-9])"
    # "Put this at the bottom: Book a desk" ends in text to write, not in another order.
    r"|(?:(?<=\bthis: )|(?<=\bthis line: )|(?<=\bbottom: )|(?<=\bsay: ))"
    r"([^\n\"“'`]+)\Z",
    re.DOTALL,
)
# After these, the rest is text to write, whatever orders or quotes it has.
A_FILE = r"[\w/.-]+\.\w{2,5}"
DICTATED = re.compile(
    r"\b(?:save|write|put|add|append) (?:this|the following)(?: note| text| line)?"
    rf" (?:as|to|in|into|at) [\w ]*?{A_FILE}(?: for me| please)?"
    r"(?P<gap>:\s+|[?.]?\n+)(?![\s\"“'`「])(?P<text>.*\S)"
    r"|\b(?:add|append) (?:an?|one|another) (?:\w+ )?(?:item|entry|task|note|line|reminder)"
    r" (?:to|at|in) [\w ]*?[\w/-]+\.(?:txt|md)(?P<colon>: )"
    rf"(?![\"“'`「]|the [^\n]* (?:from|in) {A_FILE})"
    r"(?P<item>[^\n]+?)(?=\. (?:then|after that|also|finally)\b|\s*\Z)",
    re.IGNORECASE | re.DOTALL,
)
TOKEN = re.compile(
    r"\w+://\S+|[\w.-]+@[\w.-]+|(?:[\w/*-]*[ァ-ヶー一-龥][\w/*ァ-ヶー一-龥-]*\.[a-z]+)|[\w.~/*-]*[\w/*]",
    re.ASCII,
)
EXTENSIONS = frozenset(
    re.findall(
        r"\w+",
        """txt md rst py js jsx ts tsx json yaml yml toml ini cfg conf env csv tsv log html css
        sh xml sql orig bak tmp old lock png jpg svg pdf docx xlsx zip go rs c h cpp java rb
        dat out""",
    )
)
KINDS = {"python": ["py"], "markdown": ["md"], "javascript": ["js", "jsx"], "text": ["txt"]}
KINDS["image"] = ["png", "jpg", "jpeg", "gif", "svg", "webp"]
FULL_WIDTH = {code + 0xFEE0: code for code in map(ord, "./_-*")} | {
    code + 0xFEE0: code for code in range(128) if chr(code).isalnum()
}
FOLDER_AFTER = re.compile(r" (?:sub)?(?:folder|directory|dir)\b|」?\s?(?:フォルダ|ディレクトリ)")
FOLDER_BEFORE = re.compile(
    r"\b(?:folder|directory) (?:called|named) $|\b(?:in)?to (?:the )?folder $"
)
PLACE_AFTER = re.compile(r"」?\s?(?:内|以下|配下|にある|から|の(?!よう)|で、)| is (?:a mess|full)")
# "The expenses spreadsheet" is expenses.csv, if no other file has that name.
MINE_BEFORE = re.compile(r"\b(?:the|my|our) $", re.IGNORECASE)
DOCUMENT_AFTER = re.compile(r" (?:list|(?:spread)?sheet|csv|doc(?:ument)?|file)\b(?!\.\w)")
SUBFOLDER = re.compile(r"(?<![\w./-])([\w-]+)/[\w-]+(?![\w/-]|\.\w)", re.ASCII)
EACH_BEFORE = re.compile(r"(?:\b(?:each|every)|各) ?$", re.IGNORECASE)
PLACE_BEFORE = re.compile(
    r"\b(?:in|below|under|inside|within|from|into|to|leave|touch|except|through|folder|directory"
    r"|tid(?:y|ying)(?: up)?|clean up|organi[sz]e|sort) $",
    re.I,
)


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    text: str  # as written, without its quotes
    paths: tuple[str, ...] = ()  # what it stands for in the workspace; none for plain text
    is_certain: bool = False  # it names the only file of that name


class Names:
    """What the workspace holds, for telling a path from a word."""

    def __init__(self, files: list[str], root: str = "") -> None:
        self.root = root.rstrip("/") + "/"
        self.files = set(files)
        paths = [PurePosixPath(file) for file in files]
        self.folders = {str(folder) for path in paths for folder in path.parents} - {"."}
        self.extensions = EXTENSIONS | {path.suffix[1:] for path in paths if path.suffix}
        self.basenames = Counter(path.name for path in paths)
        self.families = Counter(re.sub(r"[\W_]*\d.*", "", path.stem) for path in paths)

    def has(self, path: str) -> bool:
        return any(matches(file, path) for file in self.files)

    def resolve(self, token: str, before: str = "", after: str = "") -> tuple[str, ...]:
        """The paths that a word stands for, given the words around it. Mostly none."""
        before += "./" * token.startswith("./")
        token = token.removeprefix(self.root if self.root != "/" else "./").removeprefix("./")
        if "://" in token or "@" in token or not re.search(r"[^\W\d]|\*", token):
            return ()
        path = self._folder(token, before, after) or self._file(token, before)
        if path:
            return (path,)
        plural = r" files?\b" if EACH_BEFORE.search(before) else r" files\b"
        is_a_format = token.removesuffix("s") in ("CSV", "PDF", "JSON") and (
            EACH_BEFORE.search(before)
            or token.endswith("s")
            or re.match(r" ?を(?:すべて|全)", after)
        )
        if re.match(plural + r"|\s?ファイル", after) or is_a_format:
            return self._kind(token.lower().removesuffix("s" * bool(is_a_format)))
        if MINE_BEFORE.search(before) and len(mine := self._called(token.lower(), after)) == 1:
            return tuple(mine)
        if token.lower() in ("readme", "changelog"):
            return tuple(f for f in sorted(self.files) if f.lower().startswith(token.lower()))[:1]
        return ()

    def _called(self, word: str, after: str) -> list[str]:
        if word == "log" and re.match(r"(?: file)?(?:\W*$|[,.?]| (?:and|for|says?)\b)", after):
            return [f for f in self.files if "log" in PurePosixPath(f).name.split(".")]
        files = self.files if DOCUMENT_AFTER.match(after) else []
        return [file for file in files if PurePosixPath(file).stem.lower() == word]

    def _folder(self, token: str, before: str, after: str) -> str:
        name = token.rstrip("/")
        if name == "top-level":
            return ""
        is_called_one = FOLDER_AFTER.match(after) or FOLDER_BEFORE.search(before)
        if token.endswith("/") or (is_called_one and token.lower() not in NOT_NAMES):
            return _only(self.folders, name) + "/"
        is_new_folder = (
            "/" in name
            and name.rpartition("/")[0] in self.folders
            and re.search(r"(?:to|in) $", before)
        )
        if (
            (is_new_folder or before.endswith("./"))
            and "." not in name
            and name not in self.files
            and re.search(r"(?i)\b(?:move|copy|go)\b|[にへ]", before + after)
        ):
            return name + "/"
        is_place = "/" in name or PLACE_BEFORE.search(before) or PLACE_AFTER.match(after)
        return name + "/" if name in self.folders and is_place else ""

    def _file(self, token: str, before: str) -> str:
        namesakes = [file for file in self.files if file.endswith("/" + token)]
        if len(namesakes) > 2 and (token not in self.files or EACH_BEFORE.search(before)):
            return "*/" + token  # "each package.json"
        if token in self.files:
            return "" if re.fullmatch("[a-z]+", token) else token
        if f".{token}" in self.files and token.endswith(("ignore", "rc")):  # "add it to gitignore"
            return f".{token}"
        if "*" in token:
            return token if re.search(r"[./]", token) else ""
        is_a_name = token == ".env" and not any(re.search(r"\w\.env$", f) for f in self.files)
        if token[0] == "." and token[1:] in self.extensions and not is_a_name:
            return "*" + token
        if "." in token and token.rpartition(".")[2] in self.extensions:
            return _only(self.files, token)
        is_in_a_folder = "/" in token and token.partition("/")[0] in self.folders
        is_in_a_folder |= "/" in token and bool(re.search(r"\b(?:create|write) $", before, re.I))
        return token if is_in_a_folder or re.match(r"[~/]|\.\./|\.[a-z]", token) else ""

    def _kind(self, word: str) -> tuple[str, ...]:
        """The files meant by "the log files", "the Python files" or "the invoice files"."""
        if word in KINDS or word in EXTENSIONS - {"old", "out"}:
            globs = tuple(f"*.{extension}" for extension in KINDS.get(word, [word]))
            if found := tuple(g for g in globs if any(f.endswith(g[1:]) for f in self.files)):
                return found
        for folder in (word, word + "s"):
            if folder in self.folders and word not in ("old", "unused", "legacy"):
                return (folder + "/",)
        return (f"*{word}*",) if self.families[word] > 2 else ()


NOT_NAMES = frozenset(
    re.findall(
        r"\w+",
        """the a an this that new each every same current project my in to and called named which
        what top root one its own their parent right correct proper appropriate matching
        relevant""",
    )
)


def find_mentions(text: str, names: Names) -> list[Mention]:
    found = []
    unquoted = QUOTED.sub(lambda quote: quote[0][0] + QUOTE * (len(quote[0]) - 1), text)
    if told := DICTATED.search(unquoted):
        gap, words = ("gap", "text") if told["text"] else ("colon", "item")
        found.append(Mention(told.start(gap), told.end(), text[slice(*told.span(words))]))
    for match in QUOTED.finditer(masked(text, found) if found else text):
        inner = match[match.lastindex or 0]
        whole = (
            inner in names.files
            or inner in names.basenames
            or TOKEN.fullmatch(inner)
            or not inner.isascii()
        )
        paths = names.resolve(inner, text[: match.start()], text[match.end() :]) if whole else ()
        found.append(Mention(match.start(), match.end(), inner, paths))
    for path in sorted(names.files, key=len, reverse=True):  # names that no pattern would find
        for name in (path, PurePosixPath(path).name) if not TOKEN.fullmatch(path) else ():
            if not TOKEN.fullmatch(name) and (at := masked(text, found).find(name)) >= 0:
                found.append(Mention(at, at + len(name), name, (path,)))
    for folder in sorted((f for f in names.folders if not f.isascii()), key=len, reverse=True):
        at = masked(text, found).find(folder)
        if at >= 0 and not TOKEN.match(text, at):  # a path that starts with it is found below
            end = at + len(folder) + text.startswith("/", at + len(folder))
            if (
                text[end - 1] == "/"
                or PLACE_AFTER.match(text, end)
                or FOLDER_AFTER.match(text, end)
            ):
                found.append(Mention(at, end, folder, (folder + "/",)))
    found += _new_folders(masked(text, found), names)
    rest = masked(text, found)
    for match in TOKEN.finditer(rest):
        if paths := names.resolve(match[0], rest[: match.start()][-40:], rest[match.end() :][:40]):
            is_certain = names.basenames[match[0]] == 1 and match[0] in names.files
            kind = (
                match[0].isalpha()
                and paths[0] in names.files
                and DOCUMENT_AFTER.match(rest, match.end())
            )
            end = kind.end() if kind else match.end()
            found.append(Mention(match.start(), end, match[0], paths, is_certain))
    return sorted(found, key=lambda mention: mention.start)


def _new_folders(text: str, names: Names) -> list[Mention]:
    """One word with a slash may be "and/or". Several under one parent are folders."""
    found = [match for match in SUBFOLDER.finditer(text) if match[0] not in names.files]
    parents = Counter(path.partition("/")[0] for path in {match[0] for match in found})
    is_a_move = re.search(r"(?i)\b(?:move|sort|file)\b|移[動し]|振り分", text)
    return [
        Mention(*match.span(), match[0], (match[0] + "/",))
        for match in found
        if is_a_move and parents[match[1]] > 1 and not match[1].isdigit()
    ]


def masked(text: str, mentions: list[Mention]) -> str:
    """The text with each mention blanked out. Its length stays, so positions still hold."""
    letters = list(text.translate(FULL_WIDTH))
    for mention in mentions:
        mark = PATH if mention.paths else QUOTE
        letters[mention.start : mention.end] = mark * (mention.end - mention.start)
    return "".join(letters)


def _only(known: set[str], name: str) -> str:
    """A bare name stands for the one path that ends in it."""
    fits = [path for path in known if path.endswith("/" + name)]
    return fits[0] if name not in known and len(fits) == 1 else name
