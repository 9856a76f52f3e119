"""The odds shown are those of the engine, played out over every way that its dice can fall."""

from collections import defaultdict

import pytest

from game.engine.core.resolver import Resolver
from game.engine.resolve import resolve
from game.model.events import Damaged
from game.model.orders import Aim, Cast, Decision, Fire, Hurl, Man, Strike
from game.rules.core import objectives, odds
from game.rules.magic import spells
from game.rules.melee import striking, throwing
from tests.kit import Bout, crew, east, every, foe, only
from tests.worlds import aboard

WHERE = dict(zip((1, 4, 7, 11, 16, 18, 20), (3, 3, 4, 5, 2, 2, 1), strict=True))
"""A face of the d20 for each location, and how many it stands for."""


class Branching:
    """Dice that follow a list of faces, and then show 1 and note each choice left open."""

    def __init__(self, faces, branches):
        self.faces, self.branches, self.open, self.used = faces, branches, [], 0

    def roll(self, sides, throw):
        if throw.purpose not in self.branches:
            return min(sides, 2)
        self.used += 1
        if self.used <= len(self.faces):
            return self.faces[self.used - 1]
        self.open.append(self.branches[throw.purpose] or dict.fromkeys(range(1, sides + 1), 1))
        return 1


def every_throw(bout, order, branches):
    """Each way that an order can be resolved, with its probability. A branch of None is every face of the die."""
    pending = [((), 1.0)]
    while pending:
        faces, share = pending.pop()
        dice = Branching(faces, {purpose.replace("_", " "): ways for purpose, ways in branches.items()})
        table = Resolver(bout.fight.world.copy(), dice, ("crew", "foes"))
        resolve(table, Decision(order))
        for ways in dice.open:
            total = sum(ways.values())
            pending += [((*faces, face), share * count / total) for face, count in ways.items() if face != 1]
            faces, share = (*faces, 1), share * ways[1] / total
        yield table, share


def played_out(bout, order, target, **branches):
    """The probability of each damage to a target, and of finishing it."""
    harm, out = defaultdict(float), 0.0
    for table, share in every_throw(bout, order, branches):
        hits = [hit for hit in every(table.events, Damaged) if hit.who == target]
        harm[sum(hit.amount - hit.other.get("limb can take no more", 0) for hit in hits)] += share
        out += share * objectives.finished(table.scene, target)
    return harm, out


def agree(forecast, played):
    harm, out = played
    assert {points: chance for points, chance in forecast.damage.items() if chance > 1e-12} == pytest.approx(dict(harm))
    assert forecast.out == pytest.approx(out, abs=1e-9)


@pytest.mark.parametrize(
    "weapon",
    [
        {"skill": "rifle", "damage": "d8", "tags": ["crushing", "precision"]},
        {"skill": "heavy", "damage": "d4", "tags": ["explosive", "rocket"]},
    ],
)
def test_a_shot_at_a_vehicle(weapon):
    car = {"name": "Car", "at": (6, 2), "hp": 3, "speed": 5}
    bout = Bout(crew(weapon=weapon, stats={"DEX": 16}, skills={"rifle": 30, "heavy": 20}), foe(at=(20, 0)), vehicle=car)
    agree(odds.forecast(bout.view(), 0, 2, Fire(2)), played_out(bout, Fire(2), 2, attack=None, damage=None))


@pytest.mark.parametrize("steady", [False, True])
def test_a_rotary_gun_spun_up_on_a_walker(steady):
    walker = {"name": "Walker", "at": (0, 0), "size": 3, "weapon": {"rotary": "medium", "damage": "d4"}}
    car = {"name": "Car", "at": (9, 0), "hp": 5}
    bout = Bout(aboard(crew(skills={"heavy": 0}), "Walker"), foe(at=(20, 8)), vehicle=[walker, car])
    order = Fire(3, "burst", 50, steady)
    bout.do("Ada", Man(0), order, attack=95, torque=1)
    bout.turn("Ada")
    agree(odds.forecast(bout.view(), 0, 3, order), played_out(bout, order, 3, attack=None, damage=None))


