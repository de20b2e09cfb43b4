"""The topics of a talk: their names, how they are related, and what the user ruled on them."""

from onscope.talk.relations import Group
from onscope.talk.relations_english import Edge
from onscope.talk.spelling import Lexicon, same_topic
from onscope.talk.topic import Ruling, Topic

MOST_TOPICS = 60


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

    def is_fading(self, name: str) -> bool:
        topic = self.by_name[name]
        return topic.is_out or topic.passed_over > 0 or topic.silent_turns > 0

    def is_linked(self, name: str) -> bool:
        return any(name in edge for edge in self.edges)

    def widen(self) -> None:
        for topic in self.by_name.values():
            topic.refresh()

    def note(self, names: list[str]) -> None:
        for name in set(names) & set(self.by_name):
            self.by_name[name].refresh()

    def is_real(self, name: str) -> bool:
        if self.by_name[name].firm:
            return True
        if self._lexicon is None or self._measured is None:
            self._measured = self.find(self._data)
        return name in self._measured

    def family(self, name: str) -> set[str]:
        family, waiting = {name}, [name]
        while waiting:
            new = self.by_name[waiting.pop()].siblings - family
            family |= new
            waiting += new
        return family

    def reached(self, name: str) -> set[str]:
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
