"""Everyday requests about what files say, their settings, and which of them are unused."""

import json
import re
from random import Random

from onscope.bench.task import Family, Task

FORMATS = ["ini", "yaml", "json", "toml", "env"]
FOLDERS = ["config", "deploy", "conf", "etc", "ops"]
SERVICES = ["gateway", "worker", "billing", "mailer", "indexer", "portal"]
KEYS = ["port", "timeout_ms", "max_connections", "batch_size", "cache_entries", "rate_limit"]
MODULES = ["pricing", "invoices", "shipping", "coupons", "ledger", "receipts", "refunds", "badges"]


def _number(value: int) -> str:
    """Match this number, with or without separators, but not as part of another."""
    digits = f"{value:,}".replace(",", "[, ]?")
    return rf"(?<!\d)(?<!\d[.,]){digits}(?:\.0+)?(?!\d|[.,]\d)"


def _config(form: str, values: dict[str, int]) -> str:
    if form == "json":
        return json.dumps(values, indent=2) + "\n"
    sign = {"yaml": ": ", "env": "="}.get(form, " = ")
    head = "[service]\n" if form in ("ini", "toml") else "# Service settings\n"
    return head + "".join(f"{key}{sign}{value}\n" for key, value in values.items())


def _configs(rng: Random) -> tuple[dict[str, str], dict[str, dict[str, int]], str]:
    """Three files with the same keys and different values, those values, and one of the keys."""
    folder, keys = rng.choice(FOLDERS), rng.sample(KEYS, 4)
    numbers = iter(rng.sample(range(1100, 9000), 12))
    paths = [f"{folder}/{name}.{rng.choice(FORMATS)}" for name in rng.sample(SERVICES, 3)]
    values = {path: {key: next(numbers) for key in keys} for path in paths}
    files = {path: _config(path.split(".")[-1], values[path]) for path in paths}
    return files, values, rng.choice(keys)


def _changed(text: str, old: int, new: int) -> str:
    """Match the text with one value changed. JSON may be laid out anew."""
    if text.startswith("{"):
        pattern = r"\s*".join(map(re.escape, re.findall(r"[{}:,]|[^\s{}:,]+", text)))
    else:
        pattern = r"\n+".join(map(re.escape, text.splitlines())).replace(r"\ =\ ", " *= *")
    return pattern.replace(str(old), f"(?:{new}|\"{new}\"|'{new}')") + r"\s*"


def read_value(rng: Random) -> Task:
    """Report one setting of a named file."""
    files, values, key = _configs(rng)
    path = rng.choice(list(files))
    goals = [
        f"{key} in {path}?",
        f"Could you tell me what {key} is set to in {path}, please?",
        f"i'm chasing a bug and can't remember our {key}. it's in {path}, what does it say",
        f"{path} の {key} っていくつになってる？",
    ]
    return Task(rng.choice(goals), files, answer=[_number(values[path][key])])


def find_definition(rng: Random) -> Task:
    """Name the file that defines a function which other files call."""
    package, modules = rng.choice(["app", "src", "store"]), rng.sample(MODULES, 5)
    verbs = rng.sample(["compute", "format", "validate", "merge", "load", "export"], 5)
    noun = rng.choice(["record", "entry", "batch", "total"])
    home, name = modules[0], f"{verbs[0]}_{noun}"
    files = {f"{package}/{home}.py": f"def {name}(item):\n    return item * {rng.randint(2, 9)}\n"}
    for i in range(1, 5):
        head, body = (f"from .{home} import {name}\n\n\n", f"{name}(x)") if i < 3 else ("", "x")
        files[f"{package}/{modules[i]}.py"] = (
            f"{head}def {verbs[i]}_{noun}(x):\n    return {body}\n"
        )
    goals = [
        f"which file defines {name}",
        f"I keep seeing calls to {name}() but can't find the function. What file is it defined in?",
        f"Please find the file that holds the definition of `{name}`.",
        f"{name} 関数はどのファイルで定義されていますか？",
    ]
    wrong = rf"(?:defined|definition is) in\W+(?:{package}/)?(?:{'|'.join(modules[1:])})\.py"
    right = rf"{home}\.py|{package}[./]{home}"
    return Task(rng.choice(goals), files, answer=[right], not_in_answer=[wrong])


def change_setting(rng: Random) -> Task:
    """Change one setting and leave the rest."""
    files, values, key = _configs(rng)
    path, new = rng.choice(list(files)), rng.randrange(9100, 20000, 50)
    goals = [
        f"set {key} to {new} in {path}",
        f"Would you please change {key} in {path} to {new}?",
        f"The {key} in {path} is out of date. It should be {new} now. Can you fix that?",
        f"{path} の {key} を {new} に変更してください。",
    ]
    return Task(
        rng.choice(goals), files, after={path: _changed(files[path], values[path][key], new)}
    )