@pytest.mark.parametrize(("aimed", "ground"), [(True, "."), (True, "="), (True, "%"), (True, "&"), (False, ".")])
def test_a_called_shot_and_close_fire(aimed, ground):
    gun = {"skill": "rifle", "damage": "d3"}
    bout = Bout(crew(weapon=gun, skills={"rifle": 5}), foe(at=(6, 0)), map=f".....{ground}.")
    if aimed:
        bout.do("Ada", Aim(1))
        bout.turn("Ada")
    forecast = odds.forecast(bout.view(), 0, 1, Fire(1))
    agree(forecast, played_out(bout, Fire(1), 1, attack=None, damage=None, location=WHERE, cover=None))
    assert max(forecast.damage) == 3 + bout.scene.rules.shooting.telling


def test_an_explosive_at_someone_in_cover():
    gun = {"skill": "heavy", "damage": "d3", "tags": ["explosive"]}
    bout = Bout(crew(weapon=gun, skills={"heavy": 10}), foe(at=(6, 0), stats={"CON": 6, "SIZ": 6}), map=".....%.")
    played = played_out(bout, Fire(1), 1, attack=None, damage=None, location=WHERE)
    agree(odds.forecast(bout.view(), 0, 1, Fire(1)), played)


@pytest.mark.parametrize("stun", [False, True])
def test_a_blow_that_may_be_dodged(stun):
    knife = {"skill": "melee", "damage": "d3", "tags": ["stabbing"]}
    bout = Bout(
        crew(weapon=knife, skills={"melee": 22}), foe(at=(1, 0), skills={"dodge": 40}, stats={"CON": 5, "SIZ": 5})
    )
    order = Strike(1, stun)
    played = played_out(bout, order, 1, attack=None, dodge={1: 40, 41: 60}, damage=None, location=WHERE)
    agree(striking.forecast(bout.view(), 0, order), played)


@pytest.mark.parametrize("tags", [["thrown", "precision"], ["thrown", "explosive"]])
def test_a_throw(tags):
    dart = {"skill": "throw", "damage": "d2", "tags": tags}
    bout = Bout(crew(weapon=dart, skills={"throw": 8}, stats={"DEX": 18}), foe(at=(6, 0)), map=".....=.")
    played = played_out(bout, Hurl(0, 1), 1, attack=None, damage=None, location=WHERE)
    agree(throwing.forecast(bout.view(), 0, Hurl(0, 1)), played)


@pytest.mark.parametrize("force", [1, 2])
def test_drain(force):
    bout = Bout(crew(spells="ward"), foe(), map="." * 11)
    harm, _ = played_out(bout, Cast("ward", force, 0), 0, drain=None, drain_die=None)
    assert spells.drain_odds(bout.view(), 0, force) == pytest.approx(dict(harm))


def test_an_ambusher_adds_nothing_to_a_throw():
    dart = {"skill": "throw", "damage": "d2", "tags": ["thrown"]}
    bout = Bout(crew(weapon=dart, skills={"throw": 8}, perks="ambusher"), foe(at=(6, 0), traits="unaware"))
    bout.turn("Ada")
    forecast = throwing.forecast(bout.view(), 0, Hurl(0, 1))
    assert max(forecast.damage) == only(bout.do("Ada", Hurl(0, 1), attack=5, damage=2), Damaged).amount == 2


def test_the_preview_of_a_charge_is_what_the_blow_then_does():
    club = {"skill": "melee", "damage": "d2"}
    bout = Bout(crew(weapon=club, skills={"melee": 10}, perks="charger"), foe(at=(5, 0), skills={"dodge": 40}))
    charge, blow = (striking.forecast(bout.view(), 0, Strike(1), charging=runs) for runs in (True, False))
    bout.do("Ada", east((0, 0), 4))
    agree(charge, played_out(bout, Strike(1), 1, attack=None, dodge={1: 40, 41: 60}, damage=None, location=WHERE))
    assert striking.forecast(bout.view(), 0, Strike(1), charging=False) == blow
