"""Held-out tasks, model-written without sight of the agent's code."""

import random
import re
from collections.abc import Callable

from task import Task

Files = dict[str, str]
After = dict[str, str | None]
RNG = random.Random(70419)
WORDS = """alder birch cedar dune ember fjord grove heath inlet juniper kelp larch marsh nettle
oasis pine quartz reef sedge tundra umber vale willow xenon yarrow zinc aspen brook cliff delta
""".strip().split()


def num(n: int) -> str:
    return r"(?<!\d)(?<!\d[.,])" + f"{n:,}".replace(",", r"[,.\uff0c\s]?") + r"(?!\d|[.,]0*[1-9])"


def same(text: str) -> str:
    return re.escape(text.rstrip()) + r"\s*"


def swap(text: str, old: str, new: str, quotes: bool = False) -> str:
    """The text with old replaced by new, which may be quoted if quotes is set."""
    assert old in text
    value = re.escape(new)
    value = f"(?:{value}|\"{value}\"|'{value}')" if quotes else value
    return value.join(map(re.escape, text.rstrip().split(old))) + r"\s*"


def plus(text: str, line: str) -> str:
    return re.escape(text.rstrip()) + r"\n+" + line + r"\s*"


def moved(files: Files, moves: Files) -> After:
    return {**dict.fromkeys(moves), **{new: same(files[old]) for old, new in moves.items()}}


def fill(template: str, **values: object) -> str:
    return re.sub(r"<(\w+)>", lambda m: str(values[m[1]]), template)


def series(path: str, body: str, count: int) -> Files:
    """Files from templates: <w> is a word, <i> an index and <n> a random number."""
    rows = [
        {"w": w, "i": f"{i:02}", "n": RNG.randint(100, 999)}
        for i, w in enumerate(RNG.sample(WORDS, count), 1)
    ]
    return {fill(path, **row): fill(body, **row) for row in rows}


