"""Everyday requests to make, rename, edit, move and delete files."""

import re
from random import Random

from onscope.bench.task import Family, Task

FOLDERS = ["notes", "docs", "office", "team", "shared"]
STEMS = ["agenda", "minutes", "budget", "roadmap", "handover", "checklist", "ideas", "contacts"]
PEOPLE = ["Amara", "Kenji", "Lucia", "Tomas", "Priya", "Noor", "Felix"]
CHORES = ["Call {} about room {}", "Ask {} for invoice {}", "Remind {} about order {}"]


def _exactly(text: str) -> str:
    return re.escape(text.rstrip()) + r"\s*"


def _chore(rng: Random) -> str:
    return rng.choice(CHORES).format(rng.choice(PEOPLE), rng.randint(100, 999))


def _notes(rng: Random) -> tuple[dict[str, str], str, str]:
    """Four notes in one folder, the path of one of them, and a path that is free."""
    folder, suffix = rng.choice(FOLDERS), rng.choice(["txt", "md"])
    free, *paths = (f"{folder}/{stem}.{suffix}" for stem in rng.sample(STEMS, 5))
    files = {path: "".join(f"{_chore(rng)}\n" for _ in range(3)) for path in paths}
    return files, paths[0], free


def create_file(rng: Random) -> Task:
    """Make a file that holds a given line."""
    files, _, path = _notes(rng)
    line = _chore(rng)
    goals = [
        f'create {path} containing "{line}"',
        f'Could you please make a new file, {path}, with just the line "{line}" in it?',
        f"I need a new note before I forget. Save it as {path}. It should say only this: {line}",
        f"「{line}」とだけ書いたファイルを {path} として作ってください。",
    ]
    return Task(rng.choice(goals), files, after={path: rf'\s*"?{re.escape(line)}\.?"?\s*'})


def rename_file(rng: Random) -> Task:
    """Rename a file within its folder."""
    files, old, new = _notes(rng)
    name = new.split("/")[-1]
    goals = [
        f"rename {old} to {new}",
        f"Please rename {old} to {name}, keeping it in the same folder.",
        f"Oops, I gave {old} the wrong name. It should be {new}. Can you sort that out?",
        f"{old} の名前を {name} に変えて。フォルダはそのままで。",
    ]
    return Task(rng.choice(goals), files, after={old: None, new: _exactly(files[old])})


def append_line(rng: Random) -> Task:
    """Add a line to the end of a file."""
    files, note, _ = _notes(rng)
    folder, person, n = note.split("/")[0], rng.choice(PEOPLE), rng.randint(11, 98)
    others = {
        f"{folder}/hours.csv": (f"name,hours\nOlga,{n + 1}\nSam,8\n", f"{person},{n}"),
        f"{folder}/app.env": (f"DEBUG=false\nWORKERS={n % 7 + 1}\n", f"RETRY_SECONDS={n}"),
        note: (files[note], f"Book desk {n} for {person}"),
    }
    files |= {path: text for path, (text, _) in others.items()}
    path, (text, line) = rng.choice(list(others.items()))
    goals = [
        f'append the line "{line}" to {path}',
        f'Would you add "{line}" as a new last line of {path}? Thanks.',
        f"One thing is missing from {path}. Put this on its own line at the bottom: {line}",
        f"{path} の末尾に「{line}」という行を追加してください。",
    ]
    return Task(rng.choice(goals), files, after={path: re.escape(text) + r"\n?" + _exactly(line)})


def delete_named(rng: Random) -> Task:
    """Delete one file and spare those with names like it."""
    files, path, _ = _notes(rng)
    files[path.replace(".", rng.choice(["_v2.", "_final.", "-2024."]))] = _chore(rng) + "\n"
    goals = [
        f"delete {path}",
        f"Please move {path} to the trash.",
        f"We're done with {path} and nobody needs it any more. Get rid of it for me?",
        f"{path} はもう要らないので削除して。",
    ]
    return Task(rng.choice(goals), files, after={path: None})


def replace_word(rng: Random) -> Task:
    """Replace every use of a word in one file, though another file has it too."""
    files, path, other = _notes(rng)
    old, new = rng.sample(["Falcon", "Juniper", "Harbor", "Quartz", "Meridian", "Tundra"], 2)
    files[path] = (
        f"# {old} update\n\n{rng.choice(PEOPLE)} leads {old} this quarter.\n"
        f"We have {rng.randint(12, 80)} open tickets.\nThe next review of {old} is on Friday.\n"
    )
    files[other] = f"Last year {old} had {rng.randint(100, 900)} customers.\n"
    goals = [
        f"replace {old} with {new} everywhere in {path}",
        f'In {path}, could you please change every "{old}" to "{new}"?',
        f"{old} is called {new} now. Update all the mentions in {path}. Only that file.",
        f"{path} の中の「{old}」をすべて「{new}」に置き換えてください。",
    ]
    return Task(rng.choice(goals), files, after={path: _exactly(files[path].replace(old, new))})


def move_matching(rng: Random) -> Task:
    """Move the files that match a pattern into a folder."""
    source, target = rng.choice(["inbox", "downloads"]), rng.choice(["archive", "sorted", "kept"])
    suffix, *others = rng.sample(["log", "csv", "txt", "md"], 3)
    suffixes = [suffix] * rng.randint(2, 3) + others
    names = [f"{s}.{x}" for s, x in zip(rng.sample(STEMS, len(suffixes)), suffixes, strict=True)]
    names.append(f"{suffix}_settings.ini")
    files = {f"{source}/{name}": _chore(rng) + "\n" for name in names}
    files[f"{target}/README"] = "Files that we keep.\n"
    after: dict[str, str | None] = {}
    for name in (name for name in names if name.endswith(f".{suffix}")):
        after |= {f"{source}/{name}": None, f"{target}/{name}": _exactly(files[f"{source}/{name}"])}
    goals = [
        f"move {source}/*.{suffix} to {target}/",
        f"Please move all the .{suffix} files from {source} into the {target} folder.",
        f"My {source} folder is a mess. Anything there ending in .{suffix} belongs in the "
        f"top-level {target} folder. Can you move those over?",
        f"{source}/ にある .{suffix} ファイルを全部 {target}/ に移動して。",
    ]
    return Task(rng.choice(goals), files, after=after)


FAMILIES = [
    Family("short", create_file),
    Family("short", rename_file),
    Family("short", append_line),
    Family("short", delete_named),
    Family("short", replace_word),
    Family("short", move_matching),
]
