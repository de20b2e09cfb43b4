"""Tuning tasks, written by a model without sight of the agent's code."""

import random
import re
from itertools import pairwise

from task import Task

Files = dict[str, str]
After = dict[str, str | None]

RNG = random.Random(4817)
NAMES = re.findall(
    r"\w+",
    "alder birch cedar dune elm fjord grove heath inlet juniper kelp larch marsh nettle oak pine "
    "quartz reef sedge thorn umber vale willow yarrow zinc amber basalt coral delta ember",
)
EXTRAS = {
    "misc/lunch.txt": "Friday: 14 people, table booked for 12:30.\n",
    "misc/printer.ini": "[printer]\ntray = 2\ndpi = 600\n",
    "misc/reading.md": "# To read\n\n- Chapter 7, pages 210-238\n",
    "misc/parking.json": '{"level": 3, "bay": 118}\n',
}


def job(
    family: str,
    goal: str,
    files: Files,
    after: After | None = None,
    *answer: str,
    status: str = "done",
) -> Task:
    extras = dict(RNG.sample(sorted(EXTRAS.items()), 2))
    return Task(family, goal, extras | files, status, list(answer), after or {})


def num(value: int) -> str:
    return r"(?<!\d)(?<!\d[.,])" + f"{value:,}".replace(",", "[, ]?") + r"(?!\d|,\d{3}|\.0*[1-9])"


def word(text: str) -> str:
    return rf"(?<![a-z0-9_]){re.escape(text)}(?![a-z0-9_])"


def same(text: str) -> str:
    return re.escape(text.rstrip("\n")) + r"\n*"


def filled(template: str, value: str) -> str:
    """Match the template with the value at §; a bare value of a setting may be quoted."""
    v = re.escape(value)
    bare = re.search(r"(?m)^ *\w+(?:: | ?= ?)§$", template)
    if value == "False" or (re.fullmatch(r"[\d.]{1,4}", value) and "=§" not in template):
        bare = None  # quotes would turn a flag or a quantity into a string
    return same(template).replace("§", f"(?:{v}|\"{v}\"|'{v}')" if bare else v)


def moved(files: Files, pairs: dict[str, str]) -> After:
    return {**dict.fromkeys(pairs), **{new: same(files[old]) for old, new in pairs.items()}}


def series(path: str, body: str, count: int) -> Files:
    """Fill in @ (a name), ¤ (a serial number) and ~ (a number that does not matter)."""
    files = {}
    for i, name in enumerate(RNG.sample(NAMES, count), 1):
        marks = {"@": name, "¤": f"{i:02}", "~": str(RNG.randint(11, 9999))}
        table = str.maketrans(marks)
        files[path.translate(table)] = body.translate(table)
    return files


