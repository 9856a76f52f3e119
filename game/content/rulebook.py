"""The players' rulebook: a Markdown page for each topic."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from game.content.entry import plain

ORDER = (
    "tests", "fighters", "second", "sight", "cover", "shooting", "recoil", "suppression", "morale", "gear", "wounds",
    "objectives", "melee", "heavy", "vehicles", "decking", "rigging", "magic", "campaign",
)  # fmt: skip


class Topic(NamedTuple):
    name: str
    title: str
    text: str


@cache
def pages() -> tuple[Topic, ...]:
    folder = files("game.assets").joinpath("rulebook")
    texts = {name: folder.joinpath(f"{name}.md").read_text(encoding="utf-8") for name in ORDER}
    return tuple(Topic(name, text.partition("\n")[0].removeprefix("# "), text) for name, text in texts.items())


def search(words: str) -> list[Topic]:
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

    found = (page for page in pages() if all(counts(f"{page.name} {page.text}")))
    return sorted(found, key=relevance, reverse=True)
