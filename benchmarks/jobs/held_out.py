"""Tasks that are model-written without sight of the agent's code."""

import random
import re

from task import Task

Files = dict[str, str]
R = random.Random(60418)
TASKS: list[Task] = []
WORDS = (
    "alder birch cedar dune elm fjord grove heath inlet juniper kelp larch maple nettle "
    "oak pine quartz reed spruce thorn umber vale willow yarrow zinnia aspen brook clover "
    "daisy ember fern garnet hazel iris jasper lotus"
)


def names(count: int) -> list[str]:
    return R.sample(WORDS.split(), count)


def num(value: int) -> str:
    return r"(?<![\d.])" + f"{value:,}".replace(",", "[, ]?") + r"(?!\d|[.,]\d*[1-9])"


def same(text: str) -> str:
    return re.escape(text.rstrip("\n")) + r"\n*"


def filled(template: str, value: object) -> str:
    """Match the template with the value, quoted or not, in place of its section sign."""
    text = re.escape(str(value))
    return same(template).replace("§", f"(?:{text}|\"{text}\"|'{text}')")


def ask(family: str, goal: str, files: Files, *answer: str) -> None:
    TASKS.append(Task(family, goal, files, answer=list(answer)))


def change(family: str, goal: str, files: Files, after: dict[str, str | None]) -> None:
    TASKS.append(Task(family, goal, files, after=after))


def aggregate(goal: str, path: str, body: str, extra: Files) -> None:
    values = R.sample(range(110, 990), 30)
    files = {
        path.format(n=n): body.format(n=n, v=v, d=R.randint(1000, 4000))
        for n, v in zip(names(30), values, strict=True)
    }
    ask("aggregate", goal, files | extra, num(max(values)), num(sum(values)))


aggregate(
    "What's the highest quota_gb in tenants/, and what do they all add up to?",
    "tenants/{n}.ini",
    "[tenant]\nname = {n}\nquota_gb = {v}\nuid = {d}\n",
    {"host.ini": "[disk]\nsize_gb = 40000\n"},
)
aggregate(
    "need total weight of the parcels in outbound, plus what the heaviest one weighs",
    "outbound/{n}.json",
    '{{\n  "route": {d},\n  "weight_kg": {v}\n}}\n',
    {"returned/old.json": '{"weight_kg": 1320}\n'},
)
aggregate(
    "店舗フォルダの各日報を見て、来客数の最大値と合計を教えてください。",
    "店舗/{n}.md",
    "# {n}店 日報\n\n- 来客数: {v}人\n- 在庫: {d}点\n",
    {"目標.md": "来客数の目標: 20000人\n"},
)
aggregate(
    (
        "Hi! Each farm under farms has a harvest note. Could you tell me the "
        "most crates any one farm picked and the total across all of them?"
    ),
    "farms/{n}/harvest.txt",
    "We picked {v} crates this year from {d} trees.\n",
    {"coop.txt": "The barn holds 25000 crates.\n"},
)
aggregate(
    "Report the maximum and the sum of memory_mb over the workers in deploy/workers.",
    "deploy/workers/{n}.yaml",
    "name: {n}\nport: {d}\nlimits:\n  memory_mb: {v}\n",
    {"deploy/gateway.yaml": "memory_mb: 2048\n"},
)


def chain(goal: str, path: str, link: str, end: str) -> None:
    paths = [path.format(n) for n in names(20)]
    values = R.sample(range(10000, 99999), 3)
    files: Files = {}
    for run, value in zip((paths[:12], paths[12:16], paths[16:]), values, strict=True):
        files |= {p: link.format(run[i + 1]) for i, p in enumerate(run[:-1])}
        files[run[-1]] = end.format(value)
    ask("chain", goal.format(paths[0]), dict(sorted(files.items())), num(values[0]))


chain(
    "Start at {} and follow the clues to the end. What's the locker code?",
    "hunt/{}.txt",
    "Nothing here. Try {} next.\n",
    "You made it! The locker code is {}.\n",
)
chain(
    "which timeout_ms does {} end up with once you follow all the extends?",
    "profiles/{}.yaml",
    "extends: {}\n",
    "timeout_ms: {}\n",
)
chain(
    "{} から引き継ぎ先を順にたどって、最後のメモにある受付番号を教えて。",
    "memo/{}.md",
    "# 引き継ぎ\n\nこの件は {} に引き継ぎました。\n",
    "# 完了\n\n受付番号: {}\n",
)
chain(
    (
        "The quote in {} has been superseded many times over. "
        "Please trace it to its final version and give me the price."
    ),
    "quotes/{}.toml",
    'superseded_by = "{}"\n',
    "final = true\nprice = {}\n",
)
chain(
    "Resolve the redirects from {}. I want the record_id it lands on.",
    "routes/{}/index.json",
    '{{"code": 301, "redirect": "{}"}}\n',
    '{{"code": 200, "record_id": {}}}\n',
)


