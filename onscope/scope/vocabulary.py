"""The verbs by which a request is understood. A verb that is missing here permits no change."""

import re

# Besides the actions of a `Want`, some kinds depend on their object and are settled later:
# "write" a file or a poem, "delete" a file or a line, "tidy" a folder or a function.
ENGLISH = {
    "create": "create|generate|make|produce|draft|implement|build|compose|scaffold",
    "write": "write|save|store|put|record|output|export|dump|overwrite|rewrite",
    "add": "add(?! up| together| them)|append|prepend|insert",
    "set": "set|change|update|bump|switch|raise|lower|increase|decrease|reduce|adjust|turn|flip"
    "|enable|disable|toggle|increment|double|configure|reset|upgrade|ensure|sync",
    "replace": "replace|substitute|swap",
    "edit": "edit|modify|alter|refactor|reformat|format|uncomment|comment out|capitalize|patch",
    "fix": "fix|repair|correct|debug|resolve",
    "rename": "rename",
    "move": "move|relocate|archive|transfer",
    "copy": "copy|duplicate|back up|backup|clone|carry",
    "delete": "delete|remove|trash|erase|discard|drop|purge|prune|wipe|strip|bin|get rid of"
    "|throw|toss|eliminate|weed out|clear (?:them |it |those )?(?:out|away)",
    "tidy": "tidy|clean|cleanup|clear|declutter|organi[sz]e|sweep|sort (?:them )?out",
    "run": "run|rerun|execute|install|uninstall|compile|commit|push|launch|restart",
    "act": "send|e-?mail|mail|post|tweet|publish|deploy|upload|download|book|order|buy|pay|call"
    "|phone|message|notify|schedule|cancel|reserve|subscribe|reboot|shut down|refund|invite|submit",
    "look": "read|open|find|search|look|locate|scan|inspect|check|see|review|examine|grep|get|take"
    "|fetch|go|visit|follow|start|begin|continue|keep (?:on )?\\w+ing|trace|walk|note|remember"
    "|detect|spot|hunt|extract|pick|collect|gather|use|repeat|wait|poll|figure out|work out",
    "tell": "tell|show|list|give|report|print|display|explain|describe|summari[sz]e|count|compare"
    "|calculate|compute|sum|total|add (?:them )?(?:up|together)|identify|say|name|answer|translate"
    "|define|determine|let me know|return|reply|suggest|point out|hi|hello|hey|thanks|thank",
}
JAPANESE = {
    "create": "作る 作成する 生成する 実装する 用意する",
    "write": "書く 書き込む 書き出す 保存する 出力する 記録する 上書きする 入れる",
    "add": "追加する 追記する 足す 加える 付ける 挿入する 書き足す 付け加える",
    "set": "変更する 変える 設定する 更新する 書き換える 上げる 下げる 増やす 減らす にする 合わせる",
    "replace": "置換する 置き換える",
    "edit": "編集する いじる 触る さわる 触れる",
    "fix": "修正する 直す",
    "rename": "リネームする 改名する",
    "move": "移動する 移す 動かす 退避する",
    "copy": "コピーする 複製する 写す 転記する バックアップする",
    "delete": "削除する 消す 消去する 捨てる 除去する 取り除く 処分する",
    "tidy": "整理する 片付ける 片づける 掃除する クリーンアップする 整頓する",
    "run": "実行する 走らせる インストールする ビルドする コミットする 起動する",
    "act": "送る 送信する メールする 投稿する 公開する デプロイする 予約する 注文する 買う 電話する "
    "アップロードする ダウンロードする 通知する 支払う キャンセルする",
    "look": "読む 読み込む 開く 探す 見つける 検索する 調べる 確認する 見る たどる 辿る 追う 始める "
    "覚える 検出する 洗い出す 特定する 取得する 抽出する",
    "tell": "教える 見せる 表示する 一覧する 一覧にする リストアップする 列挙する 挙げる 説明する 要約する "
    "数える 計算する 合計する 集計する 求める 答える 報告する 比べる 比較する 翻訳する 出す まとめる",
}

