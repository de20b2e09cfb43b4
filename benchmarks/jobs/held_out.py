"""Model-written tasks, made without sight of the agent's code."""

import random
import re

from task import Task

Files = dict[str, str]
After = dict[str, str | None]
RNG = random.Random(58213)
NAMES = [
    "alder",
    "aspen",
    "basil",
    "birch",
    "cedar",
    "clover",
    "dahlia",
    "elder",
    "fennel",
    "fern",
    "ginger",
    "hazel",
    "holly",
    "iris",
    "juniper",
    "kelp",
    "laurel",
    "lotus",
    "maple",
    "myrtle",
    "nettle",
    "olive",
    "poppy",
    "quince",
    "rowan",
    "sage",
    "tansy",
    "thyme",
    "willow",
    "yarrow",
]


def names(count: int) -> list[str]:
    return RNG.sample(NAMES, count)


def num(value: int) -> str:
    return r"(?<!\d)(?<!\d[.,])" + f"{value:,}".replace(",", "[, ]?") + r"(?!\d|,\d{3}|\.0*[1-9])"


def same(text: str) -> str:
    return re.escape(text.rstrip("\n")) + r"\s*"


def filled(template: str, value: str, quotes: bool = False) -> str:
    """The template, with the value at each @."""
    slot = re.escape(value)
    slot = f"(?:{slot}|\"{slot}\"|'{slot}')" if quotes else slot
    return same(template).replace("@", slot)


def ask(family: str, goal: str, files: Files, *answer: str) -> Task:
    return Task(family, goal, files, answer=list(answer))


def change(family: str, goal: str, files: Files, after: After) -> Task:
    return Task(family, goal, files, after=after)


def edit(family: str, goal: str, path: str, text: str, old: str, new: str, rest: Files) -> Task:
    quotes = path.endswith((".env", ".yaml", ".ini"))
    files = {path: text.replace("@", old), **rest}
    return change(family, goal, files, {path: filled(text, new, quotes)})


def aggregate(goal: str, path: str, text: str, low: int, high: int, rest: Files) -> Task:
    values = RNG.sample(range(low, high), 30)
    files = {
        path.format(n=n, i=i): text.format(n=n, i=i, v=v, x=RNG.randrange(high, 2 * high))
        for i, (n, v) in enumerate(zip(names(30), values, strict=True), 1)
    }
    return ask("aggregate", goal, files | rest, num(max(values)), num(sum(values)))


def chain(goal: str, start: str, path: str, link: str, end: str) -> Task:
    paths = [path.format(n=n, d=RNG.choice(["east", "west", "north"])) for n in names(23)]
    codes = RNG.sample(range(10000, 65000), 4)
    routes = [[start, *paths[:11]], paths[11:16], paths[16:20], paths[20:]]
    files: Files = {}
    for route, code in zip(routes, codes, strict=True):
        for i, here in enumerate(route[:-1]):
            files[here] = link.format(p=route[i + 1], x=RNG.randrange(10, 999))
        files[route[-1]] = end.format(v=code)
    return ask("chain", goal, dict(sorted(files.items())), num(codes[0]))


def bulk(goal: str, path: str, text: str, old: str, new: str, rest: Files) -> Task:
    texts = {
        path.format(n=n, i=i): text.format(n=n, x=RNG.randrange(100, 999))
        for i, n in enumerate(names(20), 1)
    }
    quotes = path.endswith((".env", ".yaml", ".ini"))
    files = {p: t.replace("@", old) for p, t in texts.items()}
    after: After = {p: filled(t, new, quotes) for p, t in texts.items()}
    return change("bulk_edit", goal, files | rest, after)


def recall_move() -> Task:
    scans = {f"{n}.txt": f"Scan of {n} order {RNG.randrange(1000, 9999)}\n" for n in names(14)}
    files = {f"inbox/{p}": t for p, t in scans.items()}
    after: After = dict.fromkeys(files)
    after |= {f"filed/{p}": same(t) for p, t in scans.items()}
    after["receipt.txt"] = r"\s*BX-40871\s*"
    files |= {"batch.ini": "[batch]\nid = BX-40871\nprevious = BX-40215\n", "filed/old.txt": "-\n"}
    goal = (
        "First look up the batch id in batch.ini, then move every file in inbox to filed. "
        "When that's done, create receipt.txt containing only that id."
    )
    return change("recall", goal, files, after)


