"""The topics of a talk, and the evidence that it has left one of them behind."""

from onscope.talk.relations import Edge, Group
from onscope.talk.spelling import Lexicon, same_topic
from onscope.talk.topic import Ruling, Topic

MOST_TOPICS = 60
# What a turn that passes a topic over counts for.
ONE_SIBLING, A_RELATION, A_CUE, GOING_ON = 1.0, 1.5, 2.0, 0.5
ENOUGH = 2.0
ENOUGH_AFTER_FOCUS = 2.5  # what was itself being worked on is given up less readily


class Topics:
    def __init__(self, data: str) -> None:
        self.by_name: dict[str, Topic] = {}
        self.edges: list[Edge] = []
        self._data = data  # what the user pasted; a topic that is measured there is a real one
        self._lexicon: Lexicon | None = None
        self._measured: list[str] | None = None

    def find(self, text: str) -> list[str]:
        if self._lexicon is None:
            self._lexicon = Lexicon({name: t.spellings for name, t in self.by_name.items()})
            self._measured = None
        return self._lexicon.find(text)

    def shown(self) -> list[str]:
        """Without those that were only words in passing."""
        real = {
            name for name, t in self.by_name.items() if t.ruling or t.left or self.is_real(name)
        }
        beside = {other for name in real for other in self.by_name[name].instead}
        beside |= {o for n in real if self.by_name[n].ruling for o in self.by_name[n].siblings}
        return [name for name in self.by_name if name in real | beside]

    def add(self, group: Group, opens: bool = False) -> list[str]:
        """Returns the topics that are new, if they are more than words in passing."""
        before = set(self.by_name)
        names: dict[str, str] = {}
        for phrase in group.names:
            # In "a sets the grass height, and short grass does c" a link is named twice.
            effects = [names.get(effect, effect) for _, effect in (*self.edges, *group.edges)]
            is_cause = any(cause == phrase for cause, _ in group.edges)
            again = [name for name in self.find(phrase) if is_cause and name in effects]
            is_link = again and phrase not in (*self.by_name, *effects)
            if not (opens or group.firm) and (meant := self.find(phrase)):
                names[phrase] = meant[0]  # a loose wording of what is already known
                continue
            if is_link:
                self.by_name[again[0]].spellings.append(phrase)
                self._lexicon = None
            names[phrase] = self._named(phrase, before)
        for name in names.values():
            topic = self.by_name[name]
            topic.firm |= group.firm or name == names.get(group.far_end)
            topic.listed |= not group.loose and not group.edges
            topic.siblings |= set(names.values()) - {name}
        for cause, effect in group.edges:
            edge = (names[cause], names[effect])
            if edge[0] != edge[1] and not {edge, edge[::-1]} & set(self.edges):
                self.edges.append(edge)
        new = [name for name in names.values() if name not in before]
        while len(self.by_name) > max(
            MOST_TOPICS, sum(bool(t.ruling) for t in self.by_name.values())
        ):
            self._forget(min(self.by_name, key=self._worth))
        is_aside = len(set(names.values()) & before) > 0 and not group.firm
        for name in set(new) & set(self.by_name):
            self.by_name[name].in_passing = not opens and not group.firm
        return [] if is_aside and not opens else [name for name in new if name in self.by_name]

    def spell(self, phrase: str, alias: str) -> None:
        for name in self.find(phrase)[:1]:
            if not self.find(alias):
                self.by_name[name].spellings.append(alias)
                self._lexicon = None

    def rule(self, names: list[str], ruling: Ruling, words: str = "") -> None:
        for name in set(names) & set(self.by_name):
            self.by_name[name].ruling, self.by_name[name].words = ruling, words

    def release(self, names: list[str], commanded_too: bool) -> None:
        """To ask about what one had set aside is to take it up again."""
        for name in names:
            topic = self.by_name[name]
            if topic.ruling == "out" and (commanded_too or not topic.words.startswith("/scope")):
                topic.ruling, topic.left = "", True

    def close(self, name: str) -> None:
        """A matter on a list is done with. A link of a chain never is."""
        topic = self.by_name.get(name)
        if topic and topic.siblings and not topic.in_passing and not self.is_linked(name):
            topic.left, topic.instead = True, set(topic.siblings)

    def decline(self, offered: list[str], named: list[str]) -> None:
        topic = self.by_name.get(offered[0]) if len(offered) == 1 else None
        if not topic or topic.in_passing or topic.declined or self.is_linked(offered[0]):
            return
        if offered[0] not in named and topic.siblings.intersection(named):
            topic.declined, topic.passed_over = True, topic.passed_over + GOING_ON

    def is_fading(self, name: str) -> bool:
        return self.by_name[name].is_out or self.by_name[name].passed_over > 0

    def is_linked(self, name: str) -> bool:
        return any(name in edge for edge in self.edges)

    def widen(self) -> None:
        for topic in self.by_name.values():
            topic.refresh()

    def note(self, names: list[str]) -> None:
        for name in set(names) & set(self.by_name):
            self.by_name[name].refresh()

    def attend(self, named: list[str], cue: int, introduces: bool) -> None:
        """Weighs one turn. `cue` is 1 if it turns to what it names, and 2 if to that alone."""
        named = [n for n in named if n in self.by_name and self.by_name[n].ruling != "out"]
        returned = [name for name in named if self.by_name[name].left]
        reopened = {other for name in returned for other in self._family(name)}
        self.note([*named, *(name for name in reopened if not self.by_name[name].left)])
        for name, topic in self.by_name.items():
            if name in named:
                topic.was_focus |= not introduces and not self._family(name) <= set(named)
                continue
            if topic.left:
                continue
            instead = {
                other for other in self._family(name) & set(named) if self._counts(other, cue)
            }
            if instead and not introduces and (cue or name not in reopened):
                topic.instead |= instead
                topic.passed_over += (
                    A_CUE if cue else A_RELATION if len(instead) > 1 else ONE_SIBLING
                )
            elif topic.passed_over and not topic.went_on:
                topic.passed_over, topic.went_on = topic.passed_over + GOING_ON, True
            enough = ENOUGH_AFTER_FOCUS if topic.was_focus and cue < 2 else ENOUGH
            topic.left = topic.passed_over >= enough and self._can_leave(name, cue == 2)

    def _can_leave(self, name: str, only: bool) -> bool:
        topic = self.by_name[name]
        focus = topic.instead
        if not (self.is_real(name) or topic.declined) and not (only and topic.listed):
            return False
        is_cause = any(each in self._reached(name) for each in focus)
        if (topic.in_passing and not topic.firm) or (is_cause and not topic.was_focus and not only):
            return False
        if len(focus) > 1:  # what lies between two things in view is in view
            return not (is_cause and any(name in self._reached(each) for each in focus))
        (one,) = focus
        # To talk of a knob is to ask what it does, and to talk of a result is to ask what moves it.
        is_knob = bool(self._reached(one)) and not any(edge[1] == one for edge in self.edges)
        if is_cause or (is_knob and (not only or (one, name) in self.edges)):
            return False
        return only or topic.declined or len(self._family(name)) > 2

    def _counts(self, name: str, cue: int) -> bool:
        is_laid_out = self.is_real(name) or (
            self.is_linked(name) and not self.by_name[name].in_passing
        )
        return cue == 2 or is_laid_out or not any(map(self.is_real, self._family(name)))

    def is_real(self, name: str) -> bool:
        if self.by_name[name].firm:
            return True
        if self._lexicon is None or self._measured is None:
            self._measured = self.find(self._data)
        return name in self._measured

    def _family(self, name: str) -> set[str]:
        family, waiting = {name}, [name]
        while waiting:
            new = self.by_name[waiting.pop()].siblings - family
            family |= new
            waiting += new
        return family

    def _reached(self, name: str) -> set[str]:
        reached = {name}
        while new := {effect for cause, effect in self.edges if cause in reached} - reached:
            reached |= new
        return reached - {name}

    def _named(self, phrase: str, earlier: set[str]) -> str:
        same = [name for name in self.by_name if name == phrase] or [
            name
            for name, topic in self.by_name.items()
            if any(same_topic(spelling, phrase) for spelling in (name, *topic.spellings))
        ]
        # "Oven" is the oven temperature, and コスト is `cost`.
        if not same and len(phrase.split()) == 1 and phrase.isascii():
            same = [name for name in self.find(phrase) if name in earlier]
        if not same:
            self.by_name[phrase], self._lexicon = Topic(), None
        return same[0] if same else phrase

    def _worth(self, name: str) -> tuple[bool, bool]:
        return bool(self.by_name[name].ruling), self.by_name[name].firm or self.by_name[name].left

    def _forget(self, name: str) -> None:
        del self.by_name[name]
        self.edges = [edge for edge in self.edges if name not in edge]
        self._lexicon = None
        for topic in self.by_name.values():
            topic.siblings.discard(name)
            topic.instead.discard(name)
            topic.passed_over *= bool(topic.instead)
