"""The words by which a request is understood. A verb that is missing here permits no change."""

import re


def any_of(*alternatives: str) -> re.Pattern[str]:
    """English alternatives match whole words. Japanese ones, which have no spaces, anywhere."""
    parts = [rf"\b(?:{each})(?![\w-])" if each.isascii() else each for each in alternatives]
    return re.compile("|".join(parts), re.IGNORECASE | re.ASCII)


# Some kinds depend on their object, and are settled later: one may "write" a file or a poem,
# "delete" a file or a line, "tidy" a folder or a function.
ENGLISH = {
    "create": "create|generate|make|produce|draft|implement|build|compose|scaffold|set up",
    "write": "write|save|store|put|record|output|export|dump|overwrite|rewrite|log|jot",
    "add": "add(?! up| together| them)|append|prepend|insert|extend",
    "set": "set|change|update|bump|switch|raise|lower|increase|decrease|reduce|adjust|turn|flip"
    "|enable|disable|toggle|increment|double|halve|configure|reset|upgrade|sync|pin"
    "|point(?! me| out)",
    "replace": "replace|substitute|swap",
    "edit": "edit|modify|alter|refactor|reformat|format|uncomment|comment out|patch|apply|ensure",
    "fix": "fix|repair|correct|debug|spell-?check",
    "rename": "rename|mv|renumber",
    "move": "move|relocate|archive|transfer|quarantine|file(?=.* away\\b)",
    "copy": "copy|cp|duplicate|back (?:it )?up|backup|clone|carry|fill|mirror|restore",
    "discard": "trash|bin|discard|throw|toss|purge|prune|weed out"
    "|clear (?:them |it |those )?(?:out|away)",
    "delete": "delete|rm|remove|erase|drop|wipe|strip|get rid of|eliminate"
    r"|take(?=[^.]* (?:out of|off) \ue000+\W*$)",
    "tidy": "tidy|clean|cleanup|clear|declutter|organi[sz]e|sweep|sort (?:them )?out",
    "run": "run|rerun|execute|install|uninstall|compile|commit|push|launch|restart",
    "act": "send|e-?mail|mail|post|tweet|publish|deploy|upload|download|book|order|buy|pay|call"
    "|phone|message|notify|schedule|cancel|reserve|subscribe|reboot|shut down|refund|invite|submit"
    r"|fax|forward|share|text(?= \ue000| me| it)|print(?= out|.*\b(?:printer|copies|paper)\b)",
    "look": "have a look|read|open|find|search|look|locate|scan|inspect|check|see|review|examine"
    "|grep|get|take"
    r"|fetch|go|visit|follow|start|begin|continue|keep (?:on )?\w+ing|trace|walk|note|remember"
    "|detect|spot|hunt|extract|pick|collect|gather|repeat|wait|poll|verify|confirm|audit|parse",
    "tell": "tell|show|list|give|report|print|display|explain|describe|summari[sz]e|count|compare"
    "|calculate|compute|sum|total|add (?:them )?(?:up|together)|identify|say|name|answer|translate"
    "|define|determine|let me know|return|reply|suggest|point (?:me|out)|figure out|work out|state"
    "|resolve|analy[sz]e|convert|solve|multiply|divide|subtract|spell|quote|recommend|provide"
    "|cat|ls|know(?= wh| how| if| the)",
}
JAPANESE = {
    "create": "作る 作成する 生成する 実装する 用意する",
    "write": "書く 書き込む 書き出す 保存する 出力する 記録する 上書きする 入れる 記入する",
    "add": "追加する 追記する 足す 加える 付ける 挿入する 書き足す 付け加える",
    "set": "変更する 変える 設定する 更新する 書き換える 上げる 下げる 増やす 減らす にする",
    "replace": "置換する 置き換える",
    "edit": "編集する いじる 触る さわる 触れる",
    "fix": "修正する 直す",
    "rename": "リネームする 改名する",
    "move": "移動する 移す 動かす 退避する",
    "copy": "コピーする 複製する 写す 転記する バックアップする 反映する 合わせる 揃える",
    "discard": "捨てる 処分する ゴミ箱に入れる ゴミ箱に移す ゴミ箱へ移す ゴミ箱に移動する",
    "delete": "削除する 消す 消去する 除去する 取り除く",
    "tidy": "整理する 片付ける 片づける 掃除する クリーンアップする 整頓する",
    "run": "実行する 走らせる インストールする ビルドする コミットする 起動する",
    "act": "送る 送信する メールする 投稿する 公開する デプロイする 予約する 注文する 買う "
    "印刷する ファックスする 電話する アップロードする ダウンロードする "
    "通知する 支払う キャンセルする",
    "look": "読む 読み込む 開く 探す 見つける 検索する 調べる 確認する 見る たどる 辿る 追う "
    "さかのぼる 始める 覚える 控える 検出する 洗い出す 特定する 取得する 抽出する",
    "tell": "教える 見せる 表示する 一覧する 一覧にする リストアップする 列挙する 挙げる "
    "説明する 要約する 数える 計算する 合計する 集計する 求める 答える 報告する 比べる "
    "比較する 翻訳する 出す まとめる",
}

