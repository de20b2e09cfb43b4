"""Whether a result says that the call failed. Many tools return their errors and raise nothing."""

import json
import re
from contextlib import suppress

LONGEST_ERROR = 400  # characters; a longer text is taken for data
OPENS_AS_AN_ERROR = re.compile(
    r"\W*(?:(?:error|failed|failure|エラー|失敗)(?: \d+)? ?[:\uff1a!-]"
    r"|failed to |(?-i:ERR(?:OR)?)\b)",
    re.IGNORECASE,
)
SAYS_UNKNOWN = re.compile(
    r"^\W*(?:sorry\W+)?(?:(?:unknown|invalid|unrecogni[sz]ed) (?-i:[a-z]+|ID)|no such"
    r"|there is no \w+ #?\S*\d"
    r"|no (?:\w+ ){1,2}(?:with|named|called|matches|matching|has that|by that|#?\S*\d\S*\W*$))\b"
    r"|^[^.\n]{0,60}\b(?:not[ _]found|does(?: not|n't) exist|is unknown)\b"
    r"|^[^。\n]{0,40}(?:見つかりません|存在しません)",
    re.IGNORECASE,
)
REFUSES = re.compile(
    r"^\W*(?:sorry|can(?:not|'t)|could(?: not|n't)|unable|refused|denied|rejected|not allowed"
    r"|not enough|insufficient)\b|^[^。\n]{0,40}(?:できません|失敗しました)",
    re.IGNORECASE,
)
WAS_REFUSED = re.compile(
    r"[^.\n]{0,80}\b(?:can(?:not|'t) be \w+|could not be \w+|denied"
    r"|not (?:allowed|permitted))\b",
    re.I,
)
# For such a tool, "no" is an answer.
ASKS = re.compile(r"^(?:is|has|can|check|get|list|find|read|show)(?![a-z])|status|exists|available")
GIVES_ERRORS = re.compile(r"(?<![a-z])(?:errors?|logs?|failures?|messages?|alerts?)(?![a-z])", re.I)


def reports_failure(result: str, tool_name: str, read_only: bool = False) -> bool:
    """For `last_error` or `read_log`, an error is the very thing that was asked for."""
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(result), dict):
            is_bare_error = fields.get("error") and not GIVES_ERRORS.search(tool_name)
            is_denied = fields.get("ok") is False or fields.get("success") is False
            return bool(is_denied or is_bare_error or fields.get("status") == "error")
    if len(result) > LONGEST_ERROR:
        return False
    if result == "false" or (WAS_REFUSED.match(result) and "\n" not in result.strip()):
        return not (ASKS.search(tool_name) or (read_only and result == "false"))
    if OPENS_AS_AN_ERROR.match(result) or REFUSES.match(result):
        return names_the_unknown(result) or not GIVES_ERRORS.search(tool_name)
    return bool(SAYS_UNKNOWN.match(result))


def names_the_unknown(error: str) -> bool:
    """Whether a failure is for want of such a thing, so that another value may do better."""
    return bool(
        SAYS_UNKNOWN.match(error)
        or re.search(r"not[ _]found|no such|unknown|invalid|there is no|KeyError", error, re.I)
    )