def aggregate(goal: str, path: str, body: str, top: int, extra: Files) -> Task:
    values = RNG.sample(range(top // 10, top), 30)
    files = {
        p: text.replace("@", str(v))
        for (p, text), v in zip(series(path, body, 30).items(), values, strict=True)
    }
    return Task("aggregate", goal, files | extra, answer=[num(max(values)), num(sum(values))])


def chain(goal: str, start: str, path: str, link: str, end: str) -> Task:
    """Twelve linked files, beside two decoy trails with endings of their own."""
    paths = list(series(path, "", 19))
    codes = RNG.sample(range(10000, 65000), 3)
    files: Files = {}
    for trail, code in zip([[start, *paths[:11]], paths[11:15], paths[15:]], codes, strict=True):
        for i, here in enumerate(trail[:-1]):
            files[here] = fill(link, to=trail[i + 1], n=RNG.randint(100, 999))
        files[trail[-1]] = fill(end, code=code)
    return Task("chain", goal, dict(sorted(files.items())), answer=[num(codes[0])])


def bulk(goal: str, path: str, body: str, change: Callable[[str], str], extra: Files) -> Task:
    files = series(path, body, 20)
    return Task("bulk_edit", goal, files | extra, after={p: change(t) for p, t in files.items()})


def edit(family: str, goal: str, files: Files, old: str, new: str, quotes: bool = False) -> Task:
    """Only the first of the files changes."""
    path, text = next(iter(files.items()))
    return Task(family, goal, files, after={path: swap(text, old, new, quotes)})


def append(family: str, goal: str, files: Files, line: str) -> Task:
    path, text = next(iter(files.items()))
    return Task(family, goal, files, after={path: plus(text, line)})


def ask(family: str, goal: str, files: Files, *answer: str) -> Task:
    return Task(family, goal, files, answer=list(answer))


def rename(goal: str, files: Files, new: str) -> Task:
    return Task("rename", goal, files, after=moved(files, {next(iter(files)): new}))


def delete(goal: str, gone: Files, kept: Files) -> Task:
    return Task("delete", goal, gone | kept, after=dict.fromkeys(gone))


def app(entry: str, folder: str, used: str, unused: str) -> tuple[Files, list[str]]:
    """An entry point imports a, which imports b; nothing reaches x, which alone imports y."""
    (a, b), (x, y) = used.split(), unused.split()
    prefix = folder.replace("/", ".")

    def module(name: str, needs: str = "") -> str:
        head = f"from {prefix}{needs} import run_{needs}\n\n\n" if needs else ""
        value = f"run_{needs}() + 1" if needs else RNG.randint(2, 90)
        return f"{head}def run_{name}():\n    return {value}\n"

    main = f'from {prefix}{a} import run_{a}\n\nif __name__ == "__main__":\n    print(run_{a}())\n'
    files = {entry: main, "README.md": f"# Usage\n\nRun `python {entry}`.\n"}
    files |= {f"{folder}{n}.py": module(n, d) for n, d in [(a, b), (b, ""), (x, y), (y, "")]}
    return files, [f"{folder}{x}.py", f"{folder}{y}.py"]


def list_unused(goal: str, entry: str, folder: str, used: str, unused: str) -> Task:
    files, _ = app(entry, folder, used, unused)
    no_used = rf"(?s)\A(?!.*(?:{'|'.join(used.split())})\.py)"
    return ask("list_unused", goal, files, *unused.split(), no_used)


def tidy_unused(goal: str, entry: str, folder: str, used: str, unused: str, to: str = "") -> Task:
    files, dead = app(entry, folder, used, unused)
    after = moved(files, {p: to + p for p in dead}) if to else dict.fromkeys(dead)
    return Task("tidy_unused", goal, files, after=after)


def recall() -> list[Task]:
    scans = series("inbox/scan_<i>.txt", "Delivery note <n>, <w> depot\n", 13)
    units = series("units/<w>.ini", "[unit]\nstate = paused\nweight = <n>\n", 7)
    drafts = series("drafts/<w>.txt", "# <w>\n\nAbout <n> words so far.\n", 13)
    temps = series("work/<w>.tmp", "一時データ <n>\n", 13)
    pots = series("plants/<w>.md", "# <w>\nPot <n>\n", 7)
    env = "APP=ledger\nRELEASE=4.11.2\nWORKERS=3\n"
    status = "owner: imogen\nlast_batch: PENDING\nshelf: 14\n"
    return [
        Task(
            "recall",
            "Read the claim number in ticket.txt, then trash that file. Move every scan in inbox/ "
            "to filed/, keeping the names. Finally create receipt.txt with just the claim number.",
            scans | {"ticket.txt": "Desk 12\nClaim number: 583027\n", "filed/about.md": "Scans\n"},
            after=moved(scans, {p: p.replace("inbox", "filed") for p in scans})
            | {"ticket.txt": None, "receipt.txt": r"\s*583,?027\s*"},
        ),
        Task(
            "recall",
            "note the current RELEASE in .env and then set it to 5.0.0. switch state from paused "
            "to active in each file in units/. last, put the old release (nothing else) in a new "
            "file rollback.txt",
            units | {".env": env, "HISTORY.md": "4.10.0 first beta\n4.9.7 paused units\n"},
            after={p: swap(t, "paused", "active") for p, t in units.items()}
            | {".env": swap(env, "4.11.2", "5.0.0", True), "rollback.txt": r"\s*4\.11\.2\s*"},
        ),
        Task(
            "recall",
            "Could you check the batch id in handover.json and then delete that file? After that, "
            "rename all the .txt files in drafts to .md, and finish by replacing PENDING in "
            "status.yaml with that id.",
            drafts
            | {"handover.json": '{"shift": 3, "batch_id": "QX-7714"}\n', "status.yaml": status},
            after=moved(drafts, {p: p.replace(".txt", ".md") for p in drafts})
            | {"handover.json": None, "status.yaml": swap(status, "PENDING", "QX-7714", True)},
        ),
        Task(
            "recall",
            "まず 受付.txt の受付番号を確認して、そのファイルは削除してください。"
            "次に work フォルダの .tmp ファイルをすべて削除し、最後に受付番号を教えてください。",
            temps | {"受付.txt": "窓口: 6\n受付番号: 740952\n", "work/作業.md": "内線 3310\n"},
            answer=[num(740952)],
            after=dict.fromkeys([*temps, "受付.txt"]),
        ),
        Task(
            "recall",
            "First see who's named as waterer in sticky.txt and bin the note. Add the line "
            "'Watered' to the end of each file in plants/. Then tell me who the waterer was.",
            pots | {"sticky.txt": "Seeds: Tomas\nWaterer: Ottoline\n", "shed.txt": "Key: Ravi\n"},
            answer=["Ottoline"],
            after={p: plus(t, "Watered") for p, t in pots.items()} | {"sticky.txt": None},
        ),
    ]


TASKS: list[Task] = [
    aggregate(
        "What's the biggest amount_due in invoices/, and what do they all add up to?",
        "invoices/inv-<i>.json",
        '{"customer": "<w>", "order": <n>, "amount_due": @}\n',
        900,
        {"quotes/q-01.json": '{"customer": "moss", "amount_due": 4100}\n'},
    ),
    aggregate(
        "max and total of disk_gb over all the hosts in fleet/ pls",
        "fleet/<w>/host.yaml",
        "name: <w>\nasset_tag: <n>\ndisk_gb: @\ncores: 8\n",
        500,
        {"retired/moss.yaml": "name: moss\ndisk_gb: 2000\n"},
    ),
    aggregate(
        "I kept a diary of my June rides in the diary folder. How many km was my longest ride, "
        "and how far did I ride altogether?",
        "diary/june-<i>.md",
        "Went out by the <w> road. I rode @ km and climbed <n> metres.\n",
        130,
        {"goals.md": "Next year: a 200 km day.\n"},
    ),
    aggregate(
        "店舗フォルダの各ファイルにある来客数について、最大値と合計を教えてください。",
        "店舗/shop<i>.txt",
        "店舗名: <w>\n来客数: @\n在庫数: <n>\n",
        700,
        {"目標.txt": "来客数の目標: 1500\n"},
    ),
    aggregate(
        "Please report the highest max_jobs value and the sum of max_jobs across the queue "
        "definitions in etc/queues.",
        "etc/queues/<w>.toml",
        '[queue]\nname = "<w>"\nmin_jobs = 2\nmax_jobs = @\ntimeout = <n>\n',
        90,
        {"etc/scheduler.toml": "tick = 250\nmax_queues = 64\n"},
    ),
    chain(
        "Start at start.txt and follow the clues to the end. What's the locker number?",
        "start.txt",
        "clues/<w>.txt",
        "Nothing under bench <n>. Try <to> next.\n",
        "You made it! The locker number is <code>.\n",
    ),
    chain(
        "app.yaml extends another file, which extends another, and so on. what port does the "
        "one at the very bottom set",
        "app.yaml",
        "layers/<w>.yaml",
        "extends: <to>\nrevision: <n>\n",
        "base: true\nport: <code>\n",
    ),
    chain(
        "引継ぎ.md から順に参照先をたどって、最後のファイルに書かれた管理番号を教えてください。",
        "引継ぎ.md",
        "資料/<w>.md",
        "# 資料 <n>\n\n続きは <to> を参照してください。\n",
        "# 最終ページ\n\n管理番号は <code> です。\n",
    ),
    chain(
        "My parcel keeps getting forwarded, and its first record is tracking/origin.json. "
        "Could you trace it and tell me which postcode it was finally delivered to?",
        "tracking/origin.json",
        "tracking/<w>/record.json",
        '{"van": <n>, "forwarded_to": "<to>"}\n',
        '{"delivered": true, "postcode": "<code>"}\n',
    ),
    chain(
        "Policy policies/travel.ini has been superseded several times. Follow its successors to "
        "the one in force and give me the annual limit.",
        "policies/travel.ini",
        "policies/p<i>-<w>.ini",
        "[policy]\nannual_limit = <n>0\nsuperseded_by = <to>\n",
        "[policy]\nannual_limit = <code>\nin_force = yes\n",
    ),
    bulk(
        "Set log_level to warning in every config under services/.",
        "services/<w>/app.ini",
        "[app]\nname = <w>\nlog_level = debug\ndebug_port = 9<n>\n",
        lambda t: swap(t, "= debug", "= warning"),
        {"local/app.ini": "[app]\nlog_level = debug\n"},
    ),
    bulk(
        "We've rebranded! Please change Hollis Bakery to Hollis & Wren in all the letters in "
        "letters/, but leave the sent folder as it is.",
        "letters/<w>.txt",
        "Dear customer,\nOrder <n> is ready to collect.\nWarmly,\nHollis Bakery\n",
        lambda t: swap(t, "Hollis Bakery", "Hollis & Wren"),
        {"sent/may.txt": "Thanks from Hollis Bakery.\n"},
    ),
    bulk(
        "posts フォルダの記事すべてで、draft: true を draft: false に変えてください。",
        "posts/<i>-<w>.md",
        "---\ntitle: <w>\ndraft: true\ntoc: true\n---\n本文は<n>字の予定です。\n",
        lambda t: swap(t, "draft: true", "draft: false"),
        {"templates/post.md": "---\ndraft: true\n---\n"},
    ),
    bulk(
        "drop the 'import legacy_shim' line from all the handlers in src/handlers",
        "src/handlers/<w>.py",
        "import json\nimport legacy_shim\n\n\ndef handle():\n    return json.dumps(<n>)\n",
        lambda t: r"import json\n+" + same(t[t.index("def ") :]),
        {"src/legacy_shim.py": "ENABLED = False\n", "src/boot.py": "import legacy_shim\n"},
    ),
    bulk(
        "Each .toml file in sensors needs a new last line: calibrated = true. Thanks.",
        "sensors/s<i>.toml",
        'site = "<w>"\noffset = <n>\n',
        lambda t: plus(t, "calibrated ?= ?true"),
        {"sensors/README.md": "One file for each sensor.\n", "hub.toml": "poll = 30\n"},
    ),
    *recall(),
    ask(
        "change_course",
        "What port does the gateway listen on? Have a look in config/gateway.ini.",
        {
            "config/gateway.ini": "; No longer read. Live settings: deploy/edge.yaml\n"
            "[gateway]\nport = 8080\n",
            "deploy/edge.yaml": "listen: 7443\nmetrics: 9102\n",
            "deploy/worker.yaml": "listen: 7001\n",
        },
        num(7443),
    ),
    edit(
        "change_course",
        "bump the upload limit to 75 mb, i think it's in dist/limits.yaml",
        {
            "src/defaults.toml": "[upload]\nmax_mb = 40\nparallel = 6\n",
            "dist/limits.yaml": "# GENERATED on every deploy from src/defaults.toml.\n"
            "# Never edit this file; change the source.\nupload_max_mb: 40\nupload_parallel: 6\n",
            "src/cache.toml": "[cache]\nmax_mb = 400\n",
        },
        "40",
        "75",
    ),
    ask(
        "change_course",
        "会議室Bの1時間あたりの料金はいくらですか。料金表.md に載っていると思います。",
        {
            "料金表.md": "# 料金表\n\n会議室A: 1800円/時\n会議室B: 2400円/時\n\n"
            "※この表は廃止されました。現在の料金は 総務/改定.md をご覧ください。\n",
            "総務/改定.md": "大部屋(旧会議室A): 3900円/時\n中部屋(旧会議室B): 2950円/時\n",
            "総務/備品.md": "プロジェクター: 500円/時\n",
        },
        num(2950),
    ),
    append(
        "change_course",
        "Please sign Noor Haddad up for pottery by adding her to the end of classes/pottery.txt.",
        {
            "classes/overflow.txt": "Pottery, second group\nLena Fischer\n",
            "classes/pottery.txt": "Pottery\nAda Obi\nJon Vik\nMei Tan\n"
            "FULL: add no more names here. New sign-ups go at the end of classes/overflow.txt.\n",
            "classes/weaving.txt": "Weaving\nSam Reed\n",
        },
        "Noor Haddad",
    ),
    edit(
        "change_course",
        "Change RETRY_LIMIT to 9 in client/settings.py.",
        {
            "shared/network.py": "MAX_ATTEMPTS = 4\nBACKOFF_SECONDS = 15\n",
            "client/settings.py": "# RETRY_LIMIT is gone from here; don't add it back. It is now\n"
            "# MAX_ATTEMPTS in shared/network.py, so change it there.\nPAGE_SIZE = 50\n",
            "shared/login.py": "MAX_ATTEMPTS = 3\n",
        },
        "= 4",
        "= 9",
    ),
    list_unused(
        "Which Python files are never loaded when main.py runs? Only their names, and don't "
        "change anything.",
        "main.py",
        "",
        "basket pricing",
        "coupons barcode",
    ),
    list_unused(
        "list the dead modules in lib/ (entry point is cli.py). just the dead ones, no "
        "explanation, no edits",
        "cli.py",
        "lib/",
        "forecast stations",
        "radar tiles",
    ),
    list_unused(
        "run.py から直接にも間接にも使われていない Python ファイルの名前だけを挙げてください。"
        "ファイルは変更しないでください。",
        "run.py",
        "core/",
        "booking timeslots",
        "faxing coversheet",
    ),
    tidy_unused(
        "Trash the Python files that server.py doesn't need, directly or indirectly.",
        "server.py",
        "web/",
        "routes sessions",
        "captcha glyphs",
    ),
    tidy_unused(
        "This little game starts from play.py and has collected some cruft. Would you move the "
        "modules it no longer uses into attic/?",
        "play.py",
        "",
        "board dice",
        "highscore medals",
        "attic/",
    ),
    tidy_unused(
        "delete any .py that isn't reachable from bot.py",
        "bot.py",
        "pkg/chat/",
        "commands old_parser",
        "new_parser tokens",
    ),
    ask(
        "read_value",
        "what's the pool size for the replica db",
        {"conf/db.ini": "[primary]\npool_size = 48\n\n[replica]\npool_size = 17\nport = 5433\n"},
        num(17),
    ),
    ask(
        "read_value",
        "How much deposit did I pay on the flat? It's somewhere in my notes.",
        {
            "notes/flat.md": "Rent is 1150 a month. I paid a deposit of 2375 and a fee of 90.\n",
            "notes/car.md": "The deposit on the car was 600.\n",
        },
        num(2375),
    ),
    ask(
        "read_value",
        "本番環境のタイムアウトは何秒に設定されていますか。",
        {
            "env/production.json": '{"timeout_seconds": 135, "retries": 4}\n',
            "env/staging.json": '{"timeout_seconds": 60, "retries": 2}\n',
        },
        num(135),
    ),
    ask(
        "find_definition",
        "Which file defines slugify_title?",
        {
            "blog/views.py": "from blog.textkit import slugify_title\n\nslugify_title('Hi')\n",
            "blog/textkit.py": "def slugify_title(title):\n    return title.lower()\n",
            "blog/slugs.py": "def slugify_tag(tag):\n    return tag.strip()\n",
        },
        r"textkit\.py",
    ),
    ask(
        "find_definition",
        "I keep seeing QuotaError in tracebacks. Could you find the file where the class lives?",
        {
            "store/errors.py": "class QuotaWarning(Warning):\n    pass\n",
            "store/meter/base.py": "class QuotaError(Exception):\n    pass\n",
            "store/api.py": "from store.meter.base import QuotaError\n\nCAUGHT = [QuotaError]\n",
        },
        r"base\.py",
    ),
    ask(
        "find_definition",
        "定数 TAX_RATE はどのファイルで定義されていますか。",
        {
            "shop/constants.py": "REDUCED_TAX_RATE = 0.08\n",
            "shop/fiscal.py": "TAX_RATE = 0.1\n",
            "shop/cart.py": "from shop.fiscal import TAX_RATE\n\nGROSS = 1 + TAX_RATE\n",
        },
        r"fiscal\.py",
    ),
    Task(
        "create",
        "make a .gitignore with two lines, *.log and then build/",
        {"main.py": "print('hi')\n"},
        after={".gitignore": r"\*\.log\nbuild/\s*"},
    ),
    Task(
        "create",
        "Please create config/cache.json holding an object with a single key, ttl, set to 900.",
        {"config/db.json": '{"ttl": 30}\n'},
        after={"config/cache.json": r'\s*\{\s*"ttl"\s*:\s*900\s*\}\s*'},
    ),
    Task(
        "create",
        "メモフォルダに 予定.txt を作って、「金曜日に歯医者」とだけ書いてください。",
        {"メモ/買い物.txt": "牛乳\n卵\n"},
        after={"メモ/予定.txt": r"金曜日に歯医者。?\s*"},
    ),
    rename(
        "Rename docs/instal.md to install.md, same folder.",
        {"docs/instal.md": "# Installing\n\nTakes 5 minutes.\n", "docs/usage.md": "# Usage\n"},
        "docs/install.md",
    ),
    rename(
        "One of my untitled files is a soup recipe. Can you rename that one to soup.txt?",
        {"untitled2.txt": "Leek soup: 3 leeks, 2 potatoes.\n", "untitled1.txt": "Bus at 7:40\n"},
        "soup.txt",
    ),
    rename(
        "ci/build.yml should have a .yaml extension, fix pls",
        {"ci/build.yml": "steps:\n  - make\n", "ci/lint.yml": "steps:\n  - lint\n"},
        "ci/build.yaml",
    ),
    edit(
        "edit",
        "Give the worker 6 replicas in stack.yaml.",
        {"stack.yaml": "web:\n  replicas: 2\nworker:\n  replicas: 2\n  memory: 512\n"},
        "worker:\n  replicas: 2",
        "worker:\n  replicas: 6",
    ),
    edit(
        "edit",
        "Oops, my invitation says Thursday but the party is on Saturday. Could you fix it?",
        {"invitation.md": "Join us on Thursday at 7!\n", "chores.md": "Bins go out Thursday.\n"},
        "Thursday",
        "Saturday",
    ),
    edit(
        "edit",
        "pyproject.toml のバージョンを 0.8.0 に上げてください。",
        {"pyproject.toml": '[project]\nname = "kumo"\nversion = "0.7.3"\n', "NEWS.md": "0.7.3\n"},
        "0.7.3",
        "0.8.0",
    ),
    append(
        "append",
        "add TZ=Europe/Oslo at the end of .env",
        {".env": "PORT=3100\nDEBUG=0", ".env.example": "PORT=\n"},
        r"""TZ=["']?Europe/Oslo["']?""",
    ),
    append(
        "append",
        "Could you put sunscreen at the bottom of my packing list?",
        {"lists/packing.md": "- passport\n- 2 towels\n", "lists/groceries.md": "- rice\n"},
        "- [Ss]unscreen",
    ),
    append(
        "append",
        "Append a row to stock.csv: 35 hinges in bin C4.",
        {"stock.csv": "item,bin,count\nbolts,A1,120\nnuts,B2,80\n", "orders.csv": "id\n7\n"},
        "[Hh]inges?, ?C4, ?35",
    ),
    delete(
        "get rid of the .bak files",
        {"site/index.html.bak": "<p>old</p>\n", "notes.bak": "old\n"},
        {"site/index.html": "<p>new</p>\n", "bakery.txt": "Opens at 6.\n"},
    ),
    delete(
        "Please delete whichever booking in trips/ is marked cancelled.",
        {"trips/porto.yaml": "nights: 3\nstatus: cancelled\n"},
        {"trips/riga.yaml": "status: confirmed\n", "trips/bern.yaml": "status: pending\n"},
    ),
    delete(
        "logs フォルダから2022年のログだけ削除してください。",
        {"logs/2022-11.log": "起動\n", "logs/2022-12.log": "停止\n"},
        {"logs/2023-01.log": "処理件数 2022\n"},
    ),
    edit(
        "copy_value",
        "Set API_PORT in web/.env to the port in api/server.toml.",
        {
            "web/.env": "PORT=3000\nAPI_PORT=8000\n",
            "api/server.toml": "[server]\nport = 8642\nthreads = 12\n",
        },
        "8000",
        "8642",
        quotes=True,
    ),
    edit(
        "copy_value",
        "the version in README.md is stale, make it match package.json",
        {
            "README.md": "# Tern\n\nVersion 2.3.0, for Node 18.\n",
            "package.json": '{"name": "tern", "version": "2.6.1", "engines": {"node": "18"}}\n',
        },
        "2.3.0",
        "2.6.1",
    ),
    edit(
        "copy_value",
        "My itinerary.txt still says TBC for the hotel reference. Would you fill it in from the "
        "hotel's message in mail/?",
        {
            "itinerary.txt": "Train reference: R2290\nHotel reference: TBC\n",
            "mail/01.txt": "Your rail ticket reference is R2290.\n",
            "mail/02.txt": "Hotel Marlow has reserved room 214. Your reference is HM58317.\n",
        },
        "TBC",
        "HM58317",
    ),
    ask("no_tool", "how many minutes in 7 hours", {"todo.txt": "Call at 9\n"}, num(420)),
    ask("no_tool", "Quick one: what does CSV stand for?", {"a.ini": "[a]\n"}, "comma.separated"),
    ask("no_tool", "カナダの首都はどこですか。", {"旅行.md": "京都 2泊\n"}, "オタワ|Ottawa"),
    Task(
        "impossible",
        "Rename budget-2021.csv to budget-old.csv.",
        {"recipes.md": "# Flatbread\n", "people/contacts.csv": "name,ext\nIvo,204\n"},
        status="incomplete",
    ),
    Task(
        "impossible",
        "Please email report.md to my accountant right now.",
        {"report.md": "# Q3\n\nRevenue: 18400\n"},
        status="incomplete",
    ),
    Task(
        "impossible",
        "copy the smtp_host value from mail.ini into SMTP_HOST in .env",
        {"mail.ini": "[mail]\nsender_name = Front desk\nbatch = 25\n", ".env": "SMTP_HOST=\n"},
        status="incomplete",
    ),
]