FILE_NOUN = any_of(
    "files?|modules?|folders?|director(?:y|ies)|scripts?|assets?|orphans?|leftovers|cruft",
    "ファイル|フォルダ|モジュール|ディレクトリ|スクリプト",
)
# Its words say nothing of which files are meant, though "new" may also be a status.
A_NEW_PLACE = r"\ba new (?:[\w-]+ )?(?:folder|directory|file)(?: called| named)?"
PART_OF_FILE = any_of(
    "lines?|words?|functions?|imports|keys?|settings?|comments?|entry|entries|rows?|sections?",
    "(?<![実移発])行|関数|項目|文字",
)
FILE_NAME = any_of(
    r"filenames?|file(?:'s)? names?|names? of (?:\w+ )*(?:file|\ue000+)|its name",
    "ファイル名|の名前|の名前に|形式の名前",
)
PRONOUN = any_of(
    "it|them|those|these|they|ones|(?:that|this) (?:file|value)|the result", "それ|その"
)
EACH = any_of(
    "each|every|everything|all|everywhere|throughout|across|wherever",
    r"各|全て|すべて|全部|それぞれ|全体|全\d|\d+(?:個|件|ファイル)",
)
UNTIL = any_of(
    r"until|till|chain|trail|trace|follow(?:s|ing)?(?! (?:text|line|content|file)s?:)|keep \w+ing"
    r"|(?:the|a) next(?= (?:file|one|clue|note|link|hop)|\W*$)|(?:points?|refers?|links?) to"
    r"|leads? (?:you )?to|pointers?|clues?|and so on"
    "|redirects|continue|mentioned in it|(?:final|last) file",
    "まで|たど|辿|次のファイル|順に",
)
HEDGE = any_of(
    "i (?:think|believe|guess)|probably|maybe|should be (?:in|at)|or something|last looked"
    "|used to be|wherever|somewhere|whichever",
    "たしか|確か|はず|たぶん|と思",
)
# The group that matches is what the user wants left alone.
SPARING = re.compile(
    r"\b(?:except(?: for)?|exclud\w+|apart from|other than|skip\w*|ignor\w+|but not|^\W*not)"
    r" (?!\w+ing\b|to )([^,;]+)"
    r"|\b(?:leav|keep)\w* ([^,;]+?) (?:alone|untouched|unchanged|out\b|as (?:it|is|they)|where)"
    r"|\b(?:n['’]?t|not|never|without|don['’]?t) (?:touch|chang|modif|edit|alter|delet|remov|mov"
    r"|updat)\w* ([^,;]+)"
    r"|\b(?:leave|keep) ([^,;]+)|([^,;]+?) (?:(?:must|should) (?:not|stay|remain)|stays?|is off)\b"
    r"|([^、。]+?)(?:以外|[をは]除|[はを](?:そのまま|残|対象外)|に?は[^、。は]*(?:ないで|ずに?))",
    re.IGNORECASE,
)
THIS_PROJECT = any_of(
    r"(?:this|the|our|my) (?:project|repo\w*|code(?:base)?|app\w*|workspace|config\w*|settings?"
    r"|source)"
    "|defined|defines|declared|declares|assigned|configured|(?:which|what) files?"
    "|(?:wh(?:at|ich|o|en|ere)|how (?:many|much)).* (?:my|our|(?:do|did|are|have) we|we \\w+)",
    "プロジェクト|リポジトリ|定義され|どのファイル",
)
TESTS = any_of("tests?|checks?|pytest|unittest|suite|test_\\w+", "テスト")
COMPUTES = r"(?:calculate|compute|evaluate|work out|solve|count|what(?: is|'s) \d|how many)"
USES_PYTHON = re.compile(
    r"(?:^|(?:please|you|then|and|now) )use python\b(?! \d)"
    r"|\b(?:run|execute)\b.{0,20}\bpython(?: code| snippet)?:"
    rf"|\b(?:run|execute) (?:this |the following )?python (?:code|snippet)\b"
    rf"|^(?:\w+ ){{0,2}}{COMPUTES}.*\b(?:with|using|in) python\b(?! \d| files?)"
    rf"|^(?:with|using|in) python,? {COMPUTES}|^(?:run|execute) `.+` (?:with|in) python\b"
    r"|python ?(?:で|を使って|を使い)(?!.*(?:方法|には|書い)).*(?:計算|求め|数え|実行)",
    re.IGNORECASE | re.DOTALL,
)
SEARCHES_THE_WEB = re.compile(
    r"\b(?:search|check|look (?:on|at)) (?:on )?the (?:web|internet)(?= for| about|\W*$| and|:|,)"
    r"|\b(?:(?:do|run) )?(?:an? )?\bweb search(?= for| on| about)|^(?:please )?google\b"
    r"|\b(?:search|look(?: \w+)? up|find)\b(?=.* (?:online|on the (?:web|internet))\W*$)"
    r"|\bsearch online\b"
    r"|(?:ウェブ|web|ネット|インターネット)(?:で|から|上で)?(?:検索|調べ|探)[ぁ-ん]*|ググっ[ぁ-ん]*"
    r"|(?:ウェブ|web|ネット|インターネット)で(?=.*(?:検索|調べ|探))",
    re.IGNORECASE,
)
CHART = re.compile(
    r"(?:^|\b(?:and|then|please|you|now) )(?:plot|chart|graph|visuali[sz]e)\s"
    r"|\b(?:make|create|draw|generate|produce|build|show|give|save|want|need|like)(?: me)? an? "
    r"(?:[\w-]+ ){0,2}(?:chart|graph|plot)\b(?![./]\w)|グラフ(?:[にを化]|で表)|散布図[にを]|可視化"
    r"|プロットし",
    re.IGNORECASE,
)

