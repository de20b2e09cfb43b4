"""An index, a table or a list of names, with a line for each file."""

import re
from pathlib import PurePosixPath

from onscope.planning.routines import jobs
from onscope.planning.routines.phrases import HEADER, LINK_FORM, either
from onscope.planning.routines.reading import Reading
from onscope.planning.routines.reading.selection import read_files
from onscope.planning.routines.request import Request
from onscope.scope.vocabulary import any_of
from onscope.state import Want

LISTS = any_of(
    r"list\w*|index|names?|table|summary|report|contents|per|each", "一覧|目次|リスト|名"
)
FILES, INDEX, COMMENTS = any_of("files"), any_of("index"), any_of("comments?", "コメント")
GIVES_NAMES = any_of("rename|change (?:its|the) name", "名前?を?変|名前を[^。]*に変|リネーム|改名")
LINKS = any_of("(?:markdown )?links?(?: text)?", "リンク")
FIRST_LINE = any_of("titles?|headings?|h1|first lines?", "タイトル|見出し|題名|1行目")
BY_PATH = any_of("paths?", "パス")
WITH_THE_NAME = either(r"file ?names?|\bfile\b[,:]|paths?\b", "ファイル名")
OWN_FIELDS = {"file": "@name", "filename": "@name"} | {
    name: f"@{name}" for name in ("path", "title", "lines", "words", "size")
}
# The words of an example line, and those of them that stand for the title or for the file.
AN_EXAMPLE = either("title|file|name", "ファイル名")
EXAMPLE_WORD = re.compile(
    r"[<{][\w ]+[>}]|first heading|file name|[A-Za-z][\w.]*|ファイル名|タイトル|(?:最初の)?見出し"
)
TITLE_WORD = either("^title|heading", "見出し|タイトル")
FILE_WORD = either("^(?:file|name|path)", "ファイル名")


def list_of_files(request: Request) -> Want | None:
    examples = _examples(request)
    targets = [path for path in request.new_files if not any(path in each for each in examples)]
    if len(targets) != 1 or request.files or not request.writes_to(to := targets[0]):
        return None
    if request.says(COMMENTS) or request.says(GIVES_NAMES):
        return None
    if not request.has_only_verbs("tell", "add", "set", "should"):
        return None
    is_of_its_folder = "/" in to and (examples or request.says(INDEX))
    paths = request.patterns or ([f"{PurePosixPath(to).parent}/"] if is_of_its_folder else [])
    if not paths or not all(map(request.names.has, paths)):
        return None
    header = HEADER.findall(request.text)[:1]
    reading = read_files(request, paths, ignoring=examples + header)
    reading.orders.take(LINKS)
    query = reading.query
    if not query.figure:
        query.labels = header[0].split(",") if header else []
        query.template = _template(examples[0], reading, to) if examples else ""
        query.fields = [] if query.template else _columns(reading)
    is_laid_out = bool(query.template) if examples else all(query.fields)
    if not (is_laid_out and _is_a_list(reading) and reading.is_whole):
        return None
    return request.want("create", [to], [jobs.save(query, to)])


def _examples(request: Request) -> list[str]:
    """Of what a line is to look like."""
    given = list(filter(AN_EXAMPLE.search, request.quotes)) or request.shapes
    is_of_links = (request.says(LINKS) and request.says(FIRST_LINE)) or request.has(LINK_FORM)
    return given or (["- [title](file)"] if is_of_links else [])


def _is_a_list(reading: Reading) -> bool:
    query, request = reading.query, reading.request
    if query.figure:
        return bool(query.per or query.where or (query.unique and not query.first))
    has_a_layout = bool(request.says(LISTS) or query.labels or query.template)
    return not query.first and (has_a_layout or (reading.selects and request.says(FILES)))


def _columns(reading: Reading) -> list[str]:
    request, fields = reading.request, reading.fields
    if labels := reading.query.labels:
        return [next(iter(fields.named_in(x)), OWN_FIELDS.get(x.lower(), "")) for x in labels]
    name = "@path" if request.has(BY_PATH) else "@name"
    named = fields.named_in(
        request.without_paths, reading.named_fields() + reading.fields_named_aside()
    )
    if not named:
        return [name, "@title"] if request.says(FIRST_LINE) else [name]
    return [name, *named] if request.has(WITH_THE_NAME) else list(named)


def _template(example: str, reading: Reading, to: str) -> str:
    """`- [Title](file.md)` gives `- [{@title}]({@name})`."""
    folders = {PurePosixPath(record.path).parent for record in reading.sheet.records}
    needs_paths = "](" in example and folders - {PurePosixPath(to).parent}

    def slot(match: re.Match[str]) -> str:
        word = match[0].strip("<>{}")
        if named := list(reading.fields.named_in("title" if TITLE_WORD.search(word) else word)):
            return f"{{{named[0]}}}"
        if TITLE_WORD.search(word):
            return "{@title}"
        if FILE_WORD.search(word):
            return "{@path}" if needs_paths else "{@name}"
        return match[0]

    template = EXAMPLE_WORD.sub(slot, example)
    return template if "{" in template else ""
