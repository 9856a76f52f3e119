"""The players' rulebook: a Markdown page for each topic."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from game.content.entry import plain

ORDER = (
    "tests", "fighters", "second", "sight", "cover", "shooting", "recoil", "suppression", "morale", "gear", "wounds",
    "objectives", "melee", "heavy", "vehicles", "decking", "rigging", "magic",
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
    """The pages that mention something: by name, then by title, then by how often."""
    wanted = plain(words)

    def relevance(page: Topic) -> tuple[bool, bool, int]:
        return wanted == plain(page.name), wanted in plain(page.title), plain(page.text).count(wanted)

    return sorted((page for page in pages() if any(relevance(page))), key=relevance, reverse=True)