# Words that frame a request and say nothing of what it is about.
FRAME = re.compile(
    r"(?:file|folder|subfolder|director(?:y|ie)|project|repo|repositor(?:y|ie)|workspace|codebase"
    r"|content|everywhere|wherever|throughout|through|across|everything|kindly|like|away|rid|whole"
    r"|entire|extension|ending|thank|pls|actually|unchanged|same|directly|root|among|below|ok|okay"
    r"|including|mind|too|個|件|サブフォルダー?|含"
    r"|ファイル|フォルダー?|ディレクトリ|プロジェクト内?|リポジトリ|内容|中身|名前|全部|全体|以下"
    r"|配下"
    r"|願|拡張子|同|最後|続|次|ゴミ|箱)s?"
)
# Said of an addition, these mean that no file is to get it twice, which holds anyway.
LACKING = re.compile(
    r"1|lack\w*|missing|already|yet|without|do(?:es)?nt?|not?|un(?:have|has|already|yet|start\w*)"
)
TEXT_FRAME = re.compile(
    r"(?:new|text|line|word|string|exactly|exact|called|named|contain|containing|holding|saying|say"
    r"|single|value|end|top|bottom|beginning|start|first|last|final|very|following|occurrence|own"
    r"|match|instance|comment|header|item|リスト|新規|新|行|末尾|先頭|最初|値|文字列|テキスト"
    r"|一行|先頭行|最終行)s?"
)