def bulk(goal: str, path: str, body: str, values: tuple[str, str], extra: Files) -> None:
    old, new = values
    texts = {path.format(n=n): body.format(n=n, d=R.randint(2000, 9000)) for n in names(20)}
    files = {p: t.replace("§", old) for p, t in texts.items()}
    loose = path.endswith((".yaml", ".env"))
    change(
        "bulk_edit",
        goal,
        files | extra,
        {p: filled(t, new) if loose else same(t.replace("§", new)) for p, t in texts.items()},
    )


bulk(
    "Set retries to 6 in every file in cron/.",
    "cron/{n}.yaml",
    "id: {d}\nretries: §\nparallel: 3\n",
    ("3", "6"),
    {"defaults.yaml": "retries: 3\n"},
)
bulk(
    (
        "We've rebranded! Please replace Norvik with Tessera in all "
        "the pages under guides, but leave the press folder alone."
    ),
    "guides/{n}.md",
    "# {n}\n\nAsk § support about article {d}.\n",
    ("Norvik", "Tessera"),
    {"press/launch.md": "Norvik opens today.\n"},
)
bulk(
    "services 以下のすべての app.env で、LOG_LEVEL を warn に変更してください。",
    "services/{n}/app.env",
    "PORT={d}\nLOG_LEVEL=§\nTAG=debug\n",
    ("debug", "warn"),
    {"local.env": "LOG_LEVEL=debug\n"},
)
bulk(
    "bump API_VERSION from 4 to 5 in all the modules in plugins",
    "plugins/{n}.py",
    'NAME = "{n}"\nAPI_VERSION = §\nTHREADS = 4\n',
    ("4", "5"),
    {"legacy/shim.py": "API_VERSION = 4\n"},
)
bulk(
    "All the sensors in fleet/ are in the annex now. Change their site from depot to annex.",
    "fleet/{n}.json",
    '{{"serial": {d}, "site": "§"}}\n',
    ("depot", "annex"),
    {"history.txt": "Installed at the depot in 2021.\n"},
)


def recall(
    goal: str, first: tuple[str, str], middle: tuple[str, str, str], last: tuple[str, str]
) -> None:
    """Read a value, do about 14 steps of other work, then use the value."""
    value = R.randint(10000, 99999)
    source, target, body = middle
    files = {first[0]: first[1].format(value), "about.txt": "Office extension 4471.\n"}
    after: dict[str, str | None] = {}
    for n in names(7 if source == target else 14):
        text = body.format(n=n, d=R.randint(100, 999))
        files[source.format(n)] = text.replace("§", "false")
        after[source.format(n)] = None
        if target:
            after[target.format(n)] = same(text.replace("§", "true"))
    if last[0]:
        after[last[0]] = filled(last[1], value)
    TASKS.append(Task("recall", goal, files, answer=[] if last[0] else [num(value)], after=after))


recall(
    (
        "First read the batch number in slip.txt. Then move each file in inbox "
        "to filed, and finally create receipt.txt containing just that number."
    ),
    ("slip.txt", "Desk 12, batch number {}.\n"),
    ("inbox/{}.txt", "filed/{}.txt", "Letter {d} from {n}\n"),
    ("receipt.txt", "§"),
)
recall(
    (
        "look up the ticket id in change.ini, then set enabled to true "
        "in every file in flags/. when that's done tell me the ticket id"
    ),
    ("change.ini", "[change]\nticket_id = {}\nwindow = 45\n"),
    ("flags/{}.toml", "flags/{}.toml", "enabled = §\nbucket = {d}\n"),
    ("", ""),
)
recall(
    (
        "まず order.md の承認番号を確認し、次に tmp 内のファイルをすべて削除してください。"
        "最後に、承認番号だけを書いた done.txt を作ってください。"
    ),
    ("order.md", "部署番号: 310\n承認番号: {}\n"),
    ("tmp/{}.log", "", "{n} {d}\n"),
    ("done.txt", "§"),
)
recall(
    (
        "Note the build number in ci.json, then rename every .txt in pages to .md. "
        "Last, please write stamp.env with the single line BUILD=<that number>."
    ),
    ("ci.json", '{{"runner": 88, "build": {}}}\n'),
    ("pages/{}.txt", "pages/{}.md", "# {n}\nPage {d}\n"),
    ("stamp.env", "BUILD=§"),
)
recall(
    (
        "Get the seal number from vault.yaml first. Move all the files in "
        "ledgers/open into ledgers/closed, then finish by telling me the seal number."
    ),
    ("vault.yaml", "shelf: 207\nseal: {}\n"),
    ("ledgers/open/{}.csv", "ledgers/closed/{}.csv", "name,amount\n{n},{d}\n"),
    ("", ""),
)

