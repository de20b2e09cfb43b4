"""The closing text: the answers, what changed, and what was not done and why."""

from itertools import pairwise

from onscope.context import Context
from onscope.evidence.facts import fact_of
from onscope.evidence.leads import TEST_FILE
from onscope.planning.completion import effects, is_ruled_out
from onscope.planning.findings import within_scope
from onscope.planning.on_request import is_on_request, shown_result
from onscope.planning.own.readers import only_reads
from onscope.state import State
from onscope.tools.checks import CHECK
from onscope.tools.excerpt import excerpt
from onscope.tools.records.sheet import limit_passed
from onscope.words import clip

PHRASES = {
    "en": {
        "created": "Created", "edited": "Edited", "moved": "Moved", "trashed": "Trashed",
        "deleted": "Deleted by a command", "unchanged": "No file was changed.",
        "not done": "Not done", "why": "Why", "not started": "Not started",
        "learnt": "Learnt so far", "skipped": "Skipped, as its condition does not hold",
        "tests": "Warning: the tests themselves were changed",
        "passed over": "Nothing to change in", "no routine": "No routine could run",
    },
    "ja": {
        "created": "作成", "edited": "編集", "moved": "移動", "trashed": "削除 (復元できます)",
        "deleted": "コマンドによる削除", "unchanged": "ファイルは変更していません。",
        "not done": "未完了", "why": "理由", "not started": "未着手",
        "learnt": "ここまでに分かったこと", "skipped": "条件に当たらないため見送り",
        "tests": "注意: テスト自体が変更されています",
        "passed over": "変更箇所なし", "no routine": "定型処理は使えません",
    },
}  # fmt: skip
LEARNT = 5
SHOWN_EDITS = 5


def compose(state: State, context: Context, answers: list[str], problems: dict[int, str]) -> str:
    say, wants = PHRASES[state.goal.language], state.goal.wants
    parts = [
        *_detours(state, context),
        *_results_of_actions(state, context),
        *answers,
        "\n".join(_changes(state, context, say)),
    ]
    for index, problem in sorted(problems.items()):
        want = wants[index]
        if not want.calls and (
            limit := limit_passed(context.workspace, want.sources + want.targets)
        ):
            problem += f"\n{say['no routine']}: {limit}"
        parts.append(f"{say['not done']}: {clip(want.clause, 200)}\n{say['why']}: {problem}")
    if step := state.plan.step:
        # The user's checks run last, so later clauses have had their steps, but no answer.
        label = say["not done" if step.tool == CHECK else "not started"]
        later = wants[step.want + 1 :]
        parts += [f"{label}: {w.clause}" for w in later if w.question or step.tool != CHECK]
        parts.append(_learnt(state, context, say))
    return "\n\n".join(filter(None, parts))


def _detours(state: State, context: Context) -> list[str]:
    """A file that the user named was missing or out of date, and the run went on with another."""
    reads = [entry for entry in state.evidence if context.does(entry.tool, "read")]
    found = []
    for entry, following in pairwise(reads):
        want, path, other = (
            state.goal.wants[entry.want],
            entry.args.get("path"),
            following.args.get("path"),
        )
        named = [*want.sources, *want.targets]
        if path in named and other not in named and following.ok and following.want == entry.want:
            is_a_trail = want.repeat != "once" or following.item
            found += [] if is_a_trail else [f"{path} → {other}" if entry.ok else entry.result]
    return list(dict.fromkeys(found))


def _results_of_actions(state: State, context: Context) -> list[str]:
    """What a finder found before a change, and what a command or the user's own tool said."""
    found = {}
    for entry in state.evidence:
        tool, want = context.toolbox.by_name.get(entry.tool), state.goal.wants[entry.want]
        if not tool or not entry.ok or want.action == "look":
            continue
        if "find" in tool.does:
            found[entry.want, ""] = within_scope(entry, state, entry.want)
        elif "pick" in tool.does:
            found[entry.want, ""] = entry.result.rpartition("\n")[2]  # how the files were picked
        elif "save" in tool.does:
            found[entry.want, entry.args["to"]] = (
                "" if any(e.action == "edited" for e in entry.effects) else entry.result
            )
        elif is_on_request(tool):
            found[entry.want, ""] = shown_result(state, context, entry.want) or ""
        elif tool.is_custom or "run" in tool.does:
            is_a_deed = tool.is_custom and not only_reads(tool)  # each one is to be seen
            key = str(entry.id) if is_a_deed else entry.item or ""
            found[entry.want, key] = f"{tool.name}: {excerpt(entry.result, '', 1500)}"
    return list(found.values())


def _changes(state: State, context: Context, say: dict[str, str]) -> list[str]:
    by_action: dict[str, dict[str, None]] = {}
    for effect in effects(state):
        name = f"{effect.path} → {effect.to}" if effect.to else effect.path
        by_action.setdefault(effect.action, {})[name] = None
    lines = [f"{say[action]}: {', '.join(paths)}" for action, paths in by_action.items()]
    edits = [e.result for e in state.evidence if any(each.action == "edited" for each in e.effects)]
    lines += [f"  {clip(edit, 220)}" for edit in edits[:SHOWN_EDITS]]
    lines += ["  …"] * (len(edits) > SHOWN_EDITS)
    wants = state.goal.wants
    has_file_tools = any(tool.undoable for tool in context.toolbox)
    if (
        not lines
        and has_file_tools
        and any(want.action != "look" for want in wants if want.action != "act" or state.plan.step)
    ):
        lines.append(say["unchanged"])
    passed_over = [
        entry.item
        for entry in state.evidence
        if entry.item
        and wants[entry.want].changes_files
        and wants[entry.want].targets
        and context.does(entry.tool, "read")
        and not wants[entry.want].sources
    ]
    if passed_over:
        lines.append(f"{say['passed over']}: {clip(', '.join(passed_over), 300)}")
    lines += [f"{say['skipped']}: {w.clause}" for w in wants if is_ruled_out(state, context, w)]
    tests = [effect.path for effect in effects(state) if TEST_FILE.search(effect.path)]
    if tests and any(step.gate for step in state.plan.steps):
        lines.append(f"{say['tests']}: {', '.join(dict.fromkeys(tests))}")
    return lines


def _learnt(state: State, context: Context, say: dict[str, str]) -> str:
    looks = [
        e for e in state.evidence if e.ok and (tool := context.tool(e.tool)) and tool.read_only
    ]
    lines = dict.fromkeys(f"- {fact_of(state, entry).text}" for entry in looks[-LEARNT:])
    return "\n".join([f"{say['learnt']}:", *lines]) if lines else ""
