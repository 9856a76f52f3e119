import pytest

from game.ai.bots import BOTS, commander
from game.analysis import threat
from game.engine.space import perception
from game.model.events import Reshaped
from game.model.orders import Aim, Door, Fire, Go, Lob, Spray, Wait, Withdraw
from game.rules.check import refusal
from game.rules.gunfire.shooting import Pose
from game.rules.space import fog, paths, sight
from game.world.apply import apply
from tests.kit import Bout, befall, crew, deeds, foe

ROOMS = "......#.... ..=...+.... ......#...."


def all_that_is_shown(hideout):
    bout = Bout(crew(weapon="SMG"), foe(at=(5, 2), weapon="Pistol"), foe("Cy", hideout, weapon="SMG"), map=ROOMS)
    bout.until(2)
    view, cells = bout.view(), [(x, y) for x in range(11) for y in range(3)]
    routes = [paths.route(view, 0, cell) for cell in cells]
    orders = [Fire(2), Aim(2), *(Go(path) for path in routes if path), *(Spray(cell, 10) for cell in cells)]
    return {
        "view": view,
        "fog": fog.field_of(view, *sight.eyes(view, view.side)),
        "routes": routes,
        "reach": paths.Reach(view, 0, 2000).costs,
        "threats": [threat.threats(view, 0, Pose(cell)) for cell in cells],
        "refusals": [refusal(view, 0, order) for order in orders],
        "orders": [commander(name)(view, 0) for name in BOTS],
    }


@pytest.mark.parametrize("hideout", [(7, 1), (10, 2)])
def test_where_an_unperceived_enemy_stands_changes_nothing(hideout):
    assert all_that_is_shown(hideout) == all_that_is_shown((8, 0))


def test_an_enemy_in_sight_keeps_its_patrol_private():
    bout = Bout(crew(), foe(patrol=[(12, 0)]))
    assert (bout.view().sighted, bout.view().post, list(bout.view("foes").post)) == ({1}, {}, [1])


def test_a_door_opened_out_of_sight_stays_shut_in_the_view():
    bout = Bout(crew(), foe(at=(2, 0)), map=".#.+")
    bout.do("Bo", Door((3, 0)))
    assert (bout.view().ground.rows, bout.view("foes").ground.rows) == ((".#.+",), (".#./",))


def test_the_order_of_turns_does_not_tell_who_has_left_out_of_sight():
    bout = Bout(crew(), foe(at=(3, 1)), foe("Cy", (0, 2)), map=ROOMS)
    bout.do("Bo", Go(((4, 1), (5, 1))))
    bout.do("Bo", Wait())
    bout.until(2)
    bout.do("Bo", Go(((6, 1), (7, 1))), Door((6, 1)), Wait())
    bout.until(3)
    bout.do("Bo", Withdraw())
    bout.until(5)
    assert (bout.scene.clock.order, bout.view().clock.order) == ((0, 2), (0, 1, 2))


def test_a_door_locked_unnoticed_does_not_open():
    bout = Bout(crew(traits="unaware"), foe(at=(3, 0)), map=".+#.")
    apply(bout.fight.world, Reshaped((((1, 0), "X"),)))
    assert deeds(bout.do("Ada", Door((1, 0)))) == ["bumps"]
    assert bout.scene.ground[1, 0].locked


@pytest.mark.parametrize(("grenade", "table"), [("Smoke grenade", "cloud"), ("Frag grenade", "fuse")])
def test_a_cloud_or_fuse_that_ends_out_of_sight_leaves_the_view(grenade, table):
    bout = Bout(
        crew(at=(5, 1)), foe(at=(22, 1), weapon=grenade), map=" ".join(["." * 6 + wall + "." * 20 for wall in "#/#"])
    )
    bout.do("Bo", Lob(0, (14, 1)), throw=10)
    befall(bout, lambda resolver: perception.reshape(resolver, ((6, 1), "+")))
    assert getattr(bout.view(), table).keys() - bout.view().sighted
    bout.until(2 + bout.scene.rules.blasts.smoke_seconds)
    assert getattr(bout.view(), table) == getattr(bout.scene, table) == {}