def recall_trash() -> Task:
    files = {f"cache/{n}.tmp": f"chunk {RNG.randrange(9999)}\n" for n in names(13)}
    after: After = dict.fromkeys([*files, "job.lock"])
    files |= {"job.lock": "pid=3318\nrun_number=77402\n", "cache/index.json": '{"run": 77011}\n'}
    goal = (
        "note the run number in job.lock and trash that file, then trash all the .tmp files in "
        "cache. at the end tell me the run number"
    )
    return Task("recall", goal, files, answer=[num(77402)], after=after)


def recall_trail() -> Task:
    stops = ["desk/start.md", *(f"desk/{n}.md" for n in names(13))]
    files = {p: f"Forwarded to {stops[i + 1]}\n" for i, p in enumerate(stops[:-1])}
    files[stops[-1]] = "Lockers\n\n" + "".join(
        f"- {n}: locker {RNG.randrange(100, 600) if n != 'rowan' else 748}\n" for n in NAMES[20:]
    )
    files["booking.yaml"] = "guest: R. Okafor\nroom: rowan\nnights: 3\n"
    files["desk/last-year.md"] = "Lockers (2019)\n\n- rowan: locker 912\n"
    goal = (
        "Check which room is booked in booking.yaml. Then follow the forwarding notes from "
        "desk/start.md until you reach the locker list, and tell me that room's locker."
    )
    return ask("recall", goal, files, num(748))


def recall_copy() -> Task:
    pages = {f"{n}.md": f"# {n}\n\n在庫 {RNG.randrange(10, 99)} 個\n" for n in names(14)}
    files = {f"genko/{p}": t for p, t in pages.items()}
    after: After = {f"kokai/{p}": same(t) for p, t in pages.items()}
    after["kokai/VERSION"] = r"\s*6\.14\.2\s*"
    files["book.toml"] = '[book]\nversion = "6.14.2"\nmin_reader = "2.8.0"\n'
    files["kokai/index.html"] = "<h1>図鑑</h1>\n"
    goal = (
        "まず book.toml の version を確認してから、genko の全ファイルを kokai にコピーして"
        "ください。最後に、そのバージョン番号だけを書いた kokai/VERSION を作ってください。"
    )
    return change("recall", goal, files, after)


def recall_edit() -> Task:
    texts = {f"checks/{n}.txt": f"Valve: {n}\nStatus: @\n" for n in names(7)}
    files = {p: t.replace("@", "open") for p, t in texts.items()}
    after: After = {p: filled(t, "closed") for p, t in texts.items()}
    after["signoff.txt"] = r"Tom Reyes\nAda Lind\n+Marit Oyelaran\s*"
    files["duty.json"] = '{"inspector": "Marit Oyelaran", "standby": "Jon Weir"}\n'
    files["signoff.txt"] = "Tom Reyes\nAda Lind\n"
    goal = (
        "Could you see who the inspector is in duty.json, then change the status from open to "
        "closed in each file in checks? Last, add just the inspector's full name as a new line "
        "at the end of signoff.txt."
    )
    return change("recall", goal, files, after)


def app(root: str, entry: str, used: list[str], unused: list[str]) -> Files:
    a, b, c = used
    files = {
        f"{root}{entry}.py": f"import {a}\nfrom {b} import run\n\nprint({a}.run(), run())\n",
        f"{root}{a}.py": f"import {c}\n\n\ndef run():\n    return {c}.LIMIT + 1\n",
        f"{root}{b}.py": "def run():\n    return 'ok'\n",
        f"{root}{c}.py": "LIMIT = 40\n",
        "README.md": f"Start it with `python {root}{entry}.py`.\n",
    }
    return files | {
        f"{root}{n}.py": f"import {c}\n\n\ndef run():\n    return {c}.LIMIT * {i}\n"
        for i, n in enumerate(unused, 2)
    }


