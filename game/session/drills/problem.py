"""One sum to be worked, and what a wrong answer to it says of how it was worked."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from game.explain import glossary
from game.model.chance import Terms
from game.model.ruleset import Ruleset


class WorkedFigure(NamedTuple):
    """One line of the working."""

    label: str
    value: int
    note: str = ""
    added: bool = True
    """Whether it is a term of the answer, and not a step on the way to one."""


class Blunder(NamedTuple):
    """The answer that a common mistake gives."""

    answer: int
    label: str
    """The label of the figure that this mistake gets wrong."""
    words: str


class Sum(NamedTuple):
    facts: tuple[str, ...]
    question: str
    answer: int
    working: tuple[WorkedFigure, ...]
    blunders: tuple[Blunder, ...] = ()


class Drill(NamedTuple):
    name: str
    title: str
    topic: str
    """Its page of the rulebook."""
    pose: Callable[[Ruleset, Random], Sum]


def figures(rules: Ruleset, terms: Terms) -> tuple[WorkedFigure, ...]:
    """Each term, with its meaning as Why? gives it."""
    return tuple(WorkedFigure(name, points, glossary.meaning(rules, name)) for name, points in terms.items())


def _blunders(problem: Sum) -> Iterator[Blunder]:
    yield from problem.blunders
    terms = [figure for figure in problem.working if figure.added]
    total = sum(term.value for term in terms)
    for label, value, *_ in terms[1:] if total == problem.answer else ():
        yield Blunder(total - value, label, f"You left out {label}, which is {value:+}.")
        yield Blunder(total - 2 * value, label, f"You gave {label} the wrong sign: it is {value:+}.")
        yield Blunder(total + value, label, f"You counted {label} twice over: it is {value:+}.")


def diagnosis(problem: Sum, given: int) -> Blunder | None:
    """The mistake that gives this wrong answer.

    It is None if there is none, or if mistakes in different figures could give it.
    """
    found = [blunder for blunder in _blunders(problem) if blunder.answer == given != problem.answer]
    return found[0] if len({blunder.label for blunder in found}) == 1 else None
