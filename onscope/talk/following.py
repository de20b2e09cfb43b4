"""Follows each topic through the user's turns, and gathers the signs of where it stands now."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from onscope.llm import Message
from onscope.talk import cues
from onscope.talk.grammar import is_question, noun_phrases, roots
from onscope.talk.misgivings import misgivings
from onscope.talk.origins import Origin
from onscope.talk.pastes import is_code_or_trace, narrow, pasted
from onscope.talk.sentences import LONGEST_TEXT, PATH, Sentence, read_turn
from onscope.talk.signs import AWAY, RULINGS, true
from onscope.talk.spelling import same_topic
from onscope.talk.stance import Stance, stances
from onscope.talk.steering import BRIEF, named_with, readout, steering
from onscope.talk.tables import last_label
from onscope.talk.topics import Topics
from onscope.talk.trail import ENDINGS, Trail

MOST_TEXTS = 10  # how many of the last pastes, or messages, are searched for a name
COURTESIES = {"accepts", "reports a deed"}
FEW = 2  # topics
LOOKS_LIKE_CODE = re.compile(
    r"\w\(\)|\w\.\w+\(|\) ?(?:=>|\{)|\w(?:Error|Exception)\b|\berror(?:\[| TS)"
)


@dataclass(frozen=True)
class Turn:
    sentences: list[str]  # the user's own, without the data
    named: set[str]
    roots: set[str]
    has_data: bool
    after_reply: str

    @cached_property
    def orders_work(self) -> bool:
        return any(map(cues.ORDERS_WORK.search, self.sentences))


class Talk:
    def __init__(self, messages: Sequence[Message]) -> None:
        self.topics = Topics()
        self.turns: list[Turn] = []
        self.trails: dict[str, Trail] = {}
        turns = [each["content"] for each in messages if each["role"] == "user"]
        data = [text for turn in turns for text in pasted(turn) if not is_code_or_trace(text)]
        self._data = [narrow(text[:LONGEST_TEXT]) for text in data[-MOST_TEXTS:]]
        self._last_data = ""
        self._is_about_code = any(_is_code(turn[:LONGEST_TEXT]) for turn in turns)
        self._before: deque[str] = deque(maxlen=MOST_TEXTS)
        self._last_reply = ""
        self._echoed: set[str] = set()  # named by the assistant, or before it became a topic
        self._in_hand: list[str] = []  # what was spoken of last, by either side
        keys = "\n".join(self._data).lower().replace("_", " ")
        for message in messages:
            text = message["content"]
            if message["role"] != "user":
                self._last_reply = text[:LONGEST_TEXT]
                # A reply that goes over everything points to nothing.
                if 0 < len(named := self.topics.find(self._last_reply)) <= FEW:
                    self._echoed.update(named)
                    self._in_hand = named
                elif not named and len(meant := self.topics.meant_in(self._last_reply)) == 1:
                    self._in_hand = meant
            elif command := cues.COMMAND.fullmatch(narrow(text).strip()):
                self._obey(command[1].lower(), command[2])
            else:
                turn = read_turn(text)
                self._follow(turn, self.topics.read(turn, keys), pasted(text))
            self._before.append(text[:LONGEST_TEXT])

    def signs(self) -> dict[str, set[str]]:
        measured = self.topics.find("\n".join(self._data))
        # The last field may be any topic under another name.
        void = {"last key", "no key"} if self.unclaimed_label() else set()
        return {
            name: trail.origin.signs(name, measured) - void
            | trail.signs(self.topics.firm | self.topics.listed, self.topics.lists)
            | self._place_in_the_chain(trail)
            | true({"code": self._is_about_code, "echoed": name in self._echoed})
            for name, trail in self.trails.items()
        }

    def named_in(self, name: str) -> list[int]:
        """The numbers of the turns that name it."""
        return [number for number, turn in enumerate(self.turns) if name in turn.named]

    def is_part_of_a_job(self, name: str) -> bool:
        """It came up in an order for work, or most of the talk is such orders."""
        orders = [turn.orders_work for turn in self.turns]
        return 2 * sum(orders) > len(orders) or any(orders[n] for n in self.named_in(name)[:1])

    def unclaimed_label(self) -> str:
        """The last field of the latest data, if it is under a name that stands for no topic."""
        label = "" if is_code_or_trace(self._last_data) else last_label(self._last_data)
        return "" if self.topics.find(f"{label}=") else label

    def _place_in_the_chain(self, trail: Trail) -> set[str]:
        """Beside what is spoken of instead. This holds in whichever order the chain was told."""
        edges, instead = self.topics.edges, trail.silence.instead
        causes = {cause for cause, effect in edges if effect == trail.name}
        effects = {effect for cause, effect in edges if cause == trail.name}
        return true({
            "end of a chain": not effects and any(effect in causes for _, effect in edges),
            "start of a chain": not causes and any(cause in effects for cause, _ in edges),
            "effect of the focus": causes & instead,
            "cause of the focus": effects & instead,
        })  # fmt: skip

    def _begin_trails(self, turn: Sequence[Sentence], named: set[str], opens: bool) -> list[str]:
        new = [name for name in self.topics.spellings if name not in self.trails]
        origin = Origin(self.topics, turn if new else [], new)
        for name in new:
            self.trails[name] = Trail(name, origin, {*new, *named} - {name}, is_late=not opens)
        if new:
            self._echoed |= set(new).intersection(self.topics.find("\n".join(self._before)))
        return new

    def _follow(self, turn: list[Sentence], opens: bool, pastes: list[str]) -> None:
        figures = [] if opens else readout(self.topics, turn)
        self._data += [sentence.text for sentence in figures]
        own = [sentence for sentence in turn if sentence not in figures]
        texts = [sentence.text for sentence in own]
        said = stances(self.topics, own, self._in_hand)
        new = self._begin_trails(turn, set(said), opens)
        focus = {name for name, stance in said.items() if not stance.signs & AWAY}
        steers = steering(self.topics, own, focus)
        steers |= true({"another dismissed": said.keys() - focus - set(new), "new topics": new})
        if any("pointed at" in stance.signs for stance in said.values()):
            steers.discard("dismisses something")  # it is known what
        singled_out = named_with(cues.ONLY, self.topics, texts)
        read_out = self.topics.find("\n".join(sentence.text for sentence in figures))
        has_data, dwells = bool(pastes or figures), self._dwells(texts, focus)
        if not (said or new or has_data or dwells or steers - COURTESIES):
            return  # "Thanks" and "Why?" leave the scope as it is
        if has_data:
            typed = (sentence.text for sentence in figures)
            self._last_data = "\n".join(pastes or typed)[:LONGEST_TEXT]
        akin, asks = roots(" ".join(texts)), any(map(is_question, texts))
        self.turns.append(Turn(texts, {*said, *new}, akin, has_data, self._last_reply))
        ending = misgivings(self.topics, own) | true({
            "ends in data": has_data,
            "ends on others": focus and not has_data,
            "a stray question": dwells and not (has_data or focus),
        })  # fmt: skip
        for name, trail in self.trails.items():
            if name in said and not trail.is_unmoved_by(said[name]):
                signs = said[name].signs & RULINGS if name in new else said[name].signs | {"named"}
                trail.restart(Stance(said[name].words, signs))
                trail.silence.signs = (
                    set() if name in singled_out else steers & {"only others", "widens"}
                )
            elif trail.is_reopened_by(steers):
                trail.reopen()
            elif name not in new:
                silence = trail.silence
                silence.instead |= focus & trail.beside
                silence.turns += dwells or has_data
                silence.turns_in_words += dwells and not has_data
                silence.turns_on_others += bool(focus & trail.beside)
                silence.signs |= steers | self._passed_by(trail, steers, focus)
                silence.signs |= true({"akin": roots(name) & akin, "read out": name in read_out})
                silence.signs |= true({"read out alone": read_out == [name]})
                silence.questions += asks and not has_data
                is_over = silence.signs & ENDINGS
                silence.last_turn = ending - {"a stray question", "news"} if is_over else ending
        self._in_hand = list(said)

    def _dwells(self, texts: list[str], focus: set[str]) -> bool:
        """A "thanks" dwells on nothing, and nor does a fact that the assistant asked for."""
        is_a_fact = is_question(self._last_reply) and len("".join(texts).encode()) < 3 * BRIEF
        if is_a_fact and not focus and not any(map(is_question, texts)):
            return False
        asks = any(is_question(text) and len(text.encode()) > BRIEF for text in texts)
        return asks or bool(noun_phrases(re.sub(r"\d+", "", " ".join(texts))))

    def _passed_by(self, trail: Trail, steers: set[str], focus: set[str]) -> set[str]:
        is_apart = any(trail.origin.sets_apart(trail.name, other) for other in focus)
        was_in_hand = trail.name in self._in_hand
        # A short sentence accepts advice only if advice was given, on one thing or two.
        was_advised = len(self._in_hand) <= FEW and not is_question(self._last_reply)
        accepts = was_advised and steers & COURTESIES
        is_answered, is_over = was_in_hand and accepts, accepts or steers & {"closes", "moves on"}
        others = [name for name in self._in_hand if name != trail.name and name not in focus]
        ties = {trail.origin.sets_apart(trail.name, name) for name in others if is_over}
        is_left = was_in_hand and "moves on" in steers and focus
        return true({
            "another matter": is_apart,
            "left for another": is_left,
            "left after work": is_left and "named" in trail.stance.signs,
            "next in line": True in ties and not was_in_hand,
            "of a settled matter": False in ties,
            "answered": is_answered,
            "settled": was_in_hand and ("closes" in steers or (is_apart and is_answered)),
        })  # fmt: skip

    def _obey(self, verb: str, rest: str) -> None:
        names = []
        for item in filter(None, map(str.strip, re.split(r"[,、→]|->| and ", PATH.sub("", rest)))):
            found = self.topics.find(item)
            names += [n for n in found if same_topic(n, item)] or found or [self.topics.add(item)]
        self._begin_trails([], set(), opens=True)
        command = f"/scope {verb} {rest}"
        if verb == "reset":  # as if all had just been named, so that earlier words weigh no more
            self.turns.append(Turn([], set(self.trails), set(), False, ""))
        for name, signs in self.signs().items():
            if verb == "reset":
                self.trails[name].reopen()
                self.trails[name].is_kept = False
            elif name in names:
                self.trails[name].restart(Stance(command, {"command" if verb == "out" else "kept"}))
            elif verb == "only":
                is_known = signs & {"laid out", "listed", "measured", *AWAY}
                stance = Stance(command, {"command"} | true({"swept along": not is_known}))
                self.trails[name].restart(stance)


def _is_code(turn: str) -> bool:
    return bool(LOOKS_LIKE_CODE.search(turn)) or is_code_or_trace(turn)