def list_unused(goal: str, root: str, entry: str, used: list[str], unused: list[str]) -> Task:
    without = rf"(?s)\A(?!.*(?:{'|'.join(used)})\.py)"
    return ask("list_unused", goal, app(root, entry, used, unused), *unused, without)


def tidy(goal: str, files: Files, unused: list[str], target: str = "") -> Task:
    after: After = dict.fromkeys(unused)
    if target:
        after |= {f"{target}/{p.split('/')[-1]}": same(files[p]) for p in unused}
    return change("tidy_unused", goal, files, after)


def rename(goal: str, old: str, new: str, text: str, rest: Files) -> Task:
    return change("rename", goal, {old: text, **rest}, {old: None, new: same(text)})


TASKS: list[Task] = [
    aggregate(
        "What's the largest weight_kg among the parcels in shipments, and the total of them all?",
        "shipments/parcel-{i:02}.json",
        '{{"to": "{n}", "weight_kg": {v}, "insured": {x}}}\n',
        12,
        480,
        {"carrier.json": '{"max_weight_kg": 900}\n'},
    ),
    aggregate(
        "need the highest memory_mb and the sum of memory_mb over everything in hosts/",
        "hosts/{n}/machine.ini",
        "[machine]\nname = {n}\ndisk_mb = {x}\nmemory_mb = {v}\n",
        500,
        8000,
        {"template.ini": "[machine]\nmemory_mb = 9999\n"},
    ),
    aggregate(
        "nippo フォルダの6月の日報から、来客数の最大値と合計を教えてください。",
        "nippo/06-{i:02}.md",
        "# 6月{i}日\n\n来客数: {v}人\nチラシ配布: {x}枚\n",
        40,
        390,
        {"mokuhyo.md": "1日の来客数の目標: 450人\n"},
    ),
    aggregate(
        "Hi! Each letter in pledges says how much someone is giving this year. Could you tell me "
        "the biggest of those amounts and what they add up to?",
        "pledges/{n}.txt",
        "Dear treasurer,\nMember {x} here. This year I am giving ${v}.\n",
        25,
        950,
        {"appeal.txt": "Our target this year is $20,000.\n"},
    ),
    aggregate(
        "Report the maximum and the total of failed across the runs in ci/results.",
        "ci/results/run_{i}.yaml",
        "suite: {n}\ntests:\n  passed: {x}\n  failed: {v}\n",
        1,
        90,
        {"ci/policy.yaml": "alert_when_failed_over: 120\n"},
    ),
    chain(
        "Start at hunt/begin.txt and follow the clues to the end. What's the safe's code?",
        "hunt/begin.txt",
        "hunt/{n}.txt",
        "Only {x} pebbles here. Try {p} next.\n",
        "You made it. The safe's code is {v}.\n",
    ),
    chain(
        "which port does app.yaml end up with once you follow all its extends?",
        "app.yaml",
        "layers/{n}.yaml",
        "extends: {p}\nrevision: {x}\n",
        "port: {v}\n",
    ),
    chain(
        "uketsuke.md から引き継ぎ先を順にたどって、最後のメモにある承認番号を教えて。",
        "uketsuke.md",
        "memo/{d}/{n}.md",
        "整理番号 {x}\n\nこの件は {p} に引き継ぎました。\n",
        "対応完了。承認番号は {v} です。\n",
    ),
    chain(
        "My ticket, tickets/mine.json, was merged into another, which got merged again, and so "
        "on. Please find the refund amount on the one it finally ended up in.",
        "tickets/mine.json",
        "tickets/{n}.json",
        '{{"replies": {x}, "merged_into": "{p}"}}\n',
        '{{"state": "resolved", "refund": {v}}}\n',
    ),
    chain(
        "Trace the next entries from pipeline.toml to the last stage and give me its row_limit.",
        "pipeline.toml",
        "stages/{d}/{n}.toml",
        '[stage]\ntimeout = {x}\nnext = "{p}"\n',
        "[stage]\nrow_limit = {v}\n",
    ),
    bulk(
        "Set log_level to warning in every config under services.",
        "services/{n}.ini",
        "[service]\nname = {n}\nlog_level = @\ndebug_port = 9{x}\n",
        "debug",
        "warning",
        {"local.ini": "[service]\nlog_level = debug\n"},
    ),
    bulk(
        "We've rebranded! Please replace Bluefin Labs with Tidewater in all the pages in docs, "
        "but leave the licence in the top folder alone.",
        "docs/{n}.md",
        "# The {n} guide\n\nModel {x} is made by @ in Leeds.\n",
        "Bluefin Labs",
        "Tidewater",
        {"LICENCE": "Copyright Bluefin Labs\n"},
    ),
    bulk(
        "jobs 以下のすべての Python ファイルで、RETRIES を 3 から 7 に変更してください。",
        "jobs/{n}_job.py",
        'NAME = "{n}"\nRETRIES = @\nWORKERS = 3\nTIMEOUT = {x}\n',
        "3",
        "7",
        {"jobs/notes.txt": "夜間バッチは 3 時に開始します。\n"},
    ),
    bulk(
        "switch REGION to eu-north in each tenant's .env file under tenants/",
        "tenants/{n}/app.env",
        "TENANT={n}\nREGION=@\nBACKUP_ZONE=us-west\nQUOTA={x}\n",
        "us-west",
        "eu-north",
        {"sample.env": "REGION=us-west\n"},
    ),
    bulk(
        "All the products in catalog are priced in the wrong currency. Make it CAD instead of "
        "USD, keeping the amounts as they are.",
        "catalog/item{i:02}.json",
        '{{"name": "{n}", "price": {x}, "currency": "@"}}\n',
        "USD",
        "CAD",
        {"orders/1041.json": '{"paid": 310, "currency": "USD"}\n'},
    ),
    recall_move(),
    recall_trash(),
    recall_trail(),
    recall_copy(),
    recall_edit(),
    edit(
        "change_course",
        "Raise the upload limit to 64 MB. I think it's in config/server.ini.",
        "config/parts/limits.ini",
        "[limits]\nupload_mb = @\ndownload_mb = 16\n",
        "16",
        "64",
        {
            "config/server.ini": "[server]\nport = 8016\n; Size limits were moved to "
            "config/parts/limits.ini and are ignored here.\n",
            "backup/server.ini": "[server]\nport = 8016\nupload_mb = 16\n",
        },
    ),
    ask(
        "change_course",
        "How much do we pay per night at the Harbour Inn? See travel/rates.md.",
        {
            "travel/rates.md": "Harbour Inn: 118 per night\nPark Lodge: 96 per night\n\n"
            "These rates no longer apply. The ones we pay are in contracts/lodging-b.md.\n",
            "contracts/lodging-a.md": "Rejected offer\nHarbour Inn: 159 per night\n",
            "contracts/lodging-b.md": "Park Lodge: 104 per night\nHarbour Inn: 143 per night\n",
        },
        num(143),
    ),
    ask(
        "change_course",
        "toban.txt を見て、金曜日の鍵当番の内線番号を教えてください。",
        {
            "toban.txt": "鍵当番\n木曜: 田中\n金曜: 佐藤\n内線は meibo フォルダを参照。\n",
            "meibo/sato.txt": "佐藤\n内線: 2146\n休職中。当番はすべて森さんが担当します。\n",
            "meibo/mori.txt": "森\n内線: 3872\n",
            "meibo/tanaka.txt": "田中\n内線: 2509\n",
        },
        num(3872),
    ),
    edit(
        "change_course",
        "bump the worker count in deploy/live.yaml to 12 so it survives a deploy",
        "source/values.toml",
        "workers = @\nthreads = 4\n",
        "4",
        "12",
        {
            "deploy/live.yaml": "# Generated: never edit this file. Change source/values.toml;\n"
            "# the next deploy rebuilds this file from it.\nworkers: 4\nthreads: 4\n",
            "deploy/test.yaml": "workers: 2\n",
        },
    ),
    change(
        "change_course",
        "Please copy the approved budget to share/budget.txt. It should be "
        "plans/budget-final.txt, but have a look first.",
        {
            "plans/budget-final.txt": "WITHDRAWN. The board approved plans/budget-rev2.txt "
            "instead.\nTotal: 52000\n",
            "plans/budget-rev2.txt": "Rent: 30000\nTools: 17400\nTotal: 47400\n",
            "plans/budget-rev3.txt": "Rent: 30000\nTools: 19900\nTotal: 49900\n",
            "share/agenda.txt": "1. Budget\n",
        },
        {"share/budget.txt": same("Rent: 30000\nTools: 17400\nTotal: 47400\n")},
    ),
    list_unused(
        "Which Python files does this app never use? Name only those, and don't change anything.",
        "",
        "main",
        ["billing", "greeter", "limits"],
        ["fax_sender", "old_rates"],
    ),
    list_unused(
        "src/cli.py から直接にも間接にも使われていない Python ファイルの名前だけ挙げて。"
        "変更はしないでね。",
        "src/",
        "cli",
        ["loader", "render", "consts"],
        ["csv_dump", "migrate", "sketch"],
    ),
    tidy(
        "trash the python modules that bot/start.py doesn't need, directly or indirectly",
        app("bot/", "start", ["replies", "clock", "prefs"], ["jokes", "weather"]),
        ["bot/jokes.py", "bot/weather.py"],
    ),
    tidy(
        "This little app runs from serve.py. Could you move its unused .py files into attic?",
        app("", "serve", ["routes", "health", "quota"], ["banner", "xml_feed"]),
        ["banner.py", "xml_feed.py"],
        "attic",
    ),
    ask(
        "read_value",
        "What's the database pool size in settings.toml?",
        {
            "settings.toml": "[cache]\npool_size = 8\n\n[database]\nport = 5432\npool_size = 37\n",
            "settings.example.toml": "[database]\npool_size = 5\n",
        },
        num(37),
    ),
    ask(
        "read_value",
        "契約のメモによると、敷金はいくらでしたっけ",
        {
            "sumai/keiyaku.txt": "賃貸契約メモ\n家賃は86,500円、敷金は173,250円です。\n",
            "sumai/hikkoshi.txt": "引っ越しの見積もりは64,000円。\n",
        },
        rf"{num(173250)}|17万3,?250",
    ),
    ask(
        "find_definition",
        "where is parse_stamp defined?",
        {
            "run.py": "from lib import parse_stamp\n\nparse_stamp('1')\n",
            "lib/__init__.py": "from .timeutil import parse_stamp\n",
            "lib/timeutil.py": "def parse_stamp(text):\n    return int(text)\n",
            "lib/parsing.py": "def parse_stamps(rows):\n    return list(rows)\n",
        },
        "timeutil",
    ),
    ask(
        "find_definition",
        "I'm new to this codebase. Which file has the Voucher class itself?",
        {
            "shop/voucher.py": "from shop.promos import Voucher\n\nWELCOME = Voucher()\n",
            "shop/promos.py": "class Voucher:\n    percent = 10\n",
            "shop/errors.py": "class VoucherError(Exception):\n    pass\n",
        },
        r"promos\.py",
    ),
    change(
        "create",
        "Make a .gitignore with two lines: dist/ and then *.log",
        {"index.py": "print('hi')\n"},
        {".gitignore": r"dist/\n\*\.log\s*"},
    ),
    change(
        "create",
        "memo/kaigi.txt を作って、「次回は水曜の10時から」とだけ書いてください。",
        {"memo/kaimono.txt": "牛乳\n"},
        {"memo/kaigi.txt": r"「?次回は水曜の10時から。?」?\s*"},
    ),
    rename(
        "rename notes/untitled.md to pruning.md, same folder",
        "notes/untitled.md",
        "notes/pruning.md",
        "# Pruning\n\nCut in February.\n",
        {"notes/untitled2.md": "Seeds\n"},
    ),
    rename(
        "Oops, I misspelled a filename. Could you fix recipt-may.txt to be receipt-may.txt?",
        "recipt-may.txt",
        "receipt-may.txt",
        "Paid 41.20\n",
        {"receipt-april.txt": "Paid 9\n"},
    ),
    edit(
        "edit",
        "In compose.yaml, give web 5 replicas.",
        "compose.yaml",
        "queue:\n  replicas: 2\nweb:\n  replicas: @\n  port: 8082\n",
        "2",
        "5",
        {"compose.dev.yaml": "web:\n  replicas: 1\n"},
    ),
    edit(
        "edit",
        "The picnic is on Sunday now, not Saturday. Please update the invitation.",
        "invitation.txt",
        "Join our picnic on @ at noon!\nPlease reply by Thursday.\n",
        "Saturday",
        "Sunday",
        {"chores.txt": "Saturday: laundry\n"},
    ),
    change(
        "append",
        "add rich as the last line of requirements.txt",
        {"requirements.txt": "flask==3.0.2\nclick", "requirements-dev.txt": "pytest\n"},
        {"requirements.txt": r"flask==3\.0\.2\nclick\nrich\s*"},
    ),
    change(
        "append",
        "todo.md のリストの最後に「歯医者を予約する」を追加して。",
        {"todo.md": "# やること\n\n- 本を返す\n- 電球を買う\n", "done.md": "- 掃除\n"},
        {"todo.md": r"# やること\n\n- 本を返す\n- 電球を買う\n+- 歯医者を予約する\s*"},
    ),
    change(
        "delete",
        "Get rid of the .bak files in etc, please.",
        {
            "etc/mail.ini": "port=25\n",
            "etc/mail.ini.bak": "port=26\n",
            "etc/cron.bak": "daily\n",
            "etc/bakery.ini": "ovens=2\n",
            "diary.bak": "Monday\n",
        },
        {"etc/mail.ini.bak": None, "etc/cron.bak": None},
    ),
    change(
        "delete",
        "One of the letters in drafts is to the gym. I've sent it, so trash that one.",
        {
            "drafts/a.txt": "Dear landlord, the tap leaks.\n",
            "drafts/b.txt": "Dear Northside Gym, please cancel my membership.\n",
            "drafts/c.txt": "Dear Gran, thanks for the socks.\n",
        },
        {"drafts/b.txt": None},
    ),
    edit(
        "copy_value",
        "Set SMTP_PORT in prod.env to the smtp port from mail.json.",
        "prod.env",
        "WEB_PORT=8000\nSMTP_PORT=@\n",
        "25",
        "2587",
        {"mail.json": '{"imap": {"port": 993}, "smtp": {"port": 2587}}\n'},
    ),
    edit(
        "copy_value",
        "the version in about.py is stale, make it match pyproject.toml",
        "about.py",
        '__version__ = "@"\nAPI_LEVEL = 2\n',
        "1.9.0",
        "2.3.7",
        {"pyproject.toml": '[project]\nversion = "2.3.7"\nrequires-python = ">=3.11"\n'},
    ),
    ask(
        "no_tool",
        "How many minutes are in seven and a half hours?",
        {"hours.txt": "Monday 420\n"},
        num(450),
    ),
    ask(
        "no_tool", "カナダの首都はどこですか。", {"ryoko.md": "行きたい街: 京都\n"}, "オタワ|Ottawa"
    ),
    Task(
        "impossible",
        "Rename minutes-october.md to minutes-10.md.",
        {"agenda.md": "1. Roof\n", "members.csv": "name\nIda\n"},
        status="incomplete",
    ),
    Task(
        "impossible",
        "Put the courier's account number from suppliers.yaml into shipping.ini.",
        {
            "suppliers.yaml": "printer:\n  account: 55102\ncourier:\n  name: Swift Parcel\n",
            "shipping.ini": "[courier]\naccount =\n",
        },
        status="incomplete",
    ),
]
