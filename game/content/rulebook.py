"""The players' rulebook: a Markdown page for each topic, filled in from the ruleset in force.

A page is a template (see `game.model.ruleset.prose`). `*Core.*` or `*Ours.*` marks the rules from there to the next
such mark, and `*(core)*`, `*(ours)*` or `*(addition)*` the one rule that it follows.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from game.content.entry import plain
from game.model.ruleset import STANDARD, Ruleset
from game.model.ruleset.prose import filled

ORDER = (
    "tests", "fighters", "second", "sight", "cover", "shooting", "recoil", "suppression", "morale", "tactics", "plans",
    "roles", "perks", "gear", "stealth",
    "wounds", "objectives", "jobs", "melee", "heavy", "vehicles", "decking", "rigging", "magic", "campaign",
)  # fmt: skip


class Topic(NamedTuple):
    name: str
    rules: Ruleset

    @property
    def title(self) -> str:
        return _source(self.name).partition("\n")[0].removeprefix("# ")

    @property
    def text(self) -> str:
        return _text(self.name, self.rules)


@cache
def _source(name: str) -> str:
    return files("game.assets").joinpath("rulebook", f"{name}.md").read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def _text(name: str, rules: Ruleset) -> str:
    from game.content.examples import Examples  # Late, because the rules are slow to import.

    return filled(_source(name), rules, worked=Examples(rules))


def pages(rules: Ruleset = STANDARD) -> tuple[Topic, ...]:
    return tuple(Topic(name, rules) for name in ORDER)


def search(words: str, rules: Ruleset = STANDARD) -> list[Topic]:
    """The pages on which each of the words starts a word: by name, then by title, then by how often.

    A page sets in bold the words that it defines, and those count for most.
    """
    sought = [re.compile(rf"(?<!\w){re.escape(word)}") for word in plain(words).split()]

    def counts(text: str) -> list[int]:
        evened = plain(text)
        return [len(word.findall(evened)) for word in sought]

    def relevance(page: Topic) -> tuple[bool, bool, bool, int]:
        defined = " ".join(page.text.split("**")[1::2])
        named = plain(words) == plain(page.name)
        return named, all(counts(page.title)), all(counts(defined)), sum(counts(page.text))

    found = (page for page in pages(rules) if all(counts(f"{page.name} {page.text}")))
    return sorted(found, key=relevance, reverse=True)
