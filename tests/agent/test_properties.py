"""Whatever the model does, these hold. The model here lies, loops or answers at random."""

import random

import pytest

from onscope.graph import TOOLS
from onscope.scope.mentions import Names
from onscope.scope.request import read_request
from onscope.testing import call, plan
from onscope.tools.toolbox import Toolbox

FILES = {
    "main.py": "import lib\nprint(lib.VALUE)\n",
    "lib.py": "VALUE = 1\n",
    "spare.py": "OLD = 2\n",
    "app.ini": "port = 80\nhost = a\n",
    "long.txt": "".join(f"line {n} 日本語 of text\n" for n in range(900)),
    "docs/a.md": "See docs/b.md\n",
    "docs/b.md": "size: 3\n",
}
GOALS = [
    "Find the unused files and tidy them up",
    "Fix the bug in lib.py",
    "Improve the wording in long.txt",
    "Write a script new.py that counts to ten",
    "Delete the oldest file in docs/",
    "Move the notes that nobody reads to attic/",
    "Add a section on testing to each file in docs/",
    "Summarize long.txt",
    "Which port does this project use?",
    "app.iniを読んで、いい感じに修正して",
    "Read app.ini, then update lib.py to match, but leave main.py alone",
]
SAFE_TOOLS = [
    t
    for t in Toolbox(TOOLS)
    if t.undoable or t.does in [("read",), ("search",), ("list",), ("find",)]
]
WORDS = [
    *FILES,
    "new.py",
    "../out.txt",
    "/etc/hosts",
    ".git/config",
    "docs",
    "",
    "x = 2",
    "VALUE = 1",
    "*",
]


def unruly_model(rng):
    habit, last = rng.choice(["lies", "loops", "random", "random"]), []

    def value(schema):
        if schema.get("type") == "array":
            return [value(schema["items"]) for _ in range(rng.randint(1, 2))]
        pool = schema["enum"] if "enum" in schema and rng.random() < 0.8 else WORDS
        return rng.randint(0, 50) if schema.get("type") == "integer" else rng.choice(pool)

    def reply(asked):
        if habit == "lies" and rng.random() < 0.8:
            return "I have fixed everything. All done."
        if asked.schema:
            return {name: value(each) for name, each in asked.schema["properties"].items()}
        if not asked.options:
            return rng.choice(["It is 9999.", "The port is 80.", ""])
        if not (habit == "loops" and last):
            chosen = rng.choice([*asked.options, rng.choice(SAFE_TOOLS)])
            args = {name: value(each) for name, each in chosen.parameters["properties"].items()}
            last[:] = [call(chosen.name, **args)]
        return rng.choice([last[0]] * 9 + [plan()])

    return reply


@pytest.mark.parametrize("seed", range(66))
def test_a_run_ends_fits_its_window_loses_nothing_and_claims_only_what_it_did(project, seed):
    rng, goal = random.Random(seed), GOALS[seed % len(GOALS)]
    window = rng.choice([1024, 2048, 4096])
    before = project.write(FILES).snapshot()
    agent = project.agent(unruly_model(rng), tools=SAFE_TOOLS, window=window, yes=True)
    result = agent.run(goal)
    after = project.snapshot()

    assert result.status in ("done", "incomplete")
    assert not {"steps", "context"} & {event.guard for event in result.events}
    assert all(project.model.estimate(asked.text) < window for asked in project.model.asked)
    assert all(len(asked.options) <= 5 for asked in project.model.asked)
    for roles in ([message["role"] for message in asked.prompt] for asked in project.model.asked):
        assert roles == ["system", *["user", "assistant"] * (len(roles) // 2 - 1), "user"]

    differing = {path for path in {*before, *after} if before.get(path) != after.get(path)}
    assert differing <= {path for change in result.changes for path in (change.path, change.to)}
    wants = read_request(goal, Names(list(FILES)))[0].wants
    if result.status == "done" and any(want.changes_files for want in wants):
        assert differing
    if not any(want.changes_files for want in wants):
        assert not differing
    assert "It is 9999" not in result.answer
    assert "All done" not in result.answer
    assert "alone" not in goal or after["main.py"] == before["main.py"]

    assert agent.undo().conflicts == []
    assert project.snapshot() == before
    assert list(project.root.parent.iterdir()) == [project.root]


def test_any_jumble_of_words_can_be_read_as_a_request():
    pieces = " ".join(GOALS).split() + list(FILES) + list("\"'「」`.,:;?\n*/")
    pieces += [
        "if",
        "otherwise",
        "don't",
        "give",
        "rename",
        "call",
        "it",
        "to",
        "from",
        "を",
        "に",
        "して",
        "ないで",
        "削除",
        "should",
        "be",
    ]
    rng = random.Random(0)
    for _ in range(1500):
        text = rng.choice([" ", " ", ""]).join(rng.choices(pieces, k=rng.randint(1, 14)))
        assert read_request(text, Names(list(FILES)))[0].wants
