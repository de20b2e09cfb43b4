"""Every setting, and where it comes from: flags, ONSCOPE_* variables, .env, onscope.toml."""

import io
import os
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, get_args

from dotenv import dotenv_values
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from onscope.errors import OnscopeError, ToolError
from onscope.tools.mcp_server import McpServer
from onscope.tools.text import read_text

PREFIX = "ONSCOPE_"
GuardName = Literal[
    "same_call", "cycle", "same_error", "no_news", "idle",
    "compact", "reset", "shortlist", "drift", "grounding",
]  # fmt: skip
GUARD_NAMES: tuple[GuardName, ...] = get_args(GuardName)
# A workspace may be somebody else's repository. Until it is trusted, it can set only these.
HARMLESS = frozenset({"context_window", "max_steps", "read_only", "confirm", "timeout"})


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    workspace: Path = Path()
    """The folder that the tools work in."""
    base_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    """An OpenAI-compatible server. With none, the embedded model runs."""
    model: str | None = None
    """The server's name for a model; or, to embed, a GGUF file or a hub repository."""
    api_key: SecretStr | None = None
    context_window: int | None = Field(default=None, ge=1024, le=10_000_000)
    """Tokens. By default the server's own window, and 8,192 for the embedded model."""
    timeout: float = Field(default=300, gt=0, le=86_400)
    """Seconds to wait for one reply."""
    db: str | None = None
    """A path or URL. By default .onscope/checkpoints.sqlite in the workspace."""

    search_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    """A SearXNG server. With none, there is no web search."""
    mcp_servers: dict[str, McpServer] = {}
    """Their tools join the agent's own."""

    check: list[str] = []
    """Commands that must pass before a run is done."""
    read_only: bool = False
    confirm: bool = False
    """Ask before every change."""
    yes: bool = False
    """Answer every question with yes."""

    max_steps: int = Field(default=300, ge=1, le=100_000)
    max_tools: int = Field(default=5, ge=2)
    """The most tools in one prompt."""
    compact_at: float = Field(default=0.6, gt=0, le=1)
    """The share of the window at which old results are folded into the summary."""
    reset_at: float = Field(default=0.8, gt=0, le=1)
    """The share at which the context is reset, when compaction brought no relief."""
    idle_turns: int = Field(default=3, ge=1)
    """Model turns in a row with no tool run, before a reset."""
    repair_tries: int = Field(default=5, ge=0)
    """Attempts to make a failing check or test run pass."""
    guards_off: list[GuardName] = []

    @field_validator("check", "guards_off", mode="before")
    @classmethod
    def _one_or_many(cls, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str):
            return value
        return [value] if info.field_name == "check" else value.replace(",", " ").split()

    def guards(self, name: GuardName) -> bool:
        return name not in self.guards_off


def load_settings(given: dict[str, Any], notify: Callable[[str], None]) -> Settings:
    given = {name: value for name, value in given.items() if value is not None}
    environment = _prefixed(dict(os.environ))
    folder = workspace_folder(given.get("workspace"))
    sources = {
        "onscope.toml": _read(folder / "onscope.toml", tomllib.loads),
        ".env": _prefixed(_read(folder / ".env", _parse_dotenv)),
    }
    if "mcpServers" in (in_toml := sources["onscope.toml"]):  # as other MCP clients spell it
        in_toml["mcp_servers"] = in_toml.pop("mcpServers")
    for file, values in sources.items():
        risky = sorted(set(values).intersection(Settings.model_fields) - HARMLESS)
        if risky and not is_trusted(folder):
            notify(f"Ignoring {', '.join(risky)} in {file} until you run `onscope trust` there.")
            sources[file] = {name: value for name, value in values.items() if name not in risky}
    sources |= {"the environment": environment, "the options": given}
    merged = {name: value for values in sources.values() for name, value in values.items()}
    try:
        return Settings(**merged | {"workspace": folder})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        source = next(where for where in reversed(sources) if name in sources[where])
        known = McpServer if name == "mcp_servers" else Settings
        example = "http://localhost:8888" if name == "search_url" else "http://localhost:11434/v1"
        fix = {
            "extra_forbidden": f"no such setting. Use one of: {', '.join(known.model_fields)}",
            "string_pattern_mismatch": f"give a URL such as {example}",
        }.get(problem["type"], problem["msg"].removeprefix("Value error, "))
        path = ".".join(part for part in problem["loc"] if isinstance(part, str))
        raise OnscopeError(f"Bad setting {path} in {source}: {fix}.") from None


def workspace_folder(given: str | Path | None) -> Path:
    folder = Path(given or os.environ.get(f"{PREFIX}WORKSPACE") or ".").expanduser()
    if not folder.is_dir():
        raise OnscopeError(f"The workspace {folder} is not a folder. Give -C a folder that exists.")
    return folder.resolve()


def trust(folder: Path) -> None:
    if not is_trusted(folder):
        _trust_file().parent.mkdir(parents=True, exist_ok=True)
        with _trust_file().open("a", encoding="utf-8") as file:
            file.write(folder.resolve().as_uri() + "\n")


def is_trusted(folder: Path) -> bool:
    file = _trust_file()
    return file.is_file() and folder.resolve().as_uri() in file.read_text("utf-8").splitlines()


def _trust_file() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "onscope", "trusted")


def _parse_dotenv(text: str) -> dict[str, Any]:
    return dotenv_values(stream=io.StringIO(text), interpolate=False)


def _prefixed(variables: dict[str, Any]) -> dict[str, Any]:
    return {
        name.removeprefix(PREFIX).lower(): value
        for name, value in variables.items()
        if name.startswith(PREFIX) and value
    }


def _read(file: Path, parse: Callable[[str], dict[str, Any]]) -> dict[str, Any]:
    try:
        return parse(read_text(file).text) if file.is_file() else {}
    except (ToolError, OSError, ValueError, RecursionError) as error:
        raise OnscopeError(f"Cannot read {file}: {error}. Correct or remove it.") from None
