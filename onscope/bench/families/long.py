"""Requests that take 15 to 50 tool calls when done one file at a time."""

import json
import re
from collections.abc import Mapping
from itertools import pairwise
from random import Random

from onscope.bench.task import Family, Task

NAMES = [
    start + end
    for start in ("ash", "elm", "oak", "fern", "mill", "stone", "west", "clay")
    for end in ("ford", "bury", "wick", "dale", "port")
]
FORMATS = ["ini", "yaml", "json", "toml"]
LETTERS = {
    "invoices": [
        "Please pay ${n} for last month's deliveries within 30 days.",
        "Amount due for the repair work: ${n}. Our bank details are unchanged.",
    ],
    "complaints": [
        "Order {n} arrived broken and nobody answers the phone. I am very unhappy.",
        "I have waited five weeks for order {n}. This service is unacceptable.",
    ],
    "applications": [
        "I would like to be considered for vacancy {n}. My CV is attached.",
        "I have six years in logistics and hope to join your team in role {n}.",
    ],
    "invitations": [
        "Do join us for our summer party at {n} Park Road. Please RSVP.",
        "We would love to see you at our opening dinner on Friday, at {n} Hill Street.",
    ],
}


def _number(value: int) -> str:
    """Match this number, with or without separators, but not as part of another."""
    digits = f"{value:,}".replace(",", "[, ]?")
    return rf"(?<!\d)(?<!\d[.,]){digits}(?:\.0+)?(?!\d|[.,]\d)"


def _exactly(text: str) -> str:
    return re.escape(text.rstrip()) + r"\s*"


def _record(form: str, values: Mapping[str, int]) -> str:
    if form == "json":
        return json.dumps(values, indent=2) + "\n"
    sign, head = (": ", "") if form == "yaml" else (" = ", "[site]\n")
    return head + "".join(f"{key}{sign}{value}\n" for key, value in values.items())


def aggregate(rng: Random) -> Task:
    """Find the largest and the total of a value that 20 to 30 files each hold."""
    folder, form = rng.choice(["branches", "stores", "sites"]), rng.choice(FORMATS)
    key, *others = rng.sample(["visitors", "orders", "returns", "deliveries"], 3)
    names = rng.sample(NAMES, rng.randint(20, 30))
    values = dict(zip(names, rng.sample(range(100, 990), len(names)), strict=True))
    files = {"README.md": f"{folder}/ has one file for each location.\n"}
    for name, value in values.items():
        record = {key: value} | {other: rng.randint(100, 1500) for other in others}
        files[f"{folder}/{name}.{form}"] = _record(form, dict(sorted(record.items())))
    goals = [
        f"across the files in {folder}/, which has the most {key}, and what's the total {key}?",
        f"Please go through {folder}/ and tell me which file has the highest {key} value, and "
        f"the sum of {key} over all of them.",
        f"Each file in {folder}/ has a figure for {key}. I need two things for my report. Which "
        "location has the largest? And what do they all add up to?",
        f"{folder}/ の全ファイルを見て、{key} が一番多いファイルの名前と、{key} の合計を教えて。",
    ]
    largest = max(names, key=lambda name: values[name])
    return Task(rng.choice(goals), files, answer=[largest, _number(sum(values.values()))])


def chain(rng: Random) -> Task:
    """Follow about 15 files that each name the next, past other trails that end otherwise."""
    folder, suffix = rng.choice(["trail", "clues", "cards"]), rng.choice(["txt", "md"])
    paths = [f"{folder}/{name}.{suffix}" for name in rng.sample(NAMES, rng.randint(21, 23))]
    codes, files = rng.sample(range(10000, 99999), 3), {}
    for trail, code in zip((paths[6:], paths[:3], paths[3:6]), codes, strict=True):
        for path, following in pairwise(trail):
            pointer = rng.choice(["Next, open {}", "Continue in {}", "Nothing here. Go on to {}"])
            files[path] = pointer.format(following) + "\n"
        files[trail[-1]] = f"This is the end. The code is {code}.\n"
    goals = [
        f"start at {paths[6]}, follow each file to the next, give me the code at the end",
        f"Could you open {paths[6]} and keep following the files that it leads to? I'd like the "
        "code in the last one.",
        f"A colleague left me a treasure hunt. It begins in {paths[6]}, and every file names the "
        "next. What code does it end with?",
        f"{paths[6]} から始めて、各ファイルに書かれた次のファイルを順にたどり、"
        "最後にあるコードを教えてください。",
    ]
    right, *wrong = map(_number, codes)
    return Task(rng.choice(goals), dict(sorted(files.items())), answer=[right], not_in_answer=wrong)


