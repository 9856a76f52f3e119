"""Every rule of the ruleset does something, and no accepted ruleset stops a fight from ending."""

import pytest

from game.content.scenario import from_text
from game.explain.narrator import story
from game.model.ruleset import KEYS, changed
from game.model.setup import with_rules
from game.session.fight import Fight
from tests.kit import crew, foe, scenario
from tests.monkey import monkey_fight
from tests.probes import PROBES
from tests.rulesets import random_values, variants
from tests.worlds import FRAG, KNIFE, RING, SMOKE, WHIP, aboard, arcology, motorway

PROBE_OF = {key: probe for probe, keys in PROBES.items() for key in keys.split()}
YARD = (
    "..........,,........ ...=....###+#...o... ...=....#...X...%... ........#####....... .....&........=..... "
    + "." * 20
)
SECONDS = 6
MOST_STEPS = 2000


def yard(*units, **top):
    return scenario(*units, map=YARD, seconds=SECONDS, **top)


SMALL_FIGHTS = {
    "guns": yard(
        crew(at=(1, 1), weapons=["SMG", FRAG, SMOKE], items=["medkit"]),
        crew("Cy", (1, 4), weapon="Microgun", armour="Bomb suit"),
        foe(at=(18, 2), weapon="Assault rifle"),
        foe("Di", (18, 4), weapon="Heavy revolver", traits=["unaware"]),
    ),
    "melee": yard(crew(at=(4, 5), weapons=[KNIFE, RING]), foe(at=(9, 5), weapon=WHIP), foe("Rats", (7, 4), swarm=4)),
    "magic": yard(
        crew(at=(1, 5), type="caster", level=5), foe(at=(15, 5), type="caster"), foe("Di", (18, 1), weapon="Pistol")
    ),
    "vehicles": scenario(
        aboard(crew(weapon="SMG"), "Car"),
        aboard(foe(), "Truck"),
        foe("Di", (20, 7), weapon="Rocket launcher"),
        vehicle=[
            {"name": "Car", "type": "sedan", "at": (4, 4), "speed": 14},
            {"name": "Truck", "type": "armed utility truck", "at": (40, 4), "heading": "w"},
        ],
        seconds=SECONDS,
    ),
    "everything on foot": arcology(seconds=SECONDS),
    "every vehicle": motorway(seconds=2),
}


@pytest.mark.parametrize("key", KEYS)
def test_changing_a_rule_changes_play(key):
    assert key in PROBE_OF, f"in tests/probes.py, name {key} beside a fight in which it matters"
    start, changes = variants(key)
    usual = PROBE_OF[key].events(start)
    assert any(PROBE_OF[key].events(values) != usual for values in changes), f"{key} changes nothing in its probe"


def test_every_probe_is_of_a_rule():
    assert PROBE_OF.keys() <= KEYS.keys()


def is_not_endless(fight):
    assert len(fight.steps) < MOST_STEPS


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", SMALL_FIGHTS)
def test_a_random_ruleset_is_played_to_an_end_by_bots_and_by_random_orders(name, seed):
    rules = changed("standard", random_values(f"{name} {seed}"))
    setup = with_rules(from_text(SMALL_FIGHTS[name]), rules)
    bots = Fight.start(setup, seed, dict.fromkeys(setup.sides, ("rookie", "veteran", "elite")[seed % 3]))
    while not bots.over:
        bots.step()
        is_not_endless(bots)
    for fight in (bots, monkey_fight(setup, seed, each_step=is_not_endless)):
        assert fight.world.ended in story(fight.header, fight.steps)[-1].events
