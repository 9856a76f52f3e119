"""What a throw of smoke would come to: whether it goes, whose lines it cuts, and what its thrower then risks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.analysis import answers, held_aims
from game.analysis.remembered import recalled
from game.analysis.risks import Risk, Risks
from game.analysis.tells import Tell
from game.analysis.threat import Exposure
from game.model import orders as o
from game.model.scene import View
from game.rules import check
from game.rules.gunfire import shooting
from game.rules.space import sight

WORTH_SCREENING = 0.15
"""The chance to hurt a friend from which a shot is worth one's own smoke."""


class Smoke(NamedTuple):
    order: o.Lob
    chance: float
    """The chance that no aimed shot stops the throw, and that the cloud then cuts the line."""
    risk: Risk
    blinded: list[int]
    ducks: bool = False
    """Whether the thrower gets down first."""


def ducked_for_a_throw(view: View, who: int) -> View | None:
    """The view with a fighter down, if that would leave an aim that its throw draws only a glimpse of it."""
    if check.refusal(view, who, o.Drop()) or not shooting.aiming_at(view, who):
        return None
    down = held_aims.lowered(view, who)
    known = recalled(down)[0]
    glimpsed = any(shooting.is_glimpsed(known, aimer, who) for aimer in held_aims.shots_at_a_throw(known, who))
    return down if glimpsed else None


def _blinded(view: View, who: int, smoked: View) -> list[int]:
    """The friends who would lose their line to an enemy in sight, with those who are aiming first."""
    seen = [view.at(enemy) for enemy in view.enemies(view.side)]
    friends = {one: view.at(one) for one in view.squads[view.side] if one != who}
    found = (
        one
        for one, at in friends.items()
        if any(sight.clear(view, at, there) and not sight.clear(smoked, at, there) for there in seen)
    )
    return sorted(found, key=lambda one: not view.trigger[one].aim)


def weighed(risks: Risks, screen: answers.SmokeScreen) -> Smoke:
    """What a throw of smoke comes to.

    Any other line that the cloud would cut if it landed on its mark is taken to be cut with the same chance.
    """
    view, who, exposure = risks.view, risks.who, risks.exposure
    smoked = answers.smoked(view, who, screen.order, screen.order.at)
    guns = (threat.who for threat in exposure.at(exposure.staying) if threat.kind != "grenade")
    cut = (enemy for enemy in guns if answers.is_screened(smoked, who, enemy))
    risk = risks.of_throw(screen.order, dict.fromkeys(cut, screen.chance))
    goes = held_aims.throw_goes(recalled(view)[0], who)
    return Smoke(screen.order, goes * screen.chance, risk, _blinded(view, who, smoked))


def answer(risks: Risks, threats: Sequence[Tell]) -> Smoke | None:
    """Smoke against the first of these threats whose line it can cut. One who is up behind cover ducks first."""
    down = ducked_for_a_throw(risks.view, risks.who) if threats else None
    screens = (answers.smoke_screen(down or risks.view, risks.who, tell) for tell in threats)
    if (screen := next(filter(None, screens), None)) is None:
        return None
    if down:
        return weighed(Risks(Exposure(down, risks.who, risks.exposure)), screen)._replace(ducks=True)
    return weighed(risks, screen)


def friends_in_line(view: View, who: int, found: Sequence[Tell]) -> Iterator[tuple[Tell, int]]:
    """Each serious shot that an enemy has set up against another of the side, with that friend. The worst first."""
    shots = (tell for tell in found if tell.act in answers.SHOTS and view.hostile(view.side, tell.who))
    aimed = [(tell, one) for tell in shots for one in tell.victims if one != who and one in view.squads[view.side]]
    aimed.sort(key=lambda each: each[0].victims[each[1]], reverse=True)
    return ((tell, one) for tell, one in aimed if tell.victims[one].hurt >= WORTH_SCREENING)
