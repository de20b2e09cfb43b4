"""Words that no reader took. A routine that passed over one of them might do another job."""

import re

from onscope.scope.mentions import QUOTED
from onscope.scope.vocabulary import FRAME, TEXT_FRAME
from onscope.words import is_japanese, overlap, terms, words

# Phrases about the layout of the result. They have numbers and negations, but narrow nothing.
LAYOUT = re.compile(
    r"\b(?:one|1|a|each)(?: \w+){0,2} (?:per|to a|on (?:a|each|its own)) (?:line|row)"
    r"|\bone (?:line|row|object|file|header)\b|\b(?:line 1|h1|(?:first|top) heading|top[- ]level"
    r"|(?:its|their|each|the) first line(?! of)|(?:at|in) the top(?: level| folder)?|last line of|all \d+|word for word"
    r"|first (?:of each|occurrences?|one)|the \d+ (?:files|\w+s(?= in))|nothing else|no others?"
    r"|in that order|with (?:the|its|a|one) (?:same |single )?head\w+|after that|at any depth"
    r"|that (?:folder|file|column|section|line)|where (?:it is|they are)|in place(?! of)"
    r"|lower[- ]?case(?: only)?|every other page|with no subfolders|on the same line|full name|so that|no longer has|out of it first|no extra \w+(?: or \w+)?|with only their own text|going by|for me|in total)\b"
    r"|[1１一]行(?:ずつ|に|だけ|目|で)|1[つ件人]1?(?:ずつ|行|ファイル)|全\d+[件個]?|一枚|小文字|一番上の階層|直下|表記どおり",
    re.IGNORECASE,
)
# They speak of the job or of its form, and never of which records it is about.
NEUTRAL = re.compile(
    r"(?:name|row|section|part|many|number|count|page|includ(?:ed?|ing)|column|field|key(?:ed)?|array"
    r"|object|cop(?:y|ie)|per|csv|json|tsv|markdown|original|order(?:ed)?|written|write|title|list"
    r"|listing|listed|entr(?:y|ie)|record|data|followed|using|use|form|format|anywhere|table|thing"
    r"|result|itself|numeric|taking|take|bullet|put(?:ting)?|given|give|go|going|come|keep|keeping"
    r"|remove|delete|move|save|make|create|tell|show|find|get|read|look|check|see|know|need|want"
    r"|heading|sheet|appear|occur|time|exist|existing|hold|holding|path|total|sum|add|out|off|back"
    r"|merge|join|combine|concatenate|together|filter|convert|extract|collect|gather|sort|rename"
    r"|beside|added|labell?ed|directly|clean|turn|sure|spelt|subfolder|monthly|link|comment|flatten|goes|over|longer|line|plain|separate|straight|right|please|belong|whichever|inside|based|according|match(?:ing|e)?"
    r"|logged|listed|recorded|mentioned|found|shown|stored|saved|dated?|work|worth|total|trash"
    r"|名|列|行|数|件数|何[件個行人]?|ページ|サブフォルダー?|ヘッダー?|原文|付|抜|出|順|替|並|元|含|書|形式?|節"
    r"|見出|一覧|目次|キー|配列|オブジェクト|エントリ|列名|数値|結合|上書|保存|作成?|振|分|本文|丸|セクション"
    r"|最初|リンク|コメント|表|日付|フォルダ名|店名|項目|合計|平均|英語|表記|人|物|削除|移動|コピー|残|値|記載|見|使|読|表示|入|全員|データ|レコード|一番)s?"
)
NARROWS = re.compile(
    r"\d|n['’]t\b|\b(?:not|never|without|except|than|unless|if|between|since|until|before|after"
    r"|\w{3,}(?<!r)(?<!qu)est|un\w+ed|overdue|expired|outdated|today|yesterday|missing"
    r"|(?:last|this|next) (?:week|month|year))\b|(?<=[a-z,] )(?-i:(?!Markdown)[A-Z][a-z]{2,})"
    r"|以外|[^変]ない|より|未[^満]|済|今[日週月年]|先[週月]",
    re.IGNORECASE,
)


def is_left_over(rest: str, paths: list[str], criteria: int, noun: bool = True) -> bool:
    """One noun may name the records, as "people" does, and each criterion may have a verb."""
    if NARROWS.search(rest) or QUOTED.search(rest):
        return True
    own = terms(" ".join(paths))
    unknown = [
        word
        for word in dict.fromkeys(words(rest))
        if not any(known.fullmatch(word) for known in (FRAME, TEXT_FRAME, NEUTRAL))
        and not overlap(word, own)
    ]
    has_a_noun = noun and any(_may_name_the_records(word, rest) for word in unknown)
    return len(unknown) > has_a_noun + min(criteria, 2)


def _may_name_the_records(word: str, text: str) -> bool:
    is_counted = re.search(rf"(?i)\b(?:each|every|per|which|\w+est) +{re.escape(word)}\b", text)
    return bool(is_counted or is_japanese(word) or re.search("s$|^people$|^staff$", word))
