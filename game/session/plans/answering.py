"""The enemy aims and clearing smoke that a fighter must be asked about, however plain its turn may seem."""

from functools import cache, partial

from game.analysis.alternatives import Alternatives
from game.analysis.default_action import Choices
from game.analysis.risks import Risks
from game.analysis.tells import Tell
from game.analysis.threat import Exposure
from game.model.scene import View
from game.rules.space import movement
from game.session.plans import audience, conduct, safety
from game.session.plans import steps as s
from game.session.plans.lookout import News, threat_words

AIMS = ("called shot", "aim", "held aim")
ANSWERS = ("grenade", "post", "flank", "look up", "spray", "hold aim")


def _aims(view: View) -> dict[tuple[int, int], Tell]:
    """The enemy aims that seriously threaten the side, keyed by aimer and victim."""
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


def _within_reach(view: View, who: int) -> set[int]:
    """The enemies against whom the fighter's panel offers something in this turn, by a line or by Enter."""
    choices = Choices(view, who)
    offered = Alternatives(choices, Exposure(view, who), safety.known_tells(view)).offered
    found = {one.tell.who for one in offered if one.kind == "screen" and one.tell}
    found.update(other for one in offered if one.kind in ANSWERS for other in one.others)
    enter = choices.default
    if enter and enter.enemy is not None and enter.then is None:
        found.add(enter.enemy)
    return found.union(choices.enemies)


def _is_losing_smoke(view: View, who: int, plan: s.Plan | None) -> bool:
    """Whether a fighter would sit still, unasked, through the last turn in which smoke covers a move."""
    if not view.cloud or (plan and not isinstance(plan.steps[0], s.KeepWatch | s.Stay)):
        return False
    exposure = Exposure(view, who)
    return Risks(exposure).is_losing_smoke(exposure.staying)


class Answering:
    """Remembers when each fighter was last asked with each aim on show."""

    def __init__(self) -> None:
        self._asked: dict[int, tuple[int, set[tuple[int, int]]]] = {}

    def asked(self, view: View, who: int) -> None:
        self._asked[who] = view.clock.second, set(_aims(view))

    def due(self, view: View, who: int, plan: s.Plan | None, running: bool) -> News | None:
        """An aim that is new to a fighter, or that this turn may be the last to answer; or smoke that is clearing.

        A friend's danger does not stop the clock, a drawn plan, work in hand, or an aim at that same enemy.
        """
        aims = _aims(view)
        second, seen = self._asked.get(who, (-1, set()))
        seen &= aims.keys()
        if not (aims or view.cloud) or audience.is_helpless(view, who) or movement.has_run(view, who):
            return None
        if not conduct.is_afoot_in_a_fight(view, who) or conduct.is_stranded(view, who):
            return None
        busy = running or (plan and plan.drawn) or who in view.task or safety.in_blast(view, who)
        reached = cache(partial(_within_reach, view, who))
        for (aimer, victim), tell in sorted(aims.items(), key=lambda each: each[0][1] != who):
            if (aimer, victim) in seen and (second == view.clock.second or not _is_ripe(view, tell)):
                continue
            words = threat_words(view, tell, (victim,))
            if victim == who and not (running and tell.act != "held aim"):
                return News(None, words, (who,))
            if not (busy or view.trigger[who].aim_at == aimer) and aimer in reached():
                return News(None, f"{words}, and {view.identity[who].name} may be able to help", (who,))
        if not busy and second != view.clock.second and _is_losing_smoke(view, who, plan):
            return News(None, f"the smoke that hides {view.identity[who].name} clears this second", (who,))
        return None