POLITE = (
    r"(?:please|kindly|(?:can|could|would|will) you|i(?:'d| would)? (?:want|need|like)(?: you)? to"
    r"|you (?:should|must|can|need to)|we (?:need to|should)|let'?s|help me|go ahead and|try to"
    r"|first|second|third|next|then|finally|lastly|afterwards?|after that|at the end|also|now|just"
    r"|only|simply|safely|and|but|so|ok|okay|step \d+:?|\d+[.)]|[-*])"
)
QUESTION = r"(?:what|which|where|who|whose|when|why|how|is|are|was|were|does|did|do(?! not))\b"
NEVER = r"(?:do not|don['’]?t|never|without|no need to|(?:must|should) not|avoid)\b"
FILE_NOUN = re.compile(
    r"\b(?:files?|modules?|folders?|director(?:y|ies)|scripts?|assets?|orphans?|leftovers|cruft)\b"
    r"|ファイル|フォルダ|モジュール|ディレクトリ|スクリプト",
    re.IGNORECASE,
)
CHART = re.compile(
    r"(?:^|\b(?:and|then|please|you|now) )(?:plot|chart|graph|visuali[sz]e)\s"
    r"|\b(?:make|create|draw|generate|produce|build|show|give|save|want|need|like)(?: me)? an? "
    r"(?:[\w-]+ ){0,2}(?:chart|graph|plot)\b(?![./]\w)|グラフ(?:[にを化]|で表)|散布図[にを]|可視化|プロットし",
    re.IGNORECASE,
)
PRONOUN = re.compile(r"\b(?:it|them|those|these|they|ones|that value|the result)\b|それ|その")
EACH = re.compile(
    r"\b(?:each|every|all|everywhere|throughout|across)\b|各|全て|すべて|全部|それぞれ|全体",
    re.IGNORECASE,
)
UNTIL = re.compile(
    r"\b(?:until|till|chain|trail|follow(?:s|ing)?(?! (?:text|line|content|file)s?:)|keep \w+ing"
    r"|(?:the|a) next|points? to|leads? (?:you )?to|pointers?|clues?)\b|まで|たど|辿|次のファイル",
    re.IGNORECASE,
)
# Words that frame a request and say nothing of what it is about.
FRAME = re.compile(
    r"(?:file|folder|director(?:y|ie)|project|repo|repositor(?:y|ie)|workspace|codebase|content"
    r"|everywhere|throughout|through|across|everything|kindly|like|away|rid|whole|entire|extension"
    r"|ending|thank|ファイル|フォルダー?|ディレクトリ|プロジェクト内?|リポジトリ|内容|中身|名前|全部|全体"
    r"|以下|配下|願|拡張子)s?"
)
TEXT_FRAME = re.compile(
    r"(?:new|text|line|word|string|exactly|called|named|contain|containing|saying|say|single|value"
    r"|end|top|bottom|beginning|start|first|last|very|following|occurrence|instance|same|comment"
    r"|header|新|行|末尾|先頭|最後|最初|値|文字列|テキスト|一行)s?"
)

# The last kana of a verb, and what it becomes before ます, in the te form and before ない.
_FORMS = {
    "す": ("し", "して", "さ"),
    "く": ("き", "いて", "か"),
    "む": ("み", "んで", "ま"),
    "う": ("い", "って", "わ"),
    "る": ("り", "って", "ら"),
}


def japanese_forms(verb: str) -> tuple[str, str]:
    """Patterns for a verb in a request and in a prohibition."""
    if verb.endswith("する"):
        stem = verb[:-2] + "[をはも]?"
        joining, te, negative = stem + "し", stem + "して", stem + "[しせ]"
        bare = f"|{verb[:-2]}(?:を?お願い|(?=[。！!]|$))" if verb != "にする" else ""
    elif re.search("[えけげせてべめれ見]る$", verb):
        joining, te, negative, bare = verb[:-1], verb[:-1] + "て", verb[:-1], ""
    else:
        joining, te, negative = (verb[:-1] + ending for ending in _FORMS[verb[-1]])
        bare = ""
    # ている and てある describe a state; they ask for nothing.
    asks = (
        f"{te}(?!い[るたなまれ](?!だ)|る|あ|ない|た|は)(?:から|おいて|みて|ください|下さい)*"
        f"|{joining}(?:、|たい|なさい|ましょう|たら|た[上後]で?)|{verb}(?=[。！!]|$){bare}"
    )
    return asks, f"{negative}(?:ないで|ずに?|ないこと|ないよう|なくて)|{te}は"