def bulk_edit(rng: Random) -> Task:
    """Make the same edit in each of 15 to 20 files."""
    folder, form = rng.choice(["services", "hosts", "nodes"]), rng.choice(FORMATS)
    keys = rng.sample(["timeout", "retries", "workers", "queue_size"], 3)
    key, old, new = rng.choice(keys), rng.randint(10, 49), rng.randint(50, 99)
    files = {f"defaults.{form}": _record(form, {key: old})}
    after: dict[str, str | None] = {}
    for name in rng.sample(NAMES, rng.randint(15, 20)):
        path, values = f"{folder}/{name}.{form}", {k: rng.randint(100, 999) for k in keys}
        files[path] = _record(form, values | {key: old})
        wanted = _record(form, values | {key: new})
        if form == "json":
            pattern = r"\s*".join(map(re.escape, wanted.split()))
        else:
            pattern = re.escape(wanted.rstrip()).replace(r"\ =\ ", " *= *")
        after[path] = re.sub(rf"\b{new}\b", f"(?:{new}|\"{new}\"|'{new}')", pattern) + r"\s*"
    goals = [
        f"set {key} to {new} in every file in {folder}/",
        f"Please change {key} from {old} to {new} in all of the files under {folder}/.",
        f"We're raising {key} to {new}. Every file in {folder}/ still says {old}. Update them "
        "all, and leave everything else as it is.",
        f"{folder}/ 内のすべてのファイルで、{key} を {old} から {new} に変更してください。",
    ]
    return Task(rng.choice(goals), files, after=after)


def recall(rng: Random) -> Task:
    """Read a number, change about 16 files, and then write that number down."""
    folder, word = rng.choice(["parcels", "crates"]), rng.choice(["checked", "approved", "packed"])
    source, target = rng.choice(["shift.txt", "today.md"]), rng.choice(["done.txt", "signoff.txt"])
    batch, previous, dock = rng.sample(range(10000, 99999), 3)
    files = {
        source: f"Dock phone: {dock}\nBatch number: {batch}\n",
        "last_week.txt": f"Batch number: {previous}\n",
    }
    after: dict[str, str | None] = {target: rf"\s*(?i:batch(?: number)?:? *)?\"?{batch}\"?\s*"}
    for name in rng.sample(NAMES, rng.randint(15, 17)):
        path = f"{folder}/{name}.txt"
        files[path] = f"To: {name.title()}\nWeight: {rng.randint(2, 90)} kg\n"
        after[path] = re.escape(files[path]) + rf"\n?{word}\s*"
    goals = [
        f'get the batch number from {source}, append the line "{word}" to every file in '
        f"{folder}/, then write just that number to {target}",
        f'Please look up the batch number in {source}. Then add a last line, "{word}", to each '
        f"file in {folder}/. Finally, create {target} holding only the number that you looked up.",
        f'Three jobs:\n1. Find the batch number in {source}.\n2. Add the line "{word}" to the end '
        f"of all files in {folder}/.\n3. Save the result of step 1, and nothing else, as {target}.",
        f"まず {source} でバッチ番号を確認して、次に {folder}/ の全ファイルの末尾に「{word}」という"
        f"行を追加してください。最後に、最初に確認した番号だけを {target} に書いてください。",
    ]
    return Task(rng.choice(goals), files, after=after)


def sort_by_content(rng: Random) -> Task:
    """Move each of about 16 letters into the folder for what it says."""
    source, kinds = rng.choice(["inbox", "mail", "scans"]), rng.sample(list(LETTERS), 3)
    files = {f"{kind}/README.md": f"This folder is for {kind}.\n" for kind in kinds}
    after: dict[str, str | None] = {}
    for i, number in enumerate(rng.sample(range(100, 999), rng.randint(15, 17))):
        kind, name = kinds[i % 3], f"letter_{number}.txt"
        body = rng.choice(LETTERS[kind]).format(n=rng.randint(100, 999))
        text = files[f"{source}/{name}"] = f"Hello,\n\n{body}\n\n{rng.choice(NAMES).title()}\n"
        after |= {f"{source}/{name}": None, f"{kind}/{name}": _exactly(text)}
    a, b, c = (f"{kind}/" for kind in sorted(kinds))
    goals = [
        f"move each letter in {source}/ to the existing {a}, {b} or {c} folder, by what it says",
        f"Could you read the letters in {source}/ and move each into whichever of the top-level "
        f"folders {a}, {b} and {c} fits it? Please keep the file names.",
        f"The mail has piled up in {source}/. Next to it I have {a}, {b} and {c}. The file names "
        "tell you nothing, so check each letter and move it to where it belongs.",
        f"{source}/ の手紙を読んで、内容に応じて既存の {a}、{b}、{c} のどれかに移動してください。"
        "ファイル名はそのままで。",
    ]
    return Task(rng.choice(goals), dict(sorted(files.items())), after=after)


FAMILIES = [
    Family("long", aggregate),
    Family("long", chain),
    Family("long", bulk_edit),
    Family("long", recall),
    Family("long", sort_by_content),
]