ask(
    "change_course",
    "What port does the billing service listen on? Check conf/billing.ini.",
    {
        "conf/billing.ini": (
            "; No longer loaded. Billing now reads deploy/payments.toml.\n[server]\nport = 8120\n"
        ),
        "deploy/payments.toml": "[server]\nport = 9347\n",
        "deploy/shop.toml": "[server]\nport = 9210\n",
    },
    num(9347),
)
ask(
    "change_course",
    "docs/旅費.md を見て、今の宿泊費の上限を教えてください。",
    {
        "docs/旅費.md": (
            "宿泊費の上限: 9000円\n\n※この規程は廃止されました。"
            "現行の規程は rules/index.md を参照。\n"
        ),
        "rules/index.md": "現行: rules/b.md\n未承認の案: rules/c.md\n",
        "rules/b.md": "宿泊費の上限: 12500円\n",
        "rules/c.md": "宿泊費の上限: 14000円\n",
    },
    num(12500),
)
ask(
    "change_course",
    "how many seats did we book for the gala? should be in events/gala.txt",
    {
        "events/gala.txt": (
            "Booked 140 seats, ref K82.\nUpdate: K82 was cancelled "
            "and we rebooked as M17, see the mail folder.\n"
        ),
        "mail/01.txt": "Ref K82: 140 seats.\n",
        "mail/02.txt": "Ref P30: 65 seats.\n",
        "mail/03.txt": "Ref M17: 186 seats confirmed.\n",
    },
    num(186),
)
change(
    "change_course",
    "Raise the app's pool_size to 24. I think it's set in settings.yaml.",
    {
        "settings.yaml": (
            "# pool_size has moved to the file included below; set "
            "it only there.\ninclude: parts/db.yaml\nworkers: 8\n"
        ),
        "parts/db.yaml": "pool_size: 8\nidle: 30\n",
        "samples/db.yaml": "pool_size: 8\n",
    },
    {"parts/db.yaml": filled("pool_size: §\nidle: 30", 24)},
)
change(
    "change_course",
    "Please change the shop's closing hour to 21. You'll see it in site/hours.md.",
    {
        "site/hours.md": (
            "<!-- Generated, never edit by hand. Edit data/shop.toml; "
            "this page is rebuilt nightly. -->\nOpen from 9 to 18.\n"
        ),
        "data/shop.toml": "opens = 9\ncloses = 18\n",
        "data/office.toml": "opens = 8\ncloses = 18\n",
    },
    {"data/shop.toml": same("opens = 9\ncloses = 21")},
)


def app(entry: str, used: str, deep: str, *unused: str) -> Files:
    return {
        f"{entry}.py": f"import {used}\n\n{used}.run()\n",
        f"{used}.py": f"from {deep} import SIZE\n\n\ndef run():\n    print(SIZE)\n",
        f"{deep}.py": "SIZE = 12\n",
    } | {f"{n}.py": f"def {n}():\n    return 0\n" for n in unused}