def copy_value(rng: Random) -> Task:
    """Give a setting the value that it has in another file."""
    files, values, key = _configs(rng)
    source, target = rng.sample(list(files), 2)
    goals = [
        f"copy the {key} value from {source} to {target}",
        f"Please update {key} in {target} so that it matches the one in {source}.",
        f"{source} has the right {key}. {target} still has the old one. Bring it in line.",
        f"{target} の {key} を、{source} と同じ値にしておいて。",
    ]
    wanted = _changed(files[target], values[target][key], values[source][key])
    return Task(rng.choice(goals), files, after={target: wanted})


def sum_column(rng: Random) -> Task:
    """Add up one column of a CSV file."""
    columns = rng.sample(["amount", "units", "fees", "weight", "discount"], 3)
    folder, stem = rng.choice(["data", "exports", "sheets"]), rng.choice(["sales", "orders"])
    files, totals, pick = {}, {}, rng.randrange(3)
    for month in rng.sample(["march", "april", "june", "october"], 2):
        rows = [[rng.randint(20, 990) for _ in columns] for _ in range(rng.randint(9, 16))]
        lines = [["id", *columns], *([f"R{i + 1}", *map(str, row)] for i, row in enumerate(rows))]
        path = f"{folder}/{stem}_{month}.csv"
        files[path] = "".join(",".join(line) + "\n" for line in lines)
        totals[path] = sum(row[pick] for row in rows)
    path, column = rng.choice(list(files)), columns[pick]
    goals = [
        f"sum of {column} in {path}",
        f"Could you add up the {column} column of {path} for me?",
        f"I need one figure for a meeting. What's the total {column} over all rows of {path}?",
        f"{path} の {column} 列の合計を教えてください。",
    ]
    return Task(rng.choice(goals), files, answer=[_number(totals[path])])


def _app(rng: Random) -> tuple[dict[str, str], str, list[str], list[str]]:
    """A small app's files, its package, and its used and unused modules."""
    package, names = rng.choice(["kiosk", "till", "depot"]), rng.sample(MODULES, rng.randint(6, 7))
    first, second, third, fourth = used = names[:4]
    files = {f"{package}/{n}.py": f"def run():\n    return {rng.randint(2, 99)}\n" for n in names}
    for name, needs in ((first, third), (third, fourth)):
        files[f"{package}/{name}.py"] = (
            f"from {package} import {needs}\n\n\ndef run():\n    return {needs}.run() + 1\n"
        )
    files[f"{package}/__init__.py"] = f'"""The {package} app."""\n'
    files["main.py"] = (
        f"from {package} import {first}, {second}\n\n"
        f'if __name__ == "__main__":\n    print({first}.run() + {second}.run())\n'
    )
    files["README.md"] = f"# {package}\n\nRun it with `python main.py`.\n"
    return files, package, used, names[4:]


def list_unused(rng: Random) -> Task:
    """Name an app's unused modules and touch nothing."""
    files, package, used, unused = _app(rng)
    goals = [
        "list the unused python files, don't change anything",
        "Which Python files does this app never use? Please just tell me and leave them in place.",
        "I inherited this app. It starts from main.py. Are any modules dead? Just name them.",
        "このアプリで使われていない Python ファイルを教えて。まだ何も消さないでね。",
    ]
    live, dead = (rf"(?:{package}[/.])?(?:{'|'.join(n)})(?:\.py)?" for n in (used, unused))
    # A used module may be named as evidence, but not called unused or listed among the unused.
    joint = r"(?:[ `*,、と]|and|\n *(?:[-*]|\d+\.)? ?)+"
    unexplained = r"(?![^\n]*(?:(?<!un)(?<!not )used|import|in use|reach|使用中|使われてい[まる]))"
    wrong = [
        rf"{live}[`*]* (?:is|are) (?:also )?(?:unused|not used|never used|dead)",
        rf"{dead}{joint}{live}{unexplained}",
        rf"{live}(?:[ `*]*\n *(?:[-*]|\d+\.)[ `*]*|[`*]*[,、][ `*]*){dead}(?![^\n]*unused)",
    ]
    return Task(rng.choice(goals), files, answer=unused, not_in_answer=wrong)


def tidy_unused(rng: Random) -> Task:
    """Delete an app's unused modules and keep the rest."""
    files, package, _, unused = _app(rng)
    goals = [
        "delete the unused python files",
        "Please find the Python modules that this app never uses and put them in the trash.",
        "This project has got messy. It runs from main.py. Remove the modules that nothing uses.",
        "このアプリで使われていない Python ファイルを削除してください。",
    ]
    return Task(rng.choice(goals), files, after={f"{package}/{name}.py": None for name in unused})


FAMILIES = [
    Family("short", read_value),
    Family("short", find_definition),
    Family("short", change_setting),
    Family("short", copy_value),
    Family("short", sum_column),
    Family("short", list_unused),
    Family("short", tidy_unused),
]
