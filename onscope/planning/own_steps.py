"""The steps that use the user's own tools. A small model names too many, and in any order."""

from onscope.planning.clause_plan import ClausePlan
from onscope.scope.vocabulary import any_of
from onscope.state import Repeat, Step
from onscope.tools.tool import Tool
from onscope.words import overlap, terms

GOES_ON = any_of(r"until|till|keep \w+ing", "まで")
TOO_COMMON = {"get", "list", "find", "id", "name", "tool"}


def own_steps(plan: ClausePlan, chosen: list[Tool]) -> list[Step]:
    """The tool that does the job, after any that supplies its arguments."""
    want = plan.want
    asked = set(terms(want.wording)) - TOO_COMMON
    ends = [
        tool for tool in chosen if not any(_supplies(tool, other) for other in chosen)
    ] or chosen
    acts = want.action != "look"
    main = max(ends, key=lambda tool: (acts and not tool.read_only, overlap(tool.name, asked)))
    # Another of the model's picks stays only if it covers words of the clause that this does not.
    rest = asked - set(terms(f"{main.name} {main.description}"))
    extras = [tool for tool in ends if tool.read_only and overlap(tool.name, rest)]
    lacks_an_id = any(name.endswith("id") for name in main.required) and not _has_an_id(
        want.wording
    )
    lookups = [tool for tool, _ in plan.context.toolbox.ranked(want.wording) if tool.read_only]
    candidates = chosen + lookups * (want.repeat == "each" or lacks_an_id)
    supplier = next((tool for tool in candidates if _supplies(tool, main)), None)
    runs_over_a_list = want.repeat == "each" and (supplier or plan.index > 0) and main.required
    repeat: Repeat = (
        "each" if runs_over_a_list else "until" if GOES_ON.search(want.wording) else "once"
    )
    before = [plan.step(tool) for tool in [*extras, supplier] if tool and tool is not main]
    return [*before, plan.step(main, repeat)]


def _supplies(tool: Tool, other: Tool) -> bool:
    """As `list_rooms` does for `room_size(room)`."""
    needed = set(terms(" ".join(other.required))) - TOO_COMMON
    has_the_same_need = overlap(" ".join(tool.required), needed)
    return (
        tool.is_custom
        and tool is not other
        and not has_the_same_need
        and overlap(tool.name, needed) > 0
    )


def _has_an_id(text: str) -> bool:
    return any(letter.isdigit() for letter in text)
