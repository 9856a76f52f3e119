"""The go-codes that plans wait for."""

from collections.abc import Callable

from game.model.scene import View
from game.session.plans import steps as s
from game.session.plans.lookout import News, listed


def awaited(view: View, steps: Callable[[int], s.Steps]) -> dict[s.GoCode, list[int]]:
    """Each code that is still to be given, with those whose plans wait for it, in DEX order."""
    found: dict[s.GoCode, list[int]] = {}
    for who in (who for who in view.clock.order if who in view.squads[view.side]):
        waits = (step for step in steps(who) if isinstance(step, s.AwaitCode) and step.released is None)
        for code in {wait.code for wait in waits}:
            found.setdefault(code, []).append(who)
    return dict(sorted(found.items()))


def start(view: View, fighters: list[int]) -> int:
    """The second in which all these go, in DEX order. It is this one, unless one of them has had its turn."""
    second, order, turn, _ = view.clock
    return second + any(order.index(who) < turn for who in fighters)


def released(steps: s.Steps, code: s.GoCode, second: int) -> s.Steps:
    """The steps once a code has been given. A fighter who has yet to come to its wait will not stop there."""
    index = steps.index(s.AwaitCode(code))
    return (*steps[:index], s.AwaitCode(code, second), *steps[index + 1 :])


def ready(view: View, who: int, steps_of: Callable[[int], s.Steps]) -> dict[s.GoCode, News]:
    """The news that all who wait for a code are in place.

    It comes as the quickest one's turn starts, so that the code takes effect at once.
    """
    found = {}
    for code, fighters in awaited(view, steps_of).items():
        in_place = all(s.current_wait(steps_of(other)) == s.AwaitCode(code) for other in fighters)
        if in_place and who == fighters[0] and not view.stance[who].spent:
            verb = "are" if len(fighters) > 1 else "is"
            found[code] = News(None, f"{listed(view, fighters)} {verb} ready for go-code {code}", (who,))
    return found
