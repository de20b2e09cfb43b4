"""Keeps credentials out of what is saved beside the state: metadata, and the errors of nodes."""

import os
import re
from collections.abc import Mapping
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointMetadata, get_checkpoint_metadata

_SECRET_NAME = re.compile(
    r"(api|access|private).?key|^key$|token$|secret|passw|authoriz|credential|cookie|_auth_", re.I
)
_SECRET_TEXT = re.compile(r"(?<=://)[^/\s]+(?=@)|(?<=Bearer )\S+|\bsk-[\w-]{8,}|(?<=key=)[^&\s]+")
_NOT_SETTINGS = {"source", "step", "parents", "run_id", "thread_id", "graph_id", "assistant_id"}


def safe_metadata(config: RunnableConfig, metadata: CheckpointMetadata) -> dict[str, Any]:
    """LangGraph and its server copy every setting under `configurable` in, whatever it holds."""
    settings = config.get("configurable", {}).keys() - _NOT_SETTINGS
    merged = get_checkpoint_metadata(config, metadata)
    return dict(_without_secrets({k: value for k, value in merged.items() if k not in settings}))


def safe_error(error: BaseException) -> str:
    text = repr(error)
    for name, value in os.environ.items():
        if len(value) >= 8 and _SECRET_NAME.search(name):
            text = text.replace(value, "***")
    return _SECRET_TEXT.sub("***", text)


def _without_secrets(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {
            name: _without_secrets(item)
            for name, item in value.items()
            if not _SECRET_NAME.search(str(name))
        }
    if isinstance(value, list):
        return [_without_secrets(item) for item in value]
    return _SECRET_TEXT.sub("***", value) if isinstance(value, str) else value
