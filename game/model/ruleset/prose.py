"""Prose that takes its figures from a ruleset.

A text is a Jinja template. It sees each section by name (`{{ recoil.light }}`), the whole as `rules`, and `step`. The
functions here are its filters, and a line that begins with `%` is a statement (`% if shooting.called_shot`).
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from game.model.ruleset.sections import Ruleset

if TYPE_CHECKING:
    from jinja2 import Template

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 8: "eighth", 10: "tenth", 20: "twentieth"}


def spelt(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def times(multiple: int) -> str:
    return {0: "no times", 1: "once", 2: "twice"}.get(multiple, f"{spelt(multiple)} times")


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return _ORDINALS.get(number, f"{number}{ending}")


def every(number: int) -> str:
    return "every" if number == 1 else f"every {ordinal(number)}"


def share(divisor: int) -> str:
    """What is left after dividing, to go before "of"."""
    named = {1: "all", 2: "half", 4: "a quarter", 8: "an eighth"}
    return named.get(divisor) or (f"a {_ORDINALS[divisor]}" if divisor in _ORDINALS else f"1/{divisor}")


def percent(number: int) -> str:
    return {50: "half", 100: "all"}.get(number, f"{number}%")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def faces(rolls: Iterable[int]) -> str:
    """A run of rolls of a d100, as they read on the table."""
    run = list(rolls)
    return "-".join(dict.fromkeys(f"{roll % 100:02}" for roll in run[:1] + run[-1:])) or "none"


def low_rolls(highest: int) -> str:
    return "a 1" if highest == 1 else f"a {highest} or less"


FILTERS = {word.__name__: word for word in (spelt, times, every, share, percent, counted, faces, low_rolls)}


@lru_cache(maxsize=512)
def _template(text: str) -> "Template":
    from jinja2 import Environment, StrictUndefined  # Late, because it is slow to import.

    environment = Environment(undefined=StrictUndefined, keep_trailing_newline=True)
    environment.filters |= FILTERS
    # Jinja's own line statements swallow the blank lines after them, which Markdown needs.
    return environment.from_string(re.sub(r"^% (.*)\n", r"{% \1 %}", text, flags=re.MULTILINE))


def filled(text: str, rules: Ruleset, **names: object) -> str:
    """Only for the game's own texts, since a template can run code. A name that is not known raises."""
    if "{" not in text and "%" not in text:
        return text
    return _template(text).render(asdict(rules), rules=rules, step=rules.tests.step, **names)
