import pytest

from onscope.talk.findings import findings
from onscope.talk.inference import infer
from onscope.talk.pastes import pasted

OPENING = "Staffing drives the backlog."
FELL = "staffing=4 backlog=90\nstaffing=6 backlog=30\n"
ROSE = "staffing=6 backlog=30\nstaffing=4 backlog=90\n"


def said(*turns):
    roles = ["user", "assistant"] * len(turns)
    return [{"role": role, "content": turn} for role, turn in zip(roles, turns, strict=False)]


@pytest.mark.parametrize(
    ("wish", "reply", "last", "answer"),
    [
        ("I want to cut the backlog.", "OK.", FELL + "Did it work?", True),
        ("I want to cut the backlog.", "OK.", ROSE + "Did it work?", False),
        ("We need a bigger backlog.", "OK.", ROSE + "Is it better?", True),
        ("The backlog must stay under 50.", "OK.", ROSE + "Is it good?", False),
        ("How small must the backlog be?", "Below 50.", FELL + "Are we ready?", True),
        ("The backlog must stay under 20.", "OK.", FELL + "Are we ready?", None),
        ("I want to cut the backlog.", "OK.", FELL + "Is it worse?", None),
        ("Should I cut the backlog?", "Maybe.", FELL + "Is it good?", None),
        ("I want to cut the backlog.", "OK.", "backlog=9 error=1\nbacklog=3 error=5\nGood?", None),
    ],
)
def test_the_verdict_follows_what_the_user_wants(wish, reply, last, answer):
    messages = said(OPENING, "Yes.", wish, reply, last)
    assert findings("\n".join(pasted(last)), infer(messages), messages, "en").answer is answer


@pytest.mark.parametrize("bad", ["No, it got worse.", "I need more information to say."])
def test_a_wrong_or_evasive_reply_gives_way_to_the_figures(project, bad):
    history = said(OPENING, "Yes.", "I want to cut the backlog.", "Hire.")
    result = project.agent(bad).run(FELL + "Did it work?", history=history)
    assert (result.status, len(project.model.asked)) == ("done", 2)
    assert result.answer == (
        "Yes. staffing went up from 4 to 6. backlog went down from 90 to 30. "
        "So the change is for the better."
    )


def test_a_bare_yes_is_given_its_reason(project):
    answer = project.agent("Yes.").run(FELL + "Did it work?", history=said(OPENING, "Yes.")).answer
    assert answer == "Yes. staffing went up from 4 to 6. backlog went down from 90 to 30."
