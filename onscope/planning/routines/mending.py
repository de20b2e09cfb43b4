"""A JSON file that does not parse, mended at the place that the parser points to."""

import json
import re

from onscope.planning.routines.request import Edits, Request
from onscope.scope.vocabulary import any_of
from onscope.tools.records.sheet import Sheet

MENDS = any_of(r"fix|repair|correct|valid|pars\w+|syntax", "直し|修正|構文")
MOST_FAULTS = 20


def broken_json(request: Request, sheet: Sheet) -> Edits:
    text = mended = sheet.text_with(sheet.records).rstrip("\n")
    if not request.files[0].endswith(".json") or not request.says(MENDS):
        return []
    for _ in range(MOST_FAULTS):
        try:
            json.loads(mended)
            return [(text, mended)] if mended != text else []
        except json.JSONDecodeError as error:
            mended = _mended(mended[: error.pos], mended[error.pos :], error.msg)
        except RecursionError:
            break
    return []


def _mended(before: str, after: str, message: str) -> str:
    """Only punctuation changes, so no value can."""
    body = before.rstrip()
    if after[:1] == "," and after[1:].lstrip()[:1] in ("}", "]"):
        return before + after[1:]
    if body.endswith(",") and after[:1] in ("}", "]"):
        return body[:-1] + before[len(body) :] + after
    if "',' delimiter" in message and "\n" in before[len(body) :] and after:
        return f"{body},{before[len(body) :]}{after}"
    if word := re.match(r"'([^'\"\n]*)'|([A-Za-z_]\w*)(?=\s*:)", after):
        return f'{before}"{word[word.lastindex or 0]}"{after[word.end() :]}'
    return before + re.sub(r"^(?:True|False)\b", lambda flag: flag[0].lower(), after)
