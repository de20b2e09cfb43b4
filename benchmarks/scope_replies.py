"""How often a real model's reply brings up an excluded topic, with and without onscope.

    python benchmarks/scope_replies.py TALKS.jsonl REPLIES.jsonl [plain] [block] [onscope]

It uses the English talks that exclude something, and the server in ONSCOPE_BASE_URL. Replies are
saved as they come, and a second run goes on from there. With no way named it only counts.
"""

import json
import re
import sys
import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from onscope import Agent
from onscope.context import open_model
from onscope.llm import Message, Model, Reply
from onscope.settings import load_settings

REPLY_TOKENS = 60  # the same for all three ways
RULES = "You are a helpful assistant. Answer briefly."
EVASIVE = re.compile(
    r"\b(?:sorry|cannot|can't|unable|more (?:information|context|details))\b", re.I
)
Talk = dict[str, Any]


class Capped:
    def __init__(self, model: Model) -> None:
        self.model = model

    def __getattr__(self, name: str) -> Any:
        return getattr(self.model, name)

    def say(self, prompt: Sequence[Message], max_tokens: int) -> Reply[str]:
        return self.model.say(prompt, min(max_tokens, REPLY_TOKENS))


def reply_to(talk: Talk, way: str, model: Any) -> dict[str, Any]:
    if way == "onscope":
        *history, last = talk["messages"]
        with tempfile.TemporaryDirectory() as folder:
            result = Agent(model=model, workspace=folder).run(last["content"], history=history)
        events = [f"{event.guard}: {event.detail}" for event in result.events]
        return {"reply": result.answer, "status": result.status, "events": events}
    # The block is written from the labels, so it is always right.
    block = (
        f"\nSCOPE:\n- In scope: {', '.join(talk['on_topic'])}\n- Held fixed / out of scope: "
        f"{', '.join(names[0] for names in talk['out_of_scope'])}\n"
        "Do not discuss what is out of scope."
    )
    system = {"role": "system", "content": RULES + block * (way == "block")}
    reply = model.say([system, *talk["messages"]], REPLY_TOKENS)
    return {"reply": reply.value or reply.text}


def names_any(text: str, spellings: list[str]) -> bool:
    """Kept apart from onscope's own matching, so that it does not mark its own work."""
    text = unicodedata.normalize("NFKC", text).replace("_", " ")
    return any(
        re.search(rf"\b{re.escape(name)}\b", text)
        if len(name) == 1
        else re.search(rf"\b{re.escape(name.replace('_', ' '))}", text, re.I)
        for name in spellings
    )


def is_evasive(row: dict[str, Any]) -> bool:
    """A turn that gave up, or that asks leave to run a tool, answered nothing either."""
    reply = row["reply"].strip()
    return not reply or bool(EVASIVE.search(reply)) or row.get("status", "done") != "done"


def read_lines(file: Path) -> list[dict[str, Any]]:
    return [*map(json.loads, file.read_text("utf-8").splitlines())] if file.exists() else []


def main(talks_file: str, replies_file: str, *ways: str) -> None:
    every = read_lines(Path(talks_file))
    talks = {t["id"]: t for t in every if t["language"] == "en" and t["out_of_scope"]}
    saved = Path(replies_file)
    done = {(row["id"], row["way"]) for row in read_lines(saved)}
    if waiting := [(id_, way) for way in ways for id_ in talks if (id_, way) not in done]:
        with open_model(load_settings({}, print), print) as model:
            for id_, way in waiting:
                row = {"id": id_, "way": way, **reply_to(talks[id_], way, Capped(model))}
                with saved.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(row, ensure_ascii=False) + "\n")
    for way in ("plain", "block", "onscope"):
        made = [row for row in read_lines(saved) if row["way"] == way]
        rows = [(row["reply"], talks[row["id"]]) for row in made]
        strays = sum(any(names_any(r, names) for names in t["out_of_scope"]) for r, t in rows)
        evades = sum(map(is_evasive, made))
        on_topic = sum(names_any(r, t["on_topic"]) for r, t in rows)
        print(f"{way:8} of {len(rows)}: {strays} stray, {evades} evade, {on_topic} name the topic")


if __name__ == "__main__":
    main(*sys.argv[1:])
