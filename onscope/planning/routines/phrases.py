"""Wordings that several routines look for. Those that only one needs are at the top of its file."""

import re

from onscope.scope.vocabulary import any_of


def either(*alternatives: str) -> re.Pattern[str]:
    """In any case. Unlike `any_of`, it also matches inside a word."""
    return re.compile("|".join(alternatives), re.IGNORECASE)


def captured(match: re.Match[str]) -> str:
    """The group of whichever alternative matched."""
    return match[match.lastindex or 0]


REMOVES = any_of(
    r"delete|remove|drop|strip|erase|get rid|clear|purge|prune|trash|discard|bin|rm|wipe|toss|throw"
    r"|weed|cut|no longer has|(?:take|filter)\b(?:[^.]|\.\w)* (?:out|off)|empty(?= it| the| \W)",
    "削除|から外[しす]|消[しす去]|除去|取り除|捨て|ゴミ箱|ごみ箱|処分",
)
MOVES = any_of(
    "move|shift|transfer|relocate|archive|file (?:them|the|each)", "移[動しす]|退避|振り分"
)
COPIES = any_of(
    "copy|copies|duplicate(?= the| each| every)|back(?:ed)? ?up", "コピー|複製|バックアップ"
)
RENAMES = any_of(
    r"rename\w*|(?:file ?)?names?(?! tell)|named|prefix|suffix|extension",
    "名前|ファイル名|リネーム|改名|拡張子",
)
JOINS = any_of(
    r"merge|join|stack|after it|concat\w*|combine|stitch|assemble|consolidate|append|together"
    r"|followed by|in (?:that |the )?order|one (?:\w+ )?(?:file|csv)",
    "結合|連結|つな[げぎ]|まとめ|マージ|統合|順に",
)
SORTS = any_of(
    r"(?:re-?)?sort(?:ed)?|alphabeti\w+|a(?:-| to )z|z(?:-| to )a|(?:a|de)scending|order(?:ed)? by"
    r"|chronological\w*|(?:re)?order (?:the|them|it)|rank(?:ed)?|reorder|in order of"
    r"|\w+est (?:\w+ )?(?:first|to \w+est)",
    "並べ|並び替|ソート|[昇降]順|(?:アルファベット|五十音|い|日付|名前)順",
)
FINDS_REPEATS = any_of(
    r"duplicate[sd]?|dupes?|repeat\w+|twice|more than once", "重複(?:し|行?[はが])|ダブ"
)

OF_LINES = any_of(
    r"(?<!one )(?<!per )(?<!a )(?<!first )(?<!its own )"
    r"(?:lines?|rows?|entries|comments?)(?! each| per| 1| count)",
    "(?<![実移発銀旅1１一])行(?![数目])|コメント",
)
SECTION = any_of("sections?|chapter|part|heading", "節|章|セクション|見出し")
COLUMN = any_of("columns?|fields?|keys?|property", "列|カラム|フィールド")

LOWER_CASE = either("lower[- ]?case", "小文字")
BACKUP_SUFFIX = re.compile(r"\.(?:bak|orig|backup|old)\b")
LINK_FORM = re.compile(r"\[[^\]\n]{1,30}\]\([^)\n]{1,30}\)")  # [title](file)
BARE_SLOT = re.compile(r"(?<=/)(?:YEAR|MONTH|NAME|西暦|年|名前)(?=[/.])")  # bills/YEAR/
SLOT = re.compile(r"[<{]([\w -]{1,30})[>}]")
HEADER = re.compile(r"\b[A-Za-z_]+(?:,[A-Za-z_]+)+\b", re.ASCII)  # name,email
