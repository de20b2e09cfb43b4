"""What a run returns. `--json` prints the same fields."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from onscope.state import Event, Scope, State, Usage

Status = Literal["done", "incomplete", "waiting", "error"]


class FileChange(BaseModel):
    action: Literal["created", "edited", "moved", "trashed", "deleted"]
    path: str
    to: str | None = Field(default=None, exclude_if=lambda to: to is None)  # of a move


class ToolCall(BaseModel):
    tool: str
    args: dict[str, Any]
    ok: bool
    result_hash: str
    at: str


class Approval(BaseModel):
    """What a waiting run wants to do."""

    tool: str
    reason: str
    preview: str


class Result(BaseModel):
    thread: str
    status: Status
    answer: str
    scope: Scope = Scope()
    verified_by: list[str] = []
    changes: list[FileChange] = []
    ledger: list[ToolCall] = []
    events: list[Event] = []
    usage: Usage = Usage()
    approval: Approval | None = None
    workspace: str = ""


def result_of(thread: str, state: State, approval: Approval | None, workspace: str) -> Result:
    status: Status = "incomplete"
    answer = "The run has not finished. `onscope resume` carries on."
    if approval:
        status = "waiting"
        answer = f"{approval.tool} needs approval, as {approval.reason}:\n{approval.preview}"
    elif state.report:
        status, answer = state.report.status, state.report.answer
    effects = dict.fromkeys(
        (e.action, e.path, e.to) for entry in state.evidence for e in entry.effects
    )
    return Result(
        thread=thread,
        status=status,
        answer=answer,
        scope=state.scope,
        verified_by=state.report.verified_by if state.report else [],
        changes=[FileChange(action=action, path=path, to=to) for action, path, to in effects],
        ledger=[ToolCall.model_validate(entry, from_attributes=True) for entry in state.evidence],
        events=state.events[state.goal.first_event :],
        usage=sum((turn.usage for turn in state.turns[state.goal.first_turn :]), Usage()),
        approval=approval,
        workspace=workspace,
    )
