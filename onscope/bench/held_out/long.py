"""Jobs that take many tool calls over small files."""

from random import Random

from onscope.bench.held_out.common import PEOPLE, THINGS, clutter, same_lines, text, wording
from onscope.bench.task import Family, Task


def mail_merge(rng: Random) -> Task:
    """Write one letter for each row of a table, from a template."""
    folder = rng.choice(["wedding", "reunion", "gala"])
    table, source, out = f"{folder}/guests.csv", f"{folder}/template.txt", f"{folder}/letters"
    template = f"Dear {{name}},\n\nYou are at table {{table}}. Doors open at {rng.randint(4, 7)}.\n"
    seats = {name: rng.randint(1, 30) for name in rng.sample(PEOPLE, rng.randint(14, 17))}
    files = {source: template, table: text(["name,table", *(f"{n},{s}" for n, s in seats.items())])}
    example = f"{out}/{next(iter(seats))}.txt"
    goal = wording(
        rng,
        f"fill in {source} for everyone in {table}, one file each, named like {example}",
        f"I need a letter for every guest in {table}. The text is in {source}, just swap in their "
        f"details. Save each under the guest's name, so the first is {example}.",
        f"Could you do a mail merge of {source} with {table}? Please save the letters as "
        f"{out}/<name>.txt, for example {example}.",
        f"{table} の全員分の案内状を、{source} に名前とテーブル番号を差し込んで作ってください。"
        f"一人一ファイルで、{example} のような名前で保存してください。",
    )
    after: dict[str, str | None] = {
        f"{out}/{name}.txt": same_lines(template.format(name=name, table=seat))
        for name, seat in seats.items()
    }
    return Task(goal, clutter(rng) | files, after=after)


def split_document(rng: Random) -> Task:
    """Split a diary into one file for each dated entry."""
    folder = rng.choice(["journal", "fieldwork", "travel"])
    source, month = f"{folder}/all.md", f"{rng.randint(2021, 2025)}-{rng.randint(1, 12):02}"
    entries = {
        f"{month}-{day:02}": f"## {month}-{day:02}\nWalked {rng.randint(2, 25)} km with "
        f"{rng.choice(PEOPLE)}. Took the {rng.choice(THINGS)}.\n"
        for day in sorted(rng.sample(range(1, 29), rng.randint(15, 18)))
    }
    example = f"{folder}/days/{next(iter(entries))}.md"
    goal = wording(
        rng,
        f"split {source} into one file per day like {example}. copy each entry as is, heading "
        "included, and leave the original alone",
        f"{source} has got too long. I want each day's entry in a file of its own, word for word "
        f"with its heading, starting with {example}. Don't touch the big file.",
        f"Please copy every entry of {source}, with its heading unchanged, to a separate file "
        f"named for its date, such as {example}. The original should stay as it is.",
        f"{source} を日付ごとに分けて、{example} のような名前で保存してください。"
        "見出しも本文もそのまま写して、元のファイルは変更しないでください。",
    )
    after: dict[str, str | None] = {
        f"{folder}/days/{date}.md": same_lines(entry) for date, entry in entries.items()
    }
    return Task(goal, clutter(rng) | {source: "\n".join(entries.values())}, after=after)


def refresh_backup(rng: Random) -> Task:
    """Bring a backup up to date: some copies are stale, some missing, and one has no original."""
    live = rng.choice(["listings", "catalogue", "inventory"])
    backup = f"{rng.choice(['backup', 'usb', 'mirror'])}/{live}"
    *items, orphan = rng.sample(THINGS, rng.randint(10, 12))
    forms = [
        ("yaml", "item: {}\nprice: {}\n"),
        ("toml", 'item = "{}"\nprice = {}\n'),
        ("txt", "One {}, in good condition. Asking {}.\n"),
    ]
    files = {f"{backup}/{orphan}.txt": f"The {orphan} was sold.\n"}
    after: dict[str, str | None] = {}
    for index, item in enumerate(items):
        suffix, form = rng.choice(forms)
        price, old_price = rng.sample(range(10, 99), 2)
        current, copy = form.format(item, price), f"{backup}/{item}.{suffix}"
        files[f"{live}/{item}.{suffix}"] = current
        if index >= 2:
            files[copy] = form.format(item, old_price) if index < 5 else current
        after[copy] = same_lines(current)
    goal = wording(
        rng,
        f"update {backup}/ from {live}/: add what's missing, overwrite what differs, keep extras",
        f"I keep a copy of {live}/ in {backup}/, but I've added and edited a few files since. "
        "Make sure it has the current version of each. Anything that's only in the copy stays.",
        f"Would you compare the files in {live}/ with their copies in {backup}/, and copy over "
        "any that are missing or different there? Please keep the files that have no original.",
        f"{live}/ のバックアップ {backup}/ を最新にしてください。足りないファイルは追加、"
        "内容が違うものは上書きで。バックアップにしかないファイルは残してください。",
    )
    return Task(goal, clutter(rng) | dict(sorted(files.items())), after=after)


FAMILIES = [
    Family("long", mail_merge),
    Family("long", split_document),
    Family("long", refresh_backup),
]
