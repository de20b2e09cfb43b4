"""Words that no reader took. A routine that passed over one of them might do another job."""

import re

from onscope.scope.mentions import QUOTED
from onscope.scope.vocabulary import A_NEW_PLACE, FRAME, TEXT_FRAME
from onscope.words import is_japanese, overlap, terms, words

# Phrases about the layout of the result. They have numbers and negations, but narrow nothing.
LAYOUT = re.compile(
    r"\b(?:one|1|a|each)(?: \w+){0,2} (?:per|to a|on (?:a|each|its own)) (?:line|row)"
    r"|\bone (?:line|row|object|file|header)\b|\b(?:line 1|h1|(?:first|top) heading|top[- ]level"
    r"|(?:its|their|each|the) first line(?! of)|(?:at|in) the top(?: level| folder)?|last line of"
    r"|all \d+|word for word|first (?:of each|occurrences?|one)|the \d+ (?:files|\w+s(?= in))"
    r"|nothing else(?! \w+s\b)|no others?|in that order"
    r"|with (?:the|its|a|one) (?:same |single )?head\w+"
    r"|after that|at any depth|that (?:folder|file|column|section|line)|where (?:it is|they are)"
    r"|in place(?! of)|lower[- ]?case(?: only)?|with no subfolders"
    r"|on the same line|so that|no longer has|no extra \w+(?: or \w+)?"
    r"|going by|for me|in total"
    r"|(?:for )?(?:that|its|their|the) (?:year|month)(?! of| \d))\b"
    rf"|{A_NEW_PLACE}|[1１一]行(?:ずつ|に|だけ|目|で)|1[つ件人]1?(?:ずつ|行|ファイル)|全\d+[件個]?|一枚|小文字"
    r"|一番上の階層|直下|表記どおり",
    re.IGNORECASE,
)
# They speak of the job or of its form, and never of which records it is about.
NEUTRAL = re.compile(
    # The parts of a file, and its formats.
    r"(?:name|row|section|part|page|column|field|key(?:ed)?|array|object|entr(?:y|ie)|record|data"
    r"|line|title|heading|bullet|link|comment|table|sheet|path|subfolder|thing|result|original"
    r"|csv|json|tsv|markdown|form|format|numeric|plain|full|number|many|count|total|sum|time|dated?"
    r"|(?:hour|dai|week|month|year)ly"
    # Verbs.
    r"|includ(?:ed?|ing)|cop(?:y|ie)|order(?:ed)?|written|write|list(?:ing|ed)?|using|use|taking"
    r"|take|put(?:ting)?|given?|go(?:ing|es)?|come|keep(?:ing)?|remove|delete|move|saved?|make"
    r"|create|tell|shown?|find|found|get|read|look|check|see|know|need|want|appear|occur|add(?:ed)?"
    r"|exist(?:ing)?|hold(?:ing)?|merge|join|combine|concatenate|filter|convert|extract|collect"
    r"|gather|sort|rename|labell?ed|clean|turn|spelt|flatten|belong|match(?:ing|e)?|logged|recorded"
    r"|mentioned|stored|work|trash|followed|separate"
    # Small words.
    r"|per|anywhere|itself|out|off|back|together|beside|directly|sure|over|longer|straight"
    r"|right|like|example|everyone|everybody|please|whichever|inside|based|according|worth"
    r"|名|列|行|数|件数|何[件個行人]?|ページ|サブフォルダー?|ヘッダー?|原文|付|抜|出|順|替|並|元"
    r"|含|書|形式?|節|見出|一覧|目次|キー|配列|オブジェクト|エントリ|列名|数値|結合|上書|保存"
    r"|作成?|振|分|本文|丸|セクション|最初|リンク|コメント|表|日付|フォルダ名|項目|合計|平均"
    r"|英語|表記|人|物|削除|移動|コピー|残|値|記載|見|使|読|表示|入|全員|データ|レコード|一番)s?"
)
NARROWS = re.compile(
    r"\d|n['’]t\b|\b(?:not|nothing|nobody|never|with it|without|except|than|unless|if"
    r"|between|since|until|before|after"
    r"|\w{3,}(?<!r)(?<!qu)est|un\w+ed|overdue|expired|outdated|today|yesterday|tomorrow|aside"
    r"|missing"
    r"|(?:last|this|next) (?:week|month|year))\b|(?<=[a-z,] )(?-i:(?!Markdown)[A-Z][a-z]{2,})"
    r"|以外|[^変]ない|より|未[^満]|済|今[日週月年]|先[週月]",
    re.IGNORECASE,
)


def is_neutral(word: str) -> bool:
    return any(known.fullmatch(word) for known in (FRAME, TEXT_FRAME, NEUTRAL))


def is_left_over(rest: str, paths: list[str], criteria: int, noun: bool = True) -> bool:
    """One noun may name the records, as "people" does, and each criterion may have a verb."""
    if NARROWS.search(rest) or QUOTED.search(rest):
        return True
    own = terms(" ".join(paths))
    unknown = {word for word in words(rest) if not is_neutral(word) and not overlap(word, own)}
    if any(qualifies(word, rest) for word in unknown):
        return True
    has_a_noun = noun and any(_may_name_the_records(word, rest) for word in unknown)
    return len(unknown) > has_a_noun + min(criteria, 2)


def qualifies(word: str, text: str) -> bool:
    """As in "the disputed files", "where country is", "which are late" and 退会した."""
    name = re.escape(word)
    adjective = (
        rf"\b(?:the|all|any|every) +{name}(?<!s) +(?:rows|files|lines|records|entries|ones)\b"
    )
    return bool(
        re.search(
            rf"(?i){adjective}|\b(?:where|whose) +{name} +is\b|\bwhich\b.* are +{name}\b"
            rf"|{name}(?:した(?!ので|から)|の順)",
            text,
        )
    )


def _may_name_the_records(word: str, text: str) -> bool:
    is_counted = re.search(rf"(?i)\b(?:each|every|per|which|\w+est) +{re.escape(word)}\b", text)
    is_plural = word.endswith("s") or word in ("people", "staff")
    return bool(is_counted or is_plural or is_japanese(word))
