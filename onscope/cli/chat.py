"""`onscope chat`: a conversation, with the tools at hand."""

import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output

from onscope.agent import Agent
from onscope.checkpoints import open_saver
from onscope.cli.display import Display
from onscope.cli.parser import Options, settings_in, thread_in, wants_json
from onscope.cli.running import EXIT_CODES, print_result
from onscope.cli.text import plain
from onscope.errors import OnscopeError
from onscope.prompt.goal_size import GoalTooLongError
from onscope.result import Result
from onscope.scope.conversation import read_conversation
from onscope.settings import load_settings
from onscope.state import Update
from onscope.stored import database, standing
from onscope.talk.inference import language_of, user_turns
from onscope.talk.memory import messages_of
from onscope.talk.pastes import fenced
from onscope.tools.text import decode
from onscope.tools.workspace import Workspace

HELP = {
    "en": """\
/scope             show what is in scope and what is held fixed
/scope out NAME    put a topic or a path out of scope
/scope in NAME     bring it back, and keep it in
/scope only A, B   put every other topic out of scope
/scope reset       forget the corrections and the narrowing so far
/check             restate the goal and the scope, and check the last reply
/help              show this
/quit              leave (also Ctrl-D); --thread ID carries on later
Plain words work too: "ignore the cost for now", "SCOPE FORMATだして", "コンテキスト確認して".
A paste of several lines is one turn.""",
    "ja": """\
/scope             対象と、固定・対象外のものを表示
/scope out 名前    話題やパスを対象外にする
/scope in 名前     対象に戻し、以後も対象のままにする
/scope only A, B   それ以外の話題を対象外にする
/scope reset       これまでの指定と絞り込みを取り消す
/check             目的と対象を示し、直前の回答を確認する
/help              この説明を表示
/quit              終了 (Ctrl-D でも可)。--thread ID で再開できます
言葉でも指定できます: 「コストは無視して」「SCOPE FORMATだして」「コンテキスト確認して」
複数行の貼り付けは 1 回の発言になります。""",
}
# `/help`, a command that does not exist, or `/scope` with a word missing or wrong.
NEEDS_HELP = re.compile(
    r"/help\b.*|/(?!(?:scope|check)$)[a-z]+|/scope\s+(?!reset$|format$|(?:in|out|only)\b:?\s*\S).*",
    re.IGNORECASE,
)
COMMANDS = ["/scope", "/check", "/help", "/quit", "/exit"]
# With a message before it, even the first turn is read as conversation and not as a lone task.
OPENING = {"role": "system", "content": "A conversation begins."}
SHOWN_WHOLE = ("scope", "context_check", "withheld", "focus")


class ChatDisplay(Display):
    def update(self, node: str, update: Update) -> None:
        events = update.get("events", [])
        checked = any(event.guard == "context_check" for event in events)
        for event in events:
            if event.guard in SHOWN_WHOLE and not (checked and event.guard == "scope"):
                self.notice(event.detail)
        super().update(
            node, {**update, "events": [e for e in events if e.guard not in SHOWN_WHOLE]}
        )


class Chat:
    def __init__(self, options: Options) -> None:
        self.options, self.display = options, ChatDisplay()
        self.is_terminal = bool(sys.stdin and sys.stdin.isatty())
        self.history = read_conversation(Path(options.history)) if "history" in options else []
        self.thread, self.said = _thread(options)
        self.history = self.history or ([] if self.said else [OPENING])
        self.agent = Agent(
            approve=(lambda asked: self.display.approve(asked)) if self.is_terminal else None,
            on_update=lambda node, update: self.display.update(node, update),
            on_notice=self.display.notice,
            **settings_in(options),
        )

    def run(self) -> int:
        """The exit code is that of the last turn."""
        code = 0
        with self.agent:
            self.display.notice(f"Thread {self.thread}. /help lists the commands.")
            for line in self._typed() if self.is_terminal else _piped():
                if line in ("/quit", "/exit"):
                    break
                try:
                    result = self._turn(line)
                except KeyboardInterrupt:
                    if not self.is_terminal:
                        raise
                    self.display.notice("Stopped. `onscope undo` takes back what was changed.")
                    continue
                except OnscopeError as error:
                    if not self.is_terminal:
                        raise
                    self.display.notice(f"onscope: {error}")
                    continue
                self._show(result)
                code = EXIT_CODES[result.status]
        return 0 if self.is_terminal else code

    def _turn(self, line: str) -> Result:
        if NEEDS_HELP.fullmatch(line):
            return Result(thread=self.thread, status="done", answer=HELP[language_of(self.said)])
        self.said.append(line)
        self.display = ChatDisplay()
        with self.display.live():
            try:
                result = self.agent.run(line, thread=self.thread, history=self.history)
            except GoalTooLongError:  # nobody types that much, so it is a paste
                result = self.agent.run(fenced(line), thread=self.thread, history=self.history)
        self.history = []
        return result

    def _show(self, result: Result) -> None:
        if wants_json(self.options) or result.status != "done" or result.changes:
            print_result(result, self.options)
        else:
            print(plain(result.answer))
        sys.stdout.flush()

    def _typed(self) -> Iterator[str]:
        session: PromptSession[str] = PromptSession(
            history=InMemoryHistory(list(self.said)),
            completer=WordCompleter(COMMANDS, sentence=True),
            complete_while_typing=False,
            output=create_output(sys.stderr),
        )
        with suppress(EOFError):
            while True:
                with suppress(KeyboardInterrupt):  # Ctrl-C clears the line
                    if line := session.prompt("> ").strip():
                        yield line


def chat(options: Options) -> int:
    return Chat(options).run()


def _piped() -> Iterator[str]:
    for raw in sys.stdin.buffer if sys.stdin else ():
        file = decode(raw)
        if line := (file.text if file else raw.decode(errors="replace").replace("\0", "")).strip():
            yield line


def _thread(options: Options) -> tuple[str, list[str]]:
    """The thread to talk in, and what the user has said in it so far."""
    if not (thread := thread_in(options)):
        return str(uuid.uuid4()), []
    settings = load_settings(settings_in(options), lambda _: None)
    with open_saver(database(settings, create=True)) as saver:
        if thread not in [each.id for each in saver.threads()]:
            return thread, []
        state = standing(saver, thread, Workspace(settings.workspace)).state
    return thread, user_turns(messages_of(state))
