"""Seeded material and patterns that the families share."""

import re
from collections.abc import Iterable
from random import Random

PEOPLE = [
    "Amara",
    "Bruno",
    "Carmen",
    "Dmitri",
    "Elif",
    "Farid",
    "Greta",
    "Hiro",
    "Ingrid",
    "Jonas",
    "Keiko",
    "Lucia",
    "Mateo",
    "Nadia",
    "Omar",
    "Priya",
    "Quentin",
    "Rosa",
    "Stefan",
    "Tomoko",
    "Ulrich",
    "Vera",
    "Wendell",
    "Yusuf",
]
THINGS = [
    "backpack",
    "blanket",
    "compass",
    "cooler",
    "funnel",
    "gloves",
    "hammock",
    "kettle",
    "lantern",
    "mallet",
    "notebook",
    "pillow",
    "radio",
    "skillet",
    "thermos",
    "umbrella",
    "whistle",
]


def wording(rng: Random, *wordings: str) -> str:
    return rng.choice(wordings)


def clutter(rng: Random) -> dict[str, str]:
    """Files that have nothing to do with the task."""
    files = {
        "misc/parking.txt": f"Level {rng.randint(1, 6)}, bay {rng.randint(10, 99)}\n",
        "misc/timer.ini": f"[timer]\nminutes = {rng.randint(10, 50)}\n",
        "ideas.md": f"# Ideas\n\n- Lend {rng.choice(PEOPLE)} the {rng.choice(THINGS)}\n",
        "scripts/dice.py": f"import random\n\nprint(random.randint(1, {rng.randint(6, 20)}))\n",
    }
    return dict(rng.sample(sorted(files.items()), 3))


def text(rows: Iterable[str]) -> str:
    return "".join(f"{row}\n" for row in rows)


def same_lines(content: str) -> str:
    """A pattern for these lines in this order, whatever the blank lines and trailing spaces."""
    rows = [re.escape(row) for row in content.splitlines() if row.strip()]
    return r"\s*" + r"[ \t\r]*\n(?:[ \t\r]*\n)*".join(rows) + r"\s*"


def number(value: int) -> str:
    """A pattern for this whole number, with or without thousands separators."""
    return r"(?<!\d)(?<!\d\.)0*" + f"{value:,}".replace(",", r"[,\s]?") + r"(?!\d|\.\d*[1-9])"