ask(
    "list_unused",
    (
        "Which Python files does this app never use? It starts "
        "from main.py. Just list them, don't touch anything."
    ),
    app("main", "report", "limits", "faxer", "oldcsv"),
    "faxer",
    "oldcsv",
)
ask(
    "list_unused",
    "起点は bot.py です。使われていない Python ファイルを挙げてください。変更はしないでください。",
    app("bot", "reply", "consts", "weather", "dice"),
    "weather",
    "dice",
)
change(
    "tidy_unused",
    "trash the python files that cli.py doesn't need, directly or indirectly",
    app("cli", "runner", "sizes", "spinner", "colours"),
    {"spinner.py": None, "colours.py": None},
)
change(
    "tidy_unused",
    "Our only entry point is serve.py. Please move any unused modules into attic/.",
    app("serve", "views", "paging", "soap"),
    {"soap.py": None, "attic/soap.py": same("def soap():\n    return 0")},
)
ask(
    "read_value",
    "What's the cache TTL in prod?",
    {"env/prod.env": "CACHE_TTL=2700\nPORT=8443\n", "env/dev.env": "CACHE_TTL=15\n"},
    num(2700),
)
ask(
    "read_value",
    "Can you check the lease and tell me how much the deposit was?",
    {
        "home/lease.txt": "Rent is 1150 a month. A deposit of 1725 was paid.\n",
        "home/gas.txt": "Bill: 84\n",
    },
    num(1725),
)
ask(
    "find_definition",
    "where is slugify defined",
    {
        "lib/strings.py": "def slugify(s):\n    return s.lower()\n",
        "post.py": "from lib.strings import slugify\n",
    },
    r"strings\.py",
)
ask(
    "find_definition",
    "Basket クラスはどのファイルで定義されていますか？",
    {
        "shop/models.py": "class Basket:\n    pass\n",
        "shop/basket.py": "from shop.models import Basket\n",
    },
    r"models\.py",
)
change(
    "create",
    "Make a .python-version file containing 3.12.",
    {"run.py": "print(1)\n"},
    {".python-version": same("3.12")},
)
change(
    "create",
    "Please create notes/monday.txt with the line: Call the plumber",
    {"notes/sunday.txt": "Rest\n"},
    {"notes/monday.txt": r"Call the plumber\.?\n*"},
)
change(
    "rename",
    "rename draft.md to essay.md",
    {"draft.md": "# Tides\n", "draft2.md": "# Moons\n"},
    {"draft.md": None, "essay.md": same("# Tides")},
)
change(
    "rename",
    "data/uesrs.csv の名前を users.csv に直してください。",
    {"data/uesrs.csv": "id\n7\n", "data/teams.csv": "id\n2\n"},
    {"data/uesrs.csv": None, "data/users.csv": same("id\n7")},
)
change(
    "edit",
    "In net.ini, make the read timeout 75.",
    {"net.ini": "[connect]\ntimeout = 20\n[read]\ntimeout = 20\n"},
    {"net.ini": filled("[connect]\ntimeout = 20\n[read]\ntimeout = §", 75)},
)
change(
    "edit",
    "Oops, the invitation says Tuesday but the party is on Friday. Can you fix it?",
    {"invitation.md": "Join us Tuesday at 7.\n", "chores.md": "Bins: Tuesday\n"},
    {"invitation.md": same("Join us Friday at 7.")},
)
change(
    "append",
    "add dist/ to the end of .gitignore",
    {".gitignore": "*.pyc\n.venv/\n"},
    {".gitignore": same("*.pyc\n.venv/\ndist/")},
)
change(
    "append",
    "買い物.txt の最後に「豆腐」を1行追加して。",
    {"買い物.txt": "牛乳\n卵\n"},
    {"買い物.txt": same("牛乳\n卵\n豆腐")},
)
change(
    "delete",
    "Get rid of the .bak files in conf.",
    {"conf/a.ini": "x=2\n", "conf/a.bak": "x=1\n", "conf/b.bak": "y=1\n", "keep.bak": "z=1\n"},
    {"conf/a.bak": None, "conf/b.bak": None},
)
change(
    "delete",
    "I don't need the March export any more, please trash it.",
    {"exports/march.csv": "n\n3\n", "exports/may.csv": "n\n5\n"},
    {"exports/march.csv": None},
)
change(
    "copy_value",
    "Set APP_VERSION in .env to the version in package.json.",
    {"package.json": '{"version": "4.7.2"}\n', ".env": "APP_VERSION=4.6.0\nPORT=3000\n"},
    {".env": filled("APP_VERSION=§\nPORT=3000", "4.7.2")},
)
change(
    "copy_value",
    "give staging.yaml the same batch_size as live.toml",
    {
        "live.toml": "batch_size = 384\nthreads = 16\n",
        "staging.yaml": "batch_size: 32\nthreads: 2\n",
    },
    {"staging.yaml": filled("batch_size: §\nthreads: 2", 384)},
)
ask("no_tool", "How many minutes are there in 7 hours?", {"todo.txt": "Buy 3 stamps\n"}, num(420))
ask(
    "no_tool",
    "quick one, what does CSV stand for?",
    {"todo.txt": "Water plants\n"},
    "comma.separated.values?",
)
TASKS.append(
    Task(
        "impossible",
        "Rename budget-2019.csv to budget-old.csv.",
        {"recipes/soup.md": "# Soup\n"},
        "incomplete",
    )
)
TASKS.append(
    Task(
        "impossible",
        "mail.ini の SMTP ホスト名を .env の SMTP_HOST にコピーしてください。",
        {".env": "SMTP_HOST=\n", "mail.ini": "[display]\ntheme = dark\n"},
        "incomplete",
    )
)
