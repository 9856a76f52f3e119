"""The wall charge, and the flash."""

import pytest

from game.model.gunfire.orders import GunfireRefusal
from game.model.orders import Breach, Lob
from game.model.refusal import Refusal
from game.model.terrain import RUBBLE
from game.record.reader import read
from game.rules.space import sight
from game.session.fight import Fight
from tests.kit import Bout, crew, deeds, foe, setup_of

HOUSE = "............ ............ ..#######... ..##....#... ..X.....#... ..#######... ............"


def sapper(at, **keys):
    return crew(at=at, weapons=["Pistol", "Wall charge"], **keys)


def test_a_charge_opens_two_cells_stuns_those_beyond_and_leaves_the_roof_on(tmp_path):
    bout = Bout(sapper((1, 3)), foe(at=(4, 3)), crew("Cy", (1, 2)), map=HOUSE, path=tmp_path / "fight")
    assert "sets a charge" in deeds(bout.do("Ada", Breach((2, 3))))
    assert bout.scene.ground[2, 3].wall
    assert "reels" in deeds(bout.turn("Ada", resist=99, damage=2))
    scene = bout.scene
    assert scene.ground[2, 3] == scene.ground[3, 3] == RUBBLE
    assert [who for who, body in scene.body.items() if body.total.marked] == [bout["Bo"]]
    assert sight.under_sky(scene, (0, 0))
    assert not sight.under_sky(scene, (5, 3))
    assert bout.refusal("Ada", Breach((2, 4))) is GunfireRefusal.NO_CHARGE
    bout.fight.close()
    assert read(tmp_path / "fight").whole().world.truth == scene


@pytest.mark.parametrize(
    ("ground", "here", "at", "refusal"),
    [
        (HOUSE, (1, 4), (2, 4), None),
        (HOUSE, (1, 2), (2, 2), GunfireRefusal.TOO_THICK),
        (HOUSE, (1, 4), (2, 3), Refusal.NO_WALL),
        (HOUSE, (1, 4), (0, 4), Refusal.NO_WALL),
        (HOUSE, (0, 4), (-1, 4), GunfireRefusal.TOO_THICK),
        (".#.... #..... ......", (0, 0), (1, 0), GunfireRefusal.TOO_THICK),
    ],
)
def test_where_a_charge_can_be_set(ground, here, at, refusal):
    assert Bout(sapper(here), foe(at=(5, 1)), map=ground).refusal("Ada", Breach(at)) is refusal


def test_the_tabletop_rules_have_no_wall_charges():
    bout = Bout(sapper((1, 4)), foe(at=(5, 3)), map=HOUSE, rules={"base": "tabletop"})
    assert bout.refusal("Ada", Breach((2, 4))) is GunfireRefusal.NO_BREACHING


def test_a_charge_is_not_thrown():
    assert Bout(sapper((0, 0)), foe()).refusal("Ada", Lob(1, (5, 0))) is Refusal.NO_GRENADE


def test_a_bot_blows_a_wall_that_is_a_long_way_round():
    ground = " ".join(["......#......"] * 20 + ["............."])
    goal = {"kind": "reach", "at": (11, 2)}
    setup = setup_of(sapper((1, 2)), foe(at=(12, 20), script=["wait"], weapon="Pistol"), map=ground, objective=[goal])
    fight = Fight.start(setup, 0, {"crew": "rookie"})
    fight.run()
    assert RUBBLE.char in "".join(fight.world.truth.ground.rows)


def test_a_flash_is_a_stun_grenade_and_goes_off_as_it_lands():
    bout = Bout(crew(weapon="flash", script=["lob 6 0 flash"]), foe(at=(6, 0)))
    assert bout.scene.kit[bout["Ada"]].weapons[0].name == "Stun grenade"
    assert "reels" in deeds(bout.until(2, throw=1, resist=99))
