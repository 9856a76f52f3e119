"""First aid, when it is safe and would put someone back in the fight."""

from functools import lru_cache

from game.ai.situation import Situation
from game.ai.space import exposure, footwork, travel
from game.model.components import Body
from game.model.geometry import Cell, distance, touching, within
from game.model.orders import Aid, Decision, Wait
from game.model.ruleset import Ruleset
from game.model.scene import View
from game.rules.core import wounds

LEAST_CHANCE = 50
"""The First Aid skill from which a fighter with no medkit counts as a medic."""
FURTHEST = 12
"""How many metres it will go to a patient."""
UNDER_FIRE = 5
"""The same, while the enemy is about."""


def is_medic(view: View, who: int) -> bool:
    return view.sheet[who].skills["first aid"] >= LEAST_CHANCE or "medkit" in view.kit[who].items


def _is_hurt(view: View, who: int) -> bool:
    return who in view.out or wounds.crawling(view.body[who])


def _worth_treating(s: Situation, who: int) -> bool:
    view, body = s.view, s.view.body[who]
    out = view.out.get(who)
    if not (out.fate == "out" if out else wounds.crawling(body)) or not within(s.here, view.at(who), FURTHEST):
        return False
    return _would_recover(view.rules, body, out is not None)


@lru_cache(maxsize=256)
def _would_recover(rules: Ruleset, body: Body, out: bool) -> bool:
    location = wounds.worst_untreated(body)
    if location is None:
        return False
    healed, _ = wounds.heal(body, location, rules.tasks.aid_die.highest)
    return wounds.fate(rules, healed) is None if out else not wounds.crawling(healed)


def _can_risk(s: Situation, there: Cell) -> bool:
    """With the enemy about: to treat one at hand, lying out of the line of fire, or to go to one close by unseen."""
    if touching(s.here, there):
        return not exposure.Survey.of(s, [s.here]).danger("ducked").any()
    if not within(s.here, there, UNDER_FIRE):
        return False
    return not any(any(exposure.harm_from(s, foe, (s.here, there))) for foe in s.foes)


def _patients(s: Situation) -> list[int]:
    """Those of the side whom first aid could put back in the fight, nearest first."""
    view, top, bottom = s.view, s.here[1] - FURTHEST, s.here[1] + FURTHEST
    level = [who for who, place in view.place.items() if top <= place.at[1] <= bottom]
    hurt = [who for who in level if who in view.body and who not in view.seat and _is_hurt(view, who)]
    patients = [who for who in hurt if view.side_of(who) == view.side and _worth_treating(s, who)]
    return sorted(patients, key=lambda who: (distance(s.here, view.at(who)), who))


def give_aid(s: Situation) -> Decision | None:
    view = s.view
    if not s.knows("aid") or not s.move or s.targets:
        return None
    if wounds.crawling(view.body[s.who]):
        # It is of little use as it is, so it tries whatever its skill.
        safe = _worth_treating(s, s.who) and footwork.covered(s)
        return s.decide(Aid(s.who), "patching itself up", aim="aid", since=s.second) if safe else None
    if not is_medic(view, s.who):
        return None
    if (s.stance.spent and s.plan.aim != "aid") or not all(_is_hurt(view, friend) for friend in s.friends("aid")):
        return None  # It has moved for some other reason, or another medic is at work.
    if s.stance.spent:
        return footwork.duck(s) or s.decide(Wait(), "on the way to the wounded")
    for patient in _patients(s):
        there = view.at(patient)
        beside = touching(s.here, there)
        if any(foe.age <= 2 for foe in s.foes) and not _can_risk(s, there):
            continue
        if beside and (treat := s.decide(Aid(patient), "patching up a wound", aim="aid", since=s.second)):
            return footwork.duck(s) or treat
        if going := travel.head_for(s, there, "going to help a friend", aim="aid", since=s.second):
            return going
    return None
