"""First aid, when it is safe and would put someone back in the fight."""

from game.ai import exposure, footwork, travel
from game.ai.situation import Situation
from game.model.geometry import distance, touching, within
from game.model.orders import Aid, Decision, Wait
from game.rules import tasks, wounds

LEAST_CHANCE = 50
FURTHEST = 12


def _worth_treating(s: Situation, who: int) -> bool:
    view, body = s.view, s.view.body[who]
    out = view.out.get(who)
    if not (out.fate == "out" if out else wounds.crawling(body)) or not within(s.here, view.at(who), FURTHEST):
        return False
    location = wounds.worst_untreated(body)
    if location is None:
        return False
    healed, _ = wounds.heal(body, location, tasks.AID_DIE.highest)
    return wounds.fate(healed) is None if out else not wounds.crawling(healed)


def give_aid(s: Situation) -> Decision | None:
    view = s.view
    if not s.knows("aid") or s.targets or tasks.aid_chance(view, s.who).total < LEAST_CHANCE or s.friends("aid"):
        return None
    squad = (who for who in view.body if who in view.place and view.side_of(who) == view.side)
    patients = sorted((distance(s.here, view.at(who)), who) for who in squad if _worth_treating(s, who))
    for _, patient in patients:
        there = view.at(patient)
        if any(foe.age <= 2 for foe in s.foes) and any(exposure.danger(s, [s.here, there])):
            continue
        if touching(s.here, there):
            treat = s.decide(Aid(patient), "patching up a wound", aim="aid", since=s.second)
            return footwork.duck(s) or treat or s.decide(Wait(), "beside the wounded", aim="aid")
        if going := travel.head_for(s, there, "going to help a friend", aim="aid", since=s.second):
            return going
    return None