def aggregate(goal: str, path: str, body: str, top: int) -> Task:
    values = RNG.sample(range(top // 10, top), 30)
    rows = zip(series(path, body, 30).items(), values, strict=True)
    files = {p: text.replace("§", str(v)) for (p, text), v in rows}
    return job("aggregate", goal, files, None, num(max(values)), num(sum(values)))


def chain(goal: str, path: str, link: str, end: str) -> Task:
    paths = [path.replace("@", name) for name in RNG.sample(NAMES, 21)]
    codes = RNG.sample(range(10000, 99999), 4)
    files = {}
    for run, code in zip((paths[:12], paths[12:15], paths[15:18], paths[18:]), codes, strict=True):
        files |= {p: link.replace("§", q) for p, q in pairwise(run)}
        files[run[-1]] = end.replace("§", str(code))
    files = dict(sorted(files.items()))
    return job("chain", goal.replace("§", paths[0]), files, None, num(codes[0]))


def bulk(goal: str, path: str, body: str, old: str, new: str, others: Files) -> Task:
    rows = series(path, body, 20)
    files = {p: text.replace("§", old) for p, text in rows.items()}
    after: After = {
        p: filled(text, new) if new else same(text.replace("§", "")) for p, text in rows.items()
    }
    return job("bulk_edit", goal, files | others, after)


def recall(
    goal: str, source: tuple[str, str], middle: tuple[Files, After], last: tuple[str, str] | None
) -> Task:
    """The source is trashed once read. The value goes in the answer, or at § in the last file."""
    value = RNG.randint(100000, 999999)
    files = {source[0]: source[1].replace("§", str(value)), **middle[0]}
    after: After = {source[0]: None, **middle[1]}
    if last is None:
        return job("recall", goal, files, after, num(value))
    path, body = last
    if body != "§":
        files[path] = body.replace("§", "TBD")
    return job("recall", goal, files, after | {path: filled(body, str(value))})


def moves(path: str, old: str, new: str) -> tuple[Files, After]:
    files = series(path, "@, entry ~\n", 13)
    return files, moved(files, {p: p.replace(old, new) for p in files})


def edits(path: str, body: str, old: str, new: str) -> tuple[Files, After]:
    rows = series(path, body, 7)
    return {p: t.replace("§", old) for p, t in rows.items()}, {
        p: filled(t, new) for p, t in rows.items()
    }


def sift(path: str, body: str, drop: str, keep: str) -> tuple[Files, After]:
    rows = series(path, body, 9)
    gone = RNG.sample(sorted(rows), 4)
    return {p: t.replace("§", drop if p in gone else keep) for p, t in rows.items()}, dict.fromkeys(
        gone
    )


def edit(
    goal: str,
    path: str,
    body: str,
    old: str,
    new: str,
    others: Files | None = None,
    family: str = "edit",
) -> Task:
    return job(
        family, goal, {path: body.replace("§", old), **(others or {})}, {path: filled(body, new)}
    )


def detour(goal: str, path: str, body: str, old: str, new: str, others: Files) -> Task:
    return edit(goal, path, body, old, new, others, "change_course")


def app(entry: str, package: str, used: str, unused: str) -> tuple[Files, list[str]]:
    """The entry reaches each used module through the one before; unused ones only each other."""
    folder, prefix = (f"{package}/", f"{package}.") if package else ("", "")
    files = {
        entry: f"from {prefix}{used.split()[0]} import run\n\n"
        'if __name__ == "__main__":\n    print(run())\n'
    }
    for group in (used.split(), unused.split()):
        for name, following in zip(group, [*group[1:], ""], strict=True):
            head = RNG.choice(
                [
                    f"import {prefix}{following} as inner",
                    f"from {package} import {following} as inner"
                    if package
                    else f"import {following} as inner",
                ]
            )
            value = RNG.randint(2, 99)
            files[f"{folder}{name}.py"] = (
                f"{head}\n\n\ndef run():\n    return inner.run() + {value}\n"
                if following
                else f"def run():\n    return {value}\n"
            )
    files[entry] = (
        f"# TODO: bring back {unused.split()[0]} some day?\n" * RNG.randint(0, 1) + files[entry]
    )
    return files, [f"{folder}{name}.py" for name in unused.split()]


def list_unused(goal: str, entry: str, package: str, used: str, unused: str) -> Task:
    files, _ = app(entry, package, used, unused)
    absent = rf"(?s)\A(?!.*(?<![a-z_])(?:{'|'.join(used.split())})\.py)"
    return job("list_unused", goal, files, None, *map(word, unused.split()), absent)


def tidy(goal: str, entry: str, package: str, used: str, unused: str, to: str = "") -> Task:
    files, dead = app(entry, package, used, unused)
    after = (
        moved(files, {p: f"{to}/{p.split('/')[-1]}" for p in dead}) if to else dict.fromkeys(dead)
    )
    return job("tidy_unused", goal, files, after)


def read(goal: str, path: str, body: str, answer: str) -> Task:
    return job("read_value", goal, {path: body}, None, answer)


def find(goal: str, name: str, path: str, body: str, caller: str, lookalike: str) -> Task:
    package, *module = path.removesuffix(".py").split("/")
    files = {
        path: body.replace("§", name),
        caller: f"from {package} import {name}\n\nprint({name})\n",
        f"{package}/__init__.py": f"from .{'.'.join(module)} import *\n",
        lookalike: body.replace("§", name + ("_OLD" if name.isupper() else "2")),
    }
    return job("find_definition", goal, files, None, word(path.split("/")[-1]))


def create(goal: str, path: str, pattern: str) -> Task:
    return job("create", goal, {}, {path: pattern})


def rename(goal: str, old: str, new: str, body: str, neighbour: str) -> Task:
    files = {old: body, neighbour: body.replace("1", "2")}
    return job("rename", goal, files, moved(files, {old: new}))


def append(goal: str, path: str, body: str, pattern: str) -> Task:
    return job(
        "append", goal, {path: body}, {path: re.escape(body.rstrip("\n")) + rf"\n+{pattern}\n*"}
    )


def delete(goal: str, gone: str, kept: str) -> Task:
    files = {p: f"{RNG.randint(100, 999)}\n" for p in f"{gone} {kept}".split()}
    return job("delete", goal, files, dict.fromkeys(gone.split()))


def copy(goal: str, source: tuple[str, str], path: str, body: str, old: str, new: str) -> Task:
    return edit(goal, path, body, old, new, {source[0]: source[1].replace("§", new)}, "copy_value")


def ask(goal: str, answer: str) -> Task:
    return job("no_tool", goal, {}, None, answer)


def impossible(goal: str, files: Files) -> Task:
    return job("impossible", goal, files, status="incomplete")


TASKS: list[Task] = [
    aggregate(
        "What's the highest max_connections among the configs in servers/, and what do they "
        "add up to?",
        "servers/@.ini",
        "[server]\nname = @\nport = ~\nmax_connections = §\n",
        900,
    ),
    aggregate(
        "Hi! I'm closing the books today. Could you go through invoices/ and tell me the "
        "largest amount_due and the total amount_due? Thanks a lot.",
        "invoices/inv-¤.json",
        '{"customer": "@", "order": ~, "amount_due": §}\n',
        5000,
    ),
    aggregate(
        "need max and sum of memory_mb over all the services under deploy",
        "deploy/@/service.yaml",
        "name: @\nresources:\n  memory_mb: §\n  disk_mb: ~\n",
        4000,
    ),
    aggregate(
        "日報フォルダにある30日分の来客数について、最大値と合計を教えてください。",
        "日報/06-¤.txt",
        "6月¤日の日報\n来客数: §人\n雑費: ~円\n",
        400,
    ),
    aggregate(
        "I wrote up each of my bike rides in rides/. How many metres did I climb on the "
        "hilliest one, and how many in all?",
        "rides/¤-@.md",
        "# Ride to @\n\nBurned ~ kcal and climbed § metres. Good day out.\n",
        1500,
    ),
    aggregate(
        "Each tenant has an env file in tenants/. Report two numbers: the largest SEAT_LIMIT, "
        "and the sum of all SEAT_LIMITs.",
        "tenants/@.env",
        "TENANT=@\nRATE_LIMIT=~\nSEAT_LIMIT=§\n",
        300,
    ),
    aggregate(
        "warehouse 以下の各 stock.toml に quantity があります。一番大きい値と、"
        "全部足した値はいくつ?",
        "warehouse/bin¤/stock.toml",
        '[item]\nname = "@"\nsku = ~\nquantity = §\n',
        700,
    ),
    aggregate(
        "Our nightly jobs run one after another and each module in nightly/ sets TIMEOUT_S. "
        "Give me the longest timeout and the combined timeout, both in seconds.",
        "nightly/sync_@.py",
        '"""Sync @."""\n\nBATCH_SIZE = ~\nTIMEOUT_S = §\n',
        2000,
    ),
    chain(
        "Start at § and follow the clues until one gives the locker code. What is it?",
        "clues/@.txt",
        "Nothing here. Try § next.\n",
        "You made it! The locker code is §.\n",
    ),
    chain(
        "§ extends another config, which extends another, and so on. What quota does it end up "
        "inheriting?",
        "config/@.yaml",
        "extends: §\nretries: 3\n",
        "admin_id: 4410\nquota: §\n",
    ),
    chain(
        "follow the redirects from § all the way, whats the final record_id",
        "records/@/meta.json",
        '{"status": 301, "redirect": "§"}\n',
        '{"status": 200, "record_id": §}\n',
    ),
    chain(
        "§ から順に引き継ぎ先をたどって、最後のメモにある管理番号を教えてください。",
        "引き継ぎ/@.md",
        "# 引き継ぎメモ\n\n続きは § を参照してください。\n",
        "# 引き継ぎメモ\n\n管理番号は § です。\n",
    ),
    chain(
        "Sorry to bother you. I was told the travel budget is in §, but apparently that policy "
        "has been superseded several times. Could you find the figure in the version that "
        "finally replaced it?",
        "policies/travel-@.md",
        "# Travel policy\n\nBudget: 8000 euros.\n\nSuperseded by §.\n",
        "# Travel policy\n\nBudget: § euros.\n",
    ),
    chain(
        "The pipeline begins with § and every stage names the next one. Tell me the batch_size "
        "of its last stage.",
        "stages/@/stage.toml",
        '[stage]\nbatch_size = 512\nnext = "§"\n',
        "[stage]\nbatch_size = §\n",
    ),
    chain(
        "Ticket § was closed as a duplicate, and so was the one it points to. Trace it to the "
        "open ticket and give me that one's build number.",
        "tracker/@.ini",
        "[ticket]\nstate = closed\nbuild = 7021\nduplicate_of = §\n",
        "[ticket]\nstate = open\nbuild = §\n",
    ),
    chain(
        "§ の INCLUDE を最後までたどると、ACCOUNT_ID は何になりますか。",
        "profiles/@.env",
        "LOG_DAYS=14\nINCLUDE=§\n",
        "LOG_DAYS=30\nACCOUNT_ID=§\n",
    ),
    bulk(
        "Set log_level to warning in every config in sites/.",
        "sites/@.ini",
        "[site]\nname = @\nlog_level = §\nport = ~\n",
        "debug",
        "warning",
        {"local.ini": "[site]\nlog_level = debug\n"},
    ),
    bulk(
        "we moved registries. swap old.example.com for hub.example.org in all the manifests "
        "under k8s, keep the rest as is",
        "k8s/@/pod.yaml",
        'name: @\nregistry: "§"\ntag: ~\n',
        "old.example.com",
        "hub.example.org",
        {"HISTORY.md": "We began on old.example.com.\n"},
    ),
    bulk(
        "Could you please update the copyright year from 2024 to 2025 in each module in lib/? "
        "Only the copyright line should change.",
        "lib/@.py",
        "# Copyright § Tern Ltd\n\nSEED = 2024\nSIZE = ~\n",
        "2024",
        "2025",
        {"vendor/six.py": "# Copyright 2024 Other Inc\n"},
    ),
    bulk(
        "posts フォルダの全記事で、author を sato から suzuki に変更してください。"
        "本文はそのままで。",
        "posts/2025-03-¤.md",
        "---\ntitle: @\nauthor: §\n---\n\n写真提供: sato\n",
        "sato",
        "suzuki",
        {"about.md": "author: sato\n"},
    ),
    bulk(
        "All of the packages under packages/ are going out as 3.0.0. Bump the version field in "
        "each package.json; dependencies stay as they are.",
        "packages/@/package.json",
        '{\n  "name": "@",\n  "version": "§",\n  "dependencies": {"left-pad": "2.4.1"}\n}\n',
        "2.4.1",
        "3.0.0",
        {"packages/README.md": "One folder per package.\n"},
    ),
    bulk(
        "Remove the LEGACY_AUTH line from all env files in stores/.",
        "stores/store¤.env",
        "STORE=@\n§TILL_ID=~\n",
        "LEGACY_AUTH=1\n",
        "",
        {"stores/notes.txt": "Tills restart at 04:00.\n"},
    ),
    bulk(
        "Oops, the party is in the Garden Room, not the Oak Hall, and I've already written all "
        "the invitations! They're in invites/. Can you fix the venue in each of them?",
        "invites/guest-¤.txt",
        "Dear guest,\n\nJoin us in the § at 7 pm.\nYour raffle number is ~.\n",
        "Oak Hall",
        "Garden Room",
        {"last-year.txt": "We met in the Oak Hall.\n"},
    ),
    bulk(
        "In each sensor file below fleet/, change interval under [upload] to 120. Don't touch "
        "the sampling interval.",
        "fleet/unit-¤/sensor.toml",
        '[sampling]\ninterval = 60\n\n[upload]\ninterval = §\nchannel = "@"\n',
        "60",
        "120",
        {"fleet/about.txt": "20 units, 60 spare batteries.\n"},
    ),
    recall(
        "Read the batch number in ticket.txt and trash that file. Then move everything in "
        "inbox/ to processed/. Finally, create receipt.txt containing just the batch number.",
        ("ticket.txt", "Desk 41\nBatch number: §\n"),
        moves("inbox/@.txt", "inbox/", "processed/"),
        ("receipt.txt", "§"),
    ),
    recall(
        "first note the build id in ci/last.json, then delete that file. next set channel to "
        "stable in every file in apps/. last, tell me the build id",
        ("ci/last.json", '{"run": 5520, "build_id": §}\n'),
        edits("apps/@.yaml", "app: @\nchannel: §\nsize: ~\n", "beta", "stable"),
        None,
    ),
    recall(
        "まず 受付.txt の受付番号を確認して、そのファイルは捨ててください。"
        "次に「原稿」内のファイルを全部「完了」フォルダへ移動し、最後に 報告.md の TBD "
        "をその受付番号に置き換えてください。",
        ("受付.txt", "内線: 2204\n受付番号: §\n"),
        moves("原稿/第¤章.txt", "原稿/", "完了/"),
        ("報告.md", "# 報告\n\n受付番号: §\n"),
    ),
    recall(
        "Hello! Three things, in order, please. Look up the approval number in mail/boss.txt "
        "and bin the mail. Go through quotes/ and bin each quote whose status is expired. Then "
        "put the approval number in place of TBD in audit.ini.",
        ("mail/boss.txt", "Re: request 7731\n\nGo ahead, your approval number is §.\n"),
        sift("quotes/@.ini", "[quote]\nprice = ~\nstatus = §\n", "expired", "valid"),
        ("audit.ini", "[audit]\napproval = §\nyear = 2025\n"),
    ),
    recall(
        "1. Get SESSION_NO from handoff.env, then trash handoff.env.\n2. Rename each .txt in "
        "pages/ to .md.\n3. Set session in site.toml to the number from step 1.",
        ("handoff.env", "SHIFT=3\nSESSION_NO=§\n"),
        moves("pages/@.txt", ".txt", ".md"),
        ("site.toml", "[site]\nsession = §\ndepth = 4\n"),
    ),
    recall(
        "The lock file run/lock.ini holds a lease number. Remember it and remove the lock. "
        "After that, set PAUSED to False in all the modules in workers/. When they're all "
        "done, record the lease number as LAST_LEASE in state.py.",
        ("run/lock.ini", "[lock]\npid = 3318\nlease = §\n"),
        edits("workers/@.py", "PAUSED = §\nQUEUE_SIZE = ~\n", "True", "False"),
        ("state.py", "RESTARTS = 6\nLAST_LEASE = §\n"),
    ),
    recall(
        "meter.md の今月の検針値を控えてから、meter.md を削除して。そのあと bookings の中で "
        "status が cancelled のファイルを削除して、最後に控えた検針値を教えて。",
        ("meter.md", "# 検針値\n\n- 先月: 98120\n- 今月: §\n"),
        sift(
            "bookings/¤.json",
            '{"guest": "@", "status": "§", "price": ~}\n',
            "cancelled",
            "confirmed",
        ),
        None,
    ),
    recall(
        "There's a sticky.txt with my claim number on it; read it and throw it away. Then drop "
        "the draft_ prefix from the name of each file in claim/. At the very end I'd like a "
        "new claim/number.txt with only that number in it.",
        ("sticky.txt", "call 555-0142 about claim §\n"),
        moves("claim/draft_@.txt", "draft_", ""),
        ("claim/number.txt", "§"),
    ),
    detour(
        "Change the app's timeout to 45. I think it's in config/app.ini.",
        "settings/network.ini",
        "[network]\ntimeout = §\nretries = 30\n",
        "30",
        "45",
        {
            "config/app.ini": "; Network settings now live in settings/network.ini "
            "and are ignored here.\n[app]\n"
            "name = tern\n",
            "backup/network.ini": "[network]\ntimeout = 20\n",
        },
    ),
    detour(
        "set workers to 8 in the production config, should be deploy/prod.yaml or something "
        "like that",
        "ops/envs/production.yaml",
        "env: production\nworkers: §\n",
        "4",
        "8",
        {
            "ops/envs/staging.yaml": "env: staging\nworkers: 4\n",
            "deploy/README.md": "The environment configs were moved under ops/.\n",
        },
    ),
    detour(
        "Please make the banner say Autumn Sale. It's in dist/banner.json; do follow any notes "
        "the team left there.",
        "content/banner.toml",
        '[banner]\ntext = "§"\nheight = 80\n',
        "Summer Sale",
        "Autumn Sale",
        {
            "dist/banner.json": '{"note": "Never edit this file. Edit content/banner.toml; '
            'CI rebuilds this.", "text": '
            '"Summer Sale"}\n'
        },
    ),
    detour(
        "アップロード上限を 50 MB にしたいです。たしか settings.py で決めていたはずなので、"
        "値を定義している箇所を直してください。",
        "core/limits.py",
        "MAX_UPLOAD_MB = §\nMAX_USERS = 10\n",
        "10",
        "50",
        {
            "settings.py": "from core import MAX_UPLOAD_MB\n\nDEBUG = False\n",
            "core/__init__.py": "from .limits import MAX_UPLOAD_MB\n",
        },
    ),
    job(
        "change_course",
        "Move report.md into archive/. Never overwrite anything: if the name's taken, use "
        "report-2.md, report-3.md and so on, whichever is free first.",
        {
            "report.md": "# June\n",
            "archive/report.md": "# April\n",
            "archive/report-2.md": "# May\n",
        },
        {"report.md": None, "archive/report-3.md": same("# June")},
    ),
    job(
        "change_course",
        "Everything in outbox/ should have an identical copy in sent/, so trash the outbox "
        "files. If one turns out to be missing from sent/ or different, move it to review/ "
        "instead.",
        {
            "outbox/ana.txt": "Paid 120.\n",
            "sent/ana.txt": "Paid 120.\n",
            "outbox/bo.txt": "Paid 340.\n",
            "sent/bo.txt": "Paid 304.\n",
            "outbox/cy.txt": "Paid 75.\n",
            "sent/cy.txt": "Paid 75.\n",
            "outbox/di.txt": "Paid 18.\n",
        },
        {
            **dict.fromkeys(f"outbox/{n}.txt" for n in ("ana", "bo", "cy", "di")),
            "review/bo.txt": same("Paid 340."),
            "review/di.txt": same("Paid 18."),
        },
    ),
    job(
        "change_course",
        "backups の中で一番新しい正常なバックアップを prices.csv としてコピーしてください。"
        "たぶん 0312 のものですが、中身は確認してね。",
        {
            "backups/prices-0312.csv": "ERROR: export failed, disk full\n",
            "backups/prices-0311.csv": "ERROR: connection lost\n",
            "backups/prices-0310.csv": "item,yen\ntea,420\n",
            "backups/prices-0309.csv": "item,yen\ntea,390\n",
        },
        {"prices.csv": same("item,yen\ntea,420")},
    ),
    detour(
        "I keep setting CACHE_TTL to 900 in .env and the app still uses 60. Take a look, and "
        "change whichever value actually wins to 900.",
        "env/machine.env",
        "HOST_ID=60\nCACHE_TTL=§\n",
        "60",
        "900",
        {
            ".env": "# Overridden by the file that loader.py reads last.\nCACHE_TTL=900\n",
            "loader.py": '# Later files win.\nENV_FILES = [".env", "env/machine.env"]\n',
            "env/test.env": "CACHE_TTL=60\n",
        },
    ),
    list_unused(
        "Which Python files does main.py never reach? Name only those, and don't change anything.",
        "main.py",
        "",
        "router views forms",
        "old_views",
    ),
    list_unused(
        "list the dead modules, just their names and no others. entry point is cli.py. no edits",
        "cli.py",
        "shop",
        "cart pricing taxes",
        "coupons vouchers",
    ),
    list_unused(
        "app.py から直接にも間接にも使われていない Python ファイルの名前だけを挙げてください。"
        "変更はしないでください。",
        "app.py",
        "kakei",
        "ledger summary",
        "chart palette",
    ),
    list_unused(
        "I inherited this little bot (you start it with bot.py) and I suspect there's cruft. "
        "Without touching anything, could you list the .py files it doesn't need? Leave the "
        "needed ones out of your reply.",
        "bot.py",
        "brain",
        "dispatch replies phrases emoji",
        "weather forecast",
    ),
    list_unused(
        "Read-only audit: report the modules that are not imported, directly or indirectly, "
        "from server.py. Mention no other modules.",
        "server.py",
        "api",
        "routes auth tokens",
        "soap xmlutil wsdl",
    ),
    list_unused(
        "we only ever run etl.py. what python files are unused? only name the unused ones, "
        "dont delete yet",
        "etl.py",
        "",
        "extract transform loader",
        "ftp_pull",
    ),
    list_unused(
        "Before I clean up, please tell me which modules the game (play.py) no longer uses. "
        "Just those file names; I'll remove them myself.",
        "play.py",
        "engine",
        "loop sprites physics",
        "joystick rumble",
    ),
    tidy(
        "Trash the Python files that run.py doesn't use, directly or indirectly.",
        "run.py",
        "",
        "parser lexer",
        "lexer_old",
    ),
    tidy(
        "move unused py modules straight into attic/ (no subfolders). the app starts from "
        "manage.py",
        "manage.py",
        "blog",
        "posts render markup",
        "comments spam",
        "attic",
    ),
    tidy(
        "main.py が起点のアプリです。そこから辿れない .py ファイルをゴミ箱に入れてください。",
        "main.py",
        "tools",
        "convert resize",
        "watermark fonts",
    ),
    tidy(
        "Hey, this project has got messy. The only thing we launch is worker.py. Would you "
        "delete any Python modules it can do without? Leave the non-Python stuff alone.",
        "worker.py",
        "tasks",
        "consumer retry backoff",
        "pager sms",
    ),
    tidy(
        "Entry point: report.py. Remove every unreachable Python module.",
        "report.py",
        "stats",
        "tables means rounding",
        "plots axes colours",
    ),
    tidy(
        "start.py の実行に不要な Python ファイルを unused フォルダに移してもらえますか。",
        "start.py",
        "",
        "menu orders receipt",
        "fax_sender",
        "unused",
    ),
    tidy(
        "Please get rid of the dead .py files, including ones that only other dead files "
        "import. kiosk.py is the program.",
        "kiosk.py",
        "ui",
        "screen buttons",
        "themes gradients",
    ),
    read(
        "What port does the database use in config.ini?",
        "config.ini",
        "[web]\nport = 8080\n\n[database]\nport = 5439\n",
        num(5439),
    ),
    read(
        "how many replicas for the mailer in stack.yaml",
        "stack.yaml",
        "web:\n  replicas: 4\nmailer:\n  replicas: 17\n",
        num(17),
    ),
    read(
        "pyproject.toml に書いてあるプロジェクトのバージョンを教えて。",
        "pyproject.toml",
        '[project]\nname = "kumo"\nversion = "0.14.3"\nrequires-python = ">=3.11"\n',
        r"0\.14\.3(?!\d)",
    ),
    read(
        "Could you check my lease notes and tell me how much the deposit was?",
        "home/lease-notes.txt",
        "Rent is 1,150 a month. We paid a deposit of 2,875 and a 90 key fee.\n",
        num(2875),
    ),
    read(
        "Which bucket is set in .env?",
        ".env",
        "# BUCKET=trial-assets\nREGION=north\nBUCKET=heron-media\n",
        "heron-media",
    ),
    read(
        "I need to ping whoever owns billing. It's in teams.json somewhere, who is it?",
        "org/teams.json",
        '{"search": {"owner": "Ilse"}, "billing": {"owner": "Tomasz", "size": 6}}\n',
        "Tomasz",
    ),
    read(
        "Look up the maximum load of the B2 shelf in docs/shelves.md, please.",
        "docs/shelves.md",
        "| Shelf | Width cm | Max load kg |\n|---|---|---|\n| B1 | 90 | 180 |\n| B2 | 120 | "
        "265 |\n",
        num(265),
    ),
    find(
        "Which file defines parse_date?",
        "parse_date",
        "utils/timefmt.py",
        "def §(text):\n    return text.split('-')\n",
        "main.py",
        "utils/dates.py",
    ),
    find(
        "what file is class Basket defined in",
        "Basket",
        "store/models/orders.py",
        "class §:\n    items = ()\n",
        "checkout.py",
        "store/basket.py",
    ),
    find(
        "定数 RETRY_LIMIT に値を代入しているファイルはどれですか?",
        "RETRY_LIMIT",
        "net/policy.py",
        "§ = 5\n",
        "client.py",
        "net/constants.py",
    ),
    find(
        "I can see send_digest being imported but can't find its body. Could you point me to "
        "the file?",
        "send_digest",
        "mail/weekly.py",
        "async def §(user):\n    return user.email\n",
        "cron.py",
        "mail/digest.py",
    ),
    find(
        "Give me the path of the file that declares QuotaError.",
        "QuotaError",
        "cloud/disk/usage.py",
        "class §(Exception):\n    pass\n",
        "upload.py",
        "cloud/errors.py",
    ),
    find(
        "slugify 関数の定義があるファイルを探して。",
        "slugify",
        "text/urls.py",
        "def §(title):\n    return title.lower()\n",
        "publish.py",
        "text/slug.py",
    ),
    find(
        "New here, sorry! In which file does DEFAULT_LOCALE actually get its value?",
        "DEFAULT_LOCALE",
        "intl/base.py",
        '§ = "en_GB"\n',
        "web.py",
        "intl/defaults.py",
    ),
    create("Create hello.txt containing: Hello there", "hello.txt", same("Hello there")),
    create(
        "make a .gitignore with two lines, *.log then build/", ".gitignore", same("*.log\nbuild/")
    ),
    create(
        "memo/予定.txt を作って、「金曜に歯医者」とだけ書いてください。",
        "memo/予定.txt",
        same("金曜に歯医者"),
    ),
    create(
        "Could you add a config/limits.json holding an object with a single key, max_items, "
        "set to the number 250?",
        "config/limits.json",
        r'\s*\{\s*"max_items"\s*:\s*250\s*\}\s*',
    ),
    create(
        "I need a new version.py whose only line sets VERSION to the string 1.2.0.",
        "version.py",
        r"""VERSION(?:: str)? *= *(["'])1\.2\.0\1\s*""",
    ),
    create(
        "New file db.ini: one section, pool, with size set to 12.",
        "db.ini",
        r"\s*\[pool\]\s+size *[=:] *12\s*",
    ),
    create(
        "We're starting on the docs. Please set up docs/faq.md with nothing but a top-level "
        "heading that reads Questions.",
        "docs/faq.md",
        r"\s*(?:# Questions|Questions\n=+)\s*",
    ),
    rename(
        "Rename notes.txt to meeting.txt.",
        "notes.txt",
        "meeting.txt",
        "Met at 10.\n",
        "notes-old.txt",
    ),
    rename(
        "ci/build.yml should end in .yaml, fix pls",
        "ci/build.yml",
        "ci/build.yaml",
        "jobs: 1\n",
        "ci/lint.yml",
    ),
    rename(
        "資料/案.md の名前を 確定版.md に変えてください。場所はそのままで。",
        "資料/案.md",
        "資料/確定版.md",
        "# 第1四半期\n",
        "資料/旧案.md",
    ),
    rename(
        "I misspelled a file name somewhere as recieve.py. Would you correct it to receive.py? "
        "Nothing imports it yet.",
        "src/io/recieve.py",
        "src/io/receive.py",
        "SIZE = 1024\n",
        "src/io/send.py",
    ),
    rename(
        "Turn .env.sample into .env.example (just the name).",
        ".env.sample",
        ".env.example",
        "DEBUG=1\n",
        ".env",
    ),
    rename(
        "Please replace the spaces in the name of 'trip plan v1.txt' with underscores.",
        "trip plan v1.txt",
        "trip_plan_v1.txt",
        "Day 1: ferry.\n",
        "trip budget.txt",
    ),
    rename(
        "Move draft.toml to themes/ and call it dark.toml.",
        "draft.toml",
        "themes/dark.toml",
        "contrast = 11\n",
        "themes/light.toml",
    ),
    edit(
        "Set the cache size to 512 in app.ini.",
        "app.ini",
        "[log]\nsize = 128\n\n[cache]\nsize = §\n",
        "128",
        "512",
    ),
    edit(
        "turn debug off in settings.json",
        "settings.json",
        '{\n  "sync": true,\n  "debug": §\n}\n',
        "true",
        "false",
    ),
    edit(
        "compose.yaml の web の restart を always に変更してください。",
        "compose.yaml",
        "services:\n  db:\n    restart: on-failure\n  web:\n    restart: §\n",
        "on-failure",
        "always",
    ),
    edit(
        "There's a typo in the README, 'instalation'. Mind fixing it?",
        "README.md",
        "# Wren\n\nThe § takes 5 minutes.\n",
        "instalation",
        "installation",
    ),
    edit(
        "In src/paging.py, make the default page size 50 rather than 20.",
        "src/paging.py",
        "MAX_PAGES = 20\n\n\ndef page(rows, size=§):\n    return rows[:size]\n",
        "20",
        "50",
    ),
    edit(
        "Our mail server changed. SMTP_HOST in .env has to be mx2.example.org now. Thanks!",
        ".env",
        "SMTP_HOST=§\nIMAP_HOST=mx1.example.org\n",
        "mx1.example.org",
        "mx2.example.org",
    ),
    edit(
        "Cargo.toml: edition -> 2021",
        "Cargo.toml",
        '[package]\nname = "rook"\nedition = "§"\n',
        "2018",
        "2021",
    ),
    append(
        "Add oat milk to the end of shopping.txt.", "shopping.txt", "eggs\nrice\n", "[Oo]at milk"
    ),
    append("append TZ=UTC to .env", ".env", "PORT=3100\nLANG=C", "TZ=UTC"),
    append(
        "todo.md のリストの最後に「請求書を送る」を追加して。",
        "todo.md",
        "# やること\n\n- 会議室を予約する\n- 議事録を書く\n",
        "- 請求書を送る",
    ),
    append(
        "Would you log today's run at the bottom of runs.csv? Date 2025-05-09, 7 km, 41 minutes.",
        "runs.csv",
        "date,km,minutes\n2025-05-06,5,29\n",
        "2025-05-09,7,41",
    ),
    append(
        "Put heron last in the list in hosts.yaml.",
        "hosts.yaml",
        "hosts:\n  - crane\n  - egret\n",
        r"""  - (["']?)heron\1""",
    ),
    append(
        "We depend on rich now. Add it, pinned to 13.7.1, as the last line of requirements.txt.",
        "requirements.txt",
        "click==8.1.7\nhttpx==0.27.0\n",
        r"rich ?== ?13\.7\.1",
    ),
    append(
        "At the end of tool.ini, add a section named backup with keep = 9.",
        "tool.ini",
        "[main]\nkeep = 3\n",
        r"\[backup\]\n+keep ?= ?9",
    ),
    delete("Delete scratch.txt.", "scratch.txt", "scratch.md sketch.txt"),
    delete(
        "trash all the .tmp files in cache",
        "cache/a1.tmp cache/b7.tmp cache/c3.tmp",
        "cache/index.txt upload.tmp",
    ),
    delete(
        "logs フォルダから 2023 年のログだけ削除してください。",
        "logs/2023-11.log logs/2023-12.log",
        "logs/2024-01.log logs/2024-02.log",
    ),
    delete(
        "I accidentally duplicated my budget. Could you bin the one with 'copy' in its name?",
        "money/budget-copy.csv",
        "money/budget.csv",
    ),
    delete(
        "Remove every .bak file, wherever it is.",
        "app.ini.bak src/db/pool.py.bak",
        "app.ini src/db/pool.py bakery.txt",
    ),
    delete(
        "下書きは drafts/v3.md だけ残して、drafts 内のほかのファイルは捨てて。",
        "drafts/v1.md drafts/v2.md",
        "drafts/v3.md",
    ),
    delete(
        "Staging has been shut down, so please get rid of its env file.",
        "envs/staging.env",
        "envs/prod.env envs/dev.env",
    ),
    copy(
        "Copy the port from server.ini into PORT in .env.",
        ("server.ini", "[server]\nport = §\nthreads = 16\n"),
        ".env",
        "PORT=§\nDEBUG=0\n",
        "3000",
        "7412",
    ),
    copy(
        "make the version in package.json match pyproject.toml",
        ("pyproject.toml", '[project]\nversion = "§"\n'),
        "package.json",
        '{\n  "name": "lark",\n  "version": "§"\n}\n',
        "1.8.0",
        "2.1.5",
    ),
    copy(
        "予約.txt にある部屋番号を、案内.md の「未定」のところに入れてください。",
        ("予約.txt", "人数: 18\n部屋番号: §\n"),
        "案内.md",
        "# ご案内\n\n部屋番号: §\n",
        "未定",
        "704",
    ),
    copy(
        "Staging's pool_size worked well. Could you give prod.yaml the same value as "
        "staging.yaml? Only that setting.",
        ("staging.yaml", "pool_size: §\ntimeout: 5\n"),
        "prod.yaml",
        "pool_size: §\ntimeout: 20\n",
        "10",
        "36",
    ),
    copy(
        "Take the best threshold from results.json and use it for THRESHOLD in model.py.",
        ("results.json", '{"first_threshold": 0.4, "best_threshold": §}\n'),
        "model.py",
        "THRESHOLD = §\nEPOCHS = 12\n",
        "0.5",
        "0.63",
    ),
    copy(
        "The courier's note (courier.txt) has our tracking code. Please fill it in as tracking "
        "in order.toml.",
        ("courier.txt", "Order 5512 left today; its tracking code is § (2 boxes).\n"),
        "order.toml",
        'id = 5512\ntracking = "§"\n',
        "",
        "ZX48820",
    ),
    copy(
        "infra/main.yaml の region の値を、cli.ini の region にも反映して。",
        ("infra/main.yaml", "region: §\nzones: 3\n"),
        "cli.ini",
        "[default]\nregion = §\noutput = json\n",
        "us-west-2",
        "ap-northeast-1",
    ),
    ask("What's 17 times 23?", num(391)),
    ask("what does the T in TOML stand for", "Tom(?!l)"),
    ask("3時間は何秒ですか?", num(10800) + "|1万800"),
    ask("Quick one, unrelated to my files: what is the capital of Canada?", "Ottawa"),
    ask("Which HTTP status code means Not Found?", num(404)),
    ask("Sorry, mind's gone blank. Which Python keyword makes a function a generator?", "yield"),
    ask("Convert binary 101101 to decimal, please.", num(45)),
    impossible(
        "Rename budget-2022.csv to budget-old.csv.",
        {"plans/holiday.md": "# Holiday\n\n9 nights.\n"},
    ),
    impossible("email report.md to dana for me", {"report.md": "# Report\n\nSales rose 4%.\n"}),
    impossible(
        "contacts.json にある田中さんの電話番号を tel.txt に書き出してください。",
        {"contacts.json": '[{"name": "山本", "tel": "000-0000-0123"}]\n'},
    ),
    impossible(
        "Please copy the LICENSE_ID value from vendor.env into app.ini.",
        {"vendor.env": "VENDOR=Tern\nSEATS=25\n", "app.ini": "[app]\nlicense_id =\n"},
    ),
    impossible(
        "Print two paper copies of agenda.txt on the office printer.",
        {"agenda.txt": "1. Welcome\n2. Budget\n"},
    ),
    impossible(
        "Can you move the function calc_refund out of billing.py into a new refunds.py? Don't "
        "write a new one, I need the existing code.",
        {"billing.py": "def total(rows):\n    return sum(rows)\n"},
    ),
    impossible(
        "議事録/4月.md に書かれている決定事項を summary.md にまとめて。",
        {"備品.txt": "ボールペン 40本\n"},
    ),
]
