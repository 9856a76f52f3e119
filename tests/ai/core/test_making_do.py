"""Every kind of weapon against every kind of target, near and far: a bot that has some way to attack does."""

import pytest

from game.model.events import Balked, Fired
from game.model.orders import Fire, Strike
from game.session.fight import Fight
from tests.kit import crew, every, foe, setup_of

SKILLS = dict.fromkeys(("pistol", "rifle", "heavy", "melee", "throw"), 70)
STILL = {"script": ["wait"], "traits": ["fearless"]}
KITS = [
    [], ["Pistol"], ["Stun pistol"], ["Shotgun"], ["Assault rifle"], ["Crossbow"], ["Flamethrower"], ["Minigun"],
    ["Grenade launcher"], ["Rocket launcher"], ["Guided missile"], ["Frag grenade"], ["Smoke grenade"], ["Knife"],
    ["Sledgehammer"], ["Whip"], ["Razor ring"], ["Grenade launcher", "Pistol"], ["Rocket launcher", "Machete"],
    ["Pistol", "Rocket launcher"], ["Smoke grenade", "Pistol"],
]  # fmt: skip
TARGETS = {
    "fighter": {},
    "soldier": {"type": "soldier"},
    "swarm": {"type": "rat swarm"},
    "turret": {"type": "turret"},
    "car": "sedan",
    "bike": "sport motorcycle",
    "tank": "battle tank",
    "aircraft": "transport helicopter",
}


def first_attack(*units, seconds=30, **top):
    """The order with which the first unit attacks; None if it never does."""
    fight = Fight.start(setup_of(*units, seconds=seconds, **top), 1, {"crew": "veteran", "foes": "stand"})
    while not fight.over:
        step = fight.step()
        assert not every(step.events, Balked)
        shots = [shot for shot in every(step.events, Fired) if shot.who == 0 and "Smoke" not in shot.weapon]
        if shots or (step.decision and isinstance(step.decision.order, Strike)):
            return step.decision.order
    return None


def against(kit, target, metres):
    bot, at, kind = crew(at=(12, 4), weapons=kit, skills=SKILLS), (12 + metres, 4), TARGETS[target]
    if isinstance(kind, dict):
        unseen = [foe("Di", (0, 10), **STILL)] * (target == "turret")
        walled = " ".join(["." * 50] * 9 + ["#" * 50, "." * 50])
        return first_attack(bot, foe(at=at, **kind, **STILL), *unseen, map=walled)
    vehicle = {"name": "Car", "type": kind, "at": at, "aloft": target == "aircraft"}
    return first_attack(bot, {"name": "Bo", "side": "foes", "aboard": "Car", **STILL}, vehicle=vehicle)


def is_hopeless(kit, target):
    if target == "tank":
        return not {"Rocket launcher", "Guided missile"}.intersection(kit)
    if target == "turret":
        return kit == ["Stun pistol"]
    return target == "aircraft" and set(kit) <= {"Frag grenade", "Smoke grenade", "Sledgehammer", "Whip"}


@pytest.mark.parametrize("kit", KITS, ids=" and ".join)
def test_a_bot_attacks_whatever_it_can(kit):
    cases = [(target, metres) for target in TARGETS for metres in (1, 2, 20) if not is_hopeless(kit, target)]
    assert [case for case in cases if against(kit, *case) is None] == []


def test_a_launcher_is_put_away_for_a_pistol_when_a_friend_is_by_the_target():
    bot = crew(weapons=["Grenade launcher", "Pistol"], skills=SKILLS)
    assert isinstance(first_attack(bot, crew("Cy", (20, 2), **STILL), foe(at=(20, 0), **STILL), seconds=4), Fire)


def test_with_no_room_to_step_back_it_uses_its_hands():
    bot = crew(weapon="Grenade launcher", skills=SKILLS)
    assert first_attack(bot, foe(at=(2, 0), **STILL), map="... ...") == Strike(1)


def test_a_passenger_changes_gun_too():
    bot = {"name": "Ada", "side": "crew", "aboard": "Car", "weapons": ["Grenade launcher", "Pistol"], "skills": SKILLS}
    car = {"name": "Car", "type": "speedboat", "at": (0, 0)}
    assert isinstance(first_attack(bot, foe(at=(3, 3), **STILL), vehicle=car, map="~~~~~~~~ " * 3 + "........"), Fire)


def test_rounds_are_not_saved_for_a_crowd_that_never_comes():
    spread = [foe(f"Bo {n}", (20 + 4 * n, 0), **STILL) for n in range(8)]
    assert first_attack(crew(weapon="Minigun", skills=SKILLS), *spread) is not None
