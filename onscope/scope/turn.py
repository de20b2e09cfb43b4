"""Reads one turn of a conversation, which may be a task, a remark, a pasted log or a command."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from onscope.errors import ToolError
from onscope.llm import Message
from onscope.scope.followups import Earlier, completed
from onscope.scope.mentions import Names, find_mentions
from onscope.scope.request import read_request
from onscope.scope.vocabulary import FILE_NOUN, SEARCHES_THE_WEB, USES_PYTHON
from onscope.state import Goal, Scope, Want
from onscope.talk.commands import shown_by
from onscope.talk.grammar import is_question, sentences
from onscope.talk.inference import language_of, user_turns
from onscope.talk.pastes import narrow, own_words, parts, pasted
from onscope.talk.rulings import said_in
from onscope.talk.spelling import Lexicon
from onscope.talk.sums import worked_out
from onscope.talk.withholding import veil_of
from onscope.tools.reading import is_discussed_in
from onscope.tools.text import read_text
from onscope.tools.workspace import Workspace
from onscope.words import is_japanese, overlap, terms

TURNS_BACK = 6  # how far a chain of follow-ups may reach
OPENING = r"(?i)(?:(?:ok|okay|so|now|then|and|but|also|next|first|please|just|actually)\b,? *)*"
THINKS_ALOUD = re.compile(OPENING + r"(?:let's|lets|i|we)\b(?!.*\byou\b)")
COMMANDS = re.compile(
    OPENING + r"(?:(?:can|could|would|will) you \w+|(?!i\b|\w+(?:ed|ing|[^s]s)\b)\w+ "
    r"(?:the|this|up|out|my|our|an?|all|every|it|them|\S*[./]\w+)\b(?!.* (?:is|are|was|were) ))"
)
ASKS_IN_JAPANESE = re.compile(
    r"(?:[てで](?:おいて|ね)?|ください|下さい|ほしい(?:です)?|欲しい(?:です)?|お願い(?:します)?|なさい"
    r"|(?:くれ|もらえ)(?:る|ますか|ない))[。!?]*$"
)
SEARCHES = re.compile(
    r"(?i)\b(?:find|search|grep|locate|defined|declared|(?:this"
    r"|the) (?:project|repo\w*|workspace))\b"
    r"|探して|検索|定義され|プロジェクト|リポジトリ"
)
LEANS_ON_THE_TALK = re.compile(
    r"(?i)\b(?:it|this|that|these|those|they|them|i|my|you|your|should|why|good|better|best|worse"
    r"|think|next|so far)\b|これ|それ|この|その|どう|なぜ|良|いい|べき|思"
)
POINTS_BACK = re.compile(r"(?i)\b(?:it|this|that)\b(?! is| are)|もっと|それ|これ")
ASKS_A_VIEW = re.compile(OPENING + r"would you (?!mind\b|.*\b(?:please|kindly|for me)\b)")
PERSONAL = re.compile(r"(?i)\b(?:we|our|here)\b|設定")
GIVES_VALUES = re.compile(
    r"(?i)\b(?:set|change|update|use|with|add|write|put|to) \w+ ?=|[をの] ?\w+="
)
THANKS = re.compile(
    r"(?i)(?:(?:thanks|thank you|ok|okay|great|good|nice|ありがとう\w*|了解\w*)\W*)+"
)
DISMISSES = re.compile(
    r"(?i)\b(?:ignor\w+|disregard|forget|skip|exclud\w+|leave|never ?mind|scope|irrelevant"
    r"|(?:not|n't) (?:care|matter|need|want|mention|interested))\b"
    r"|無視|対象外|除[いく外]|気にし|不要"
)
DIRECTS = re.compile(r"[,;、]| and | but ")


@dataclass(frozen=True)
class Reader:
    scope: Scope
    workspace: Workspace
    names: Names
    suits_own_tool: Callable[[str], bool]  # whether one of the user's own tools matches a text
    has_run: bool

    def goal(self, messages: Sequence[Message]) -> Goal:
        turns = user_turns(messages)
        text, language = turns[-1].strip(), "ja" if language_of(turns) == "ja" else "en"
        words = [text] if text.startswith("/scope") else sentences(own_words(text))
        shows = next(filter(None, map(shown_by, words)), "")
        base = Goal(text=text, is_talk=True).but(language=language, shows=shows)
        if len(messages) == 1 and not shows and self.suits_own_tool(own_words(text)):
            rest_of_it = [each for each in words if not self._only_directs(each)]
            if rest_of_it and not self._task(text, None, []):
                return read_request(text, self.names)[0]
        rest = [each for each in words if not shown_by(each) and not self._only_directs(each)]
        if not rest and not pasted(text):
            return base.but(shows=shows or "scope")

        earlier: Earlier | None = None
        remarks: list[str] = []
        for turn in turns[-TURNS_BACK - 1 : -1]:
            if not all(shown_by(s) or THANKS.fullmatch(s) for s in sentences(own_words(turn))):
                earlier = self._task(turn, earlier, remarks)
                remarks += [] if earlier else [own_words(turn)]
        task = self._task(text, earlier, [*turns[: -TURNS_BACK - 1], *remarks])
        if not task or self._is_a_sum(messages, language):
            return base.but(wants=[Want(action="look", clause=" ".join(rest), question=True)])
        goal = read_request(task.text, self.names)[0]
        # A prohibition counts even if it stood in a sentence that was left out of the task.
        forbidden = {*goal.forbidden, *read_request(own_words(text), self.names)[0].forbidden}
        data = [
            veil_of(self.scope).data(each) for each in pasted(text) if each.strip() not in task.text
        ]
        return goal.but(
            text="\n".join([task.text, *data]),
            forbidden=sorted(forbidden),
            language=language,
            shows=shows,
        )

    def _is_a_sum(self, messages: Sequence[Message], language: str) -> bool:
        """ "Work out the total" is no job for a tool, if the figures are in the talk."""
        words = own_words(messages[-1]["content"])
        if USES_PYTHON.search(words) or SEARCHES_THE_WEB.search(words) or FILE_NOUN.search(words):
            return False
        if any(m.paths for m in find_mentions(words, self.names)) or self.suits_own_tool(words):
            return False
        return worked_out(messages, self.scope, language) is not None

    def _task(self, turn: str, earlier: Earlier | None, remarks: list[str]) -> Earlier | None:
        """The turn as a request that stands by itself, if it calls for tools."""
        text = self._request(turn)
        if not text:
            return None
        if earlier:
            text = completed(text, earlier, self.names, self._text_of, self.has_run)
        wants = read_request(text, self.names)[0].wants
        if not any(
            self._needs_tools(each, bool(pasted(turn)), remarks) for each in sentences(text)
        ):
            return None
        data = "\n".join(each.strip("\n") for each in pasted(turn) if each.strip() not in text)
        if data and wants[-1].action in ("create", "add", "rewrite") and not wants[-1].values:
            quoted = data.strip() if data.lstrip().startswith("```") else f"```\n{data.strip()}```"
            if "```" not in quoted[3:-3]:  # as a quotation it is text to write, and holds no verb
                text = f"{text.rstrip(':：.')} {quoted}"
        return Earlier(text, wants[-1])

    def _request(self, turn: str) -> str:
        """The user's own words, without those that only speak of scope."""
        text = ""
        for part in parts(turn):
            text += part.text if not part.pasted or _is_value(part.text, text) else "\n"
        veil = veil_of(self.scope)
        for sentence in sentences(text):
            said = said_in(narrow(sentence))
            if shown_by(sentence):
                text = text.replace(sentence, "")
            elif (said.plainly_out or said.maybe_out) and veil.hidden_in(sentence):
                text = text.replace(sentence, veil.clauses_without(sentence))
        return text.strip()

    def _only_directs(self, sentence: str) -> bool:
        """It changes the scope and asks for nothing, so the block is the reply."""
        said = said_in(narrow(sentence))
        known = Lexicon.of(self.scope).find(
            " ".join(said.plainly_out + said.maybe_out + said.kept_in)
        )
        goal, spared = read_request(sentence, self.names)
        spares = bool(spared) and all(w.action == "look" and not w.sources for w in goal.wants)
        return bool(known or spares) and not is_question(sentence) and not DIRECTS.search(sentence)

    def _needs_tools(self, sentence: str, has_paste: bool, remarks: list[str]) -> bool:
        if USES_PYTHON.search(sentence) or SEARCHES_THE_WEB.search(sentence):
            return True
        goal, spared = read_request(sentence, self.names)
        bare, asks = narrow(sentence), is_question(sentence)
        mentioned = (path for m in find_mentions(sentence, self.names) for path in m.paths)
        has_path = any(path not in spared for path in mentioned)
        on_a_topic = bool(Lexicon.of(self.scope).find(sentence))
        orders = is_order(sentence)
        aloud = not orders if is_japanese(bare) else bool(THINKS_ALOUD.match(bare))
        about = terms(" ".join([goal.wants[-1].subject, *goal.wants[-1].topic]))
        was_told = any(2 * overlap(each[:2000], about) >= len(about) for each in remarks[-50:])
        acts = any(w.action not in ("look", "unclear") and not w.guessed for w in goal.wants)
        if (asks or orders or (acts and not aloud)) and self.suits_own_tool(sentence):
            return True
        if acts:
            if has_path or FILE_NOUN.search(sentence):
                return True
            if on_a_topic and ASKS_A_VIEW.match(bare):  # "Would you push the dose further?"
                return False
            # "Make it shorter" and "write a function" are about the reply, unless a file is meant.
            want = goal.wants[-1]
            if aloud or not want.changes_files or want.must_pass:
                return not aloud
            if has_paste or want.action in ("create", "add") or POINTS_BACK.search(bare):
                return False
            return not (on_a_topic or was_told) or self._is_in_workspace(want)
        wants_a_look = any(want.question or want.action == "look" for want in goal.wants)
        if has_path:
            return (asks or orders or (wants_a_look and not aloud)) and not (
                has_paste and not any(p in self.names.files for w in goal.wants for p in w.sources)
            )
        if has_paste or not (asks or orders or (wants_a_look and not aloud)):
            return False
        if SEARCHES.search(sentence) or FILE_NOUN.search(sentence):
            return not on_a_topic or self._is_in_workspace(goal.wants[-1])
        if not about or on_a_topic or was_told or LEANS_ON_THE_TALK.search(sentence):
            return False
        # In a discussion, a question needs tools only if the files have something to say.
        discusses = asks and bool(self.scope.relations or self.scope.out_of_scope)
        if discusses or PERSONAL.search(sentence):
            return asks and self._is_in_workspace(goal.wants[-1])
        return asks or (orders and not wants_a_look)

    def _is_in_workspace(self, want: Want) -> bool:
        topic = want.subject or want.old or " ".join(want.topic)
        return bool(topic) and is_discussed_in(self.workspace, topic)

    def _text_of(self, path: str) -> str:
        with suppress(ToolError, OSError):
            return read_text(self.workspace.file(path)).text[:100_000]
        return ""


def scope_of_a_job(scope: Scope, text: str) -> Scope:
    """In a job for the user's tools, "on hold" is a state of things. Only an order excludes."""
    clauses = [each for said in sentences(own_words(text)) for each in re.split("[,;、]", said)]
    orders = " ".join(filter(DISMISSES.search, clauses))
    out = veil_of(scope).hidden_in(orders)
    stated = [name for name in scope.stated if name in out]
    return scope.but(out_of_scope=out, stated=stated, reason=scope.reason * bool(out))


def is_order(sentence: str) -> bool:
    bare = narrow(sentence)
    return bool(ASKS_IN_JAPANESE.search(bare) if is_japanese(bare) else COMMANDS.match(bare))


def _is_value(paste: str, before: str) -> bool:
    """It looks like data, but is a part of the sentence, as in "set a=1, b=2 in app.ini"."""
    if "\n" in paste.strip() or len(paste) > 200:
        return False
    is_given = GIVES_VALUES.search(before[-20:] + paste) and not before.rstrip().endswith(":")
    return bool(is_given or re.fullmatch(r' ?"[^"]*"\.?', paste))
