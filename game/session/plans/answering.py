"""The enemy aims that a fighter must be asked about, however plain its turn may seem."""

from game.analysis import held_aims
from game.analysis.remembered import recalled
from game.analysis.tells import Tell
from game.model import orders as o
from game.model.scene import View
from game.rules import check
from game.rules.gunfire import blasts, shooting
from game.rules.space import movement, paths, sight
from game.session.plans import audience, conduct, safety
from game.session.plans import steps as s
from game.session.plans.lookout import News, threat_words

AIMS = ("called shot", "aim", "held aim")


def _aims(view: View) -> dict[tuple[int, int], Tell]:
    """The serious ones on the side, by aimer and victim."""
    if not any(trigger.aim and view.hostile(view.side, who) for who, trigger in view.trigger.items()):
        return {}
    theirs = (tell for tell in safety.known_tells(view) if tell.act in AIMS and view.hostile(view.side, tell.who))
    return {
        (tell.who, victim): tell
        for tell in theirs
        for victim, odds in tell.victims.items()
        if view.side_of(victim) == view.side and odds.hurt >= safety.SERIOUS
    }


def _is_ripe(view: View, tell: Tell) -> bool:
    """Whether it can be fired, or will have found a gap, after its aimer's next turn."""
    gap = view.rules.shooting.gap_seconds
    return tell.act != "held aim" or 0 < gap <= view.trigger[tell.who].aim + 1


def _could_answer(view: View, who: int, aimer: int, friend: int) -> bool:
    """By a throw, or by a shot from here, after getting up, or after a walk."""
    view = recalled(view)[0]
    at = view.at(view.vantage(aimer))
    for index in blasts.grenades(view, who):
        mark = view.at(friend) if view.kit[who].weapons[index].smokes else at
        if check.refusal(view, who, o.Lob(index, mark)) is None:
            return True
    if shooting.check_gun(view, who):
        return False
    up = held_aims.risen(view, who) if held_aims.is_free_to_rise(view, who) else view
    cells = paths.Reach(up, who, max(0, movement.walk_left(up, who))).costs
    return any(sight.exposed(up, cell, at, a_down=up.stance[who].down) for cell in cells)


class Answering:
    """Remembers when each fighter was last asked with each aim on show."""

    def __init__(self) -> None:
        self._asked: dict[int, tuple[int, set[tuple[int, int]]]] = {}

    def asked(self, view: View, who: int) -> None:
        self._asked[who] = view.clock.second, set(_aims(view))

    def due(self, view: View, who: int, plan: s.Plan | None, running: bool) -> News | None:
        """An aim that is new to a fighter, or that this turn may be the last to answer.

        A friend's danger does not stop the clock, a drawn plan, work in hand, or an aim at that same enemy.
        """
        aims = _aims(view)
        second, seen = self._asked.get(who, (0, set()))
        seen &= aims.keys()
        if not aims or audience.is_helpless(view, who) or movement.has_run(view, who):
            return None
        if not conduct.is_afoot_in_a_fight(view, who) or conduct.is_stranded(view, who):
            return None
        busy = running or (plan and plan.drawn) or who in view.task or safety.in_blast(view, who)
        for (aimer, victim), tell in sorted(aims.items(), key=lambda each: each[0][1] != who):
            if (aimer, victim) in seen and (second == view.clock.second or not _is_ripe(view, tell)):
                continue
            words = threat_words(view, tell, (victim,))
            if victim == who and not (running and tell.act != "held aim"):
                return News(None, words, (who,))
            if not (busy or view.trigger[who].aim_at == aimer) and _could_answer(view, who, aimer, victim):
                return News(None, f"{words}, and {view.identity[who].name} may be able to help", (who,))
        return None
