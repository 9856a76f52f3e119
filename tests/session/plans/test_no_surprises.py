"""A fighter does nothing unasked that the player would regret, and a prompt that breaks an errand says why."""

import pytest

from game.analysis import answers
from game.analysis.default_action import Choices
from game.analysis.tells import Tells
from game.analysis.threat import Exposure
from game.engine.core.morale import give_way
from game.model import orders as o
from game.model.base import replace
from game.model.geometry import METRE
from game.rules.space import movement
from game.session.plans import conduct, quick
from game.session.plans.planner import Planner
from game.ui.fight.alternative_rows import wording
from game.ui.fight.clock import stop_row, waiting_row
from game.ui.fight.exposure import exposure_rows
from tests.kit import Bout, befall, crew, east, foe
from tests.session.plans.test_asking_only_to_decide import ADA, BO, CY, order, pin, unasked
from tests.session.plans.test_discretion import BRAWLER, MARKSMAN, SHOOTER, load
from tests.session.plans.test_foregone_turns import DOWN_BEHIND, WALL, sent_home
from tests.ui.fight.test_alternatives import offers

GRENADIER = foe(at=(14, 5), weapons=["Katana", "Frag grenade"], stats={"DEX": 3})


def said(*rows):
    return "".join(span.text for row in rows for span in row)


def holding_an_aim():
    """On Bo, who is down behind a wall, while Ed has come into the open."""
    yard = " ".join(["." * 19 + "=" + "." * 20] * 3 + ["." * 40] * 6)
    bout, planner = Bout(SHOOTER, BO | {"at": (20, 1)}, BRAWLER | {"name": "Ed", "at": (25, 8)}, map=yard), Planner()
    bout.do("Bo", o.Drop(), o.Wait())
    bout.turn("Ada")
    order(bout, planner, "Ada", o.Aim(1), quick.holding_aim(bout.view(), 0, 1))
    bout.turn("Ada")
    return bout, planner


def test_an_aim_is_not_given_up_for_another_target():
    bout, planner = holding_an_aim()
    planner.plans.clear()
    assert Choices(bout.view(), 0).best.target == bout["Ed"]
    assert planner.next(bout.view(), 0) in (None, o.Aim(1))
    assert conduct.unplanned(bout.view(), 0) == o.Aim(1)


@pytest.mark.parametrize("watches", [False, True])
def test_one_who_fires_at_will_does_not_get_up_under_a_known_watch(watches):
    bout = Bout(DOWN_BEHIND, CY | {"at": (5, 2)}, foe(at=(12, 1), **MARKSMAN), map=WALL)
    bout.do("Ada", o.Drop(), o.Wait())
    bout.do("Bo", o.Watch(1, (0, 1)) if watches else o.Wait())
    bout.turn("Ada")
    assert (conduct.unplanned(bout.view(), 0) == o.Rise()) != watches


@pytest.mark.parametrize(("recoil", "rounds", "shots"), [(0, 20, 2), (16, 20, 1), (0, 3, 1)])
def test_a_hot_or_nearly_dry_gun_keeps_to_singles(recoil, rounds, shots):
    bout = Bout(SHOOTER | {"stats": {"STR": 8, "DEX": 16}}, BRAWLER | {"at": (12, 2)})
    bout.turn("Ada")
    load(bout, rounds=rounds, spare=0)
    befall(bout, lambda table: table.amend(0, replace(bout.scene.trigger[0], recoil=recoil)))
    assert conduct.watch(bout.view(), 0).shots == shots
    assert (conduct.unplanned(bout.view(), 0) == o.Fire(1)) == (shots == 1)


def test_one_who_was_sent_and_is_asked_says_why_and_names_the_key():
    bout, planner = sent_home(foe(at=(20, 2), **MARKSMAN))
    assert unasked(bout, planner, "Ada") == []
    line = said(stop_row(planner, bout.view()))
    assert "Ada asks: going on would risk " in line
    assert line.endswith("@ runs on")


def under_a_grenade(*others, at=(4, 5), ground=None):
    bout = Bout(ADA | {"at": (4, 5)}, GRENADIER, *others, map=ground or " ".join(["." * 30] * 11))
    bout.do("Bo", o.Lob(1, at), attack=5, throw=5)
    bout.turn("Ada")
    return bout


CELLAR = " ".join(["#" * 30] * 5 + ["###" + "." * 27] + ["#" * 30] * 5)


def test_a_pinned_fighter_who_cannot_leave_a_blast_is_asked_once():
    bout, planner = under_a_grenade(at=(5, 5), ground=CELLAR), Planner()
    pin(bout, "Ada")
    assert planner.next(bout.view(), 0) is None
    assert "Ada is pinned under a grenade, and cannot crawl to safety" in planner.reasons
    planner.run()
    assert planner.next(bout.view(), 0) == o.Wait()


def test_a_pinned_fighter_is_offered_a_crawl_off_the_grenade():
    bout = under_a_grenade(at=(3, 5), ground=CELLAR)
    pin(bout, "Ada")
    way, exposure = offers(bout)["leave"], Exposure(bout.view(), 0)
    caption = wording(bout.view(), 0, way)
    assert (way.at, caption.verb, caption.note) == ((5, 5), "crawl away", "still in the blast")
    assert 1 - way.chance == pytest.approx(answers.put_out_at(exposure, (5, 5)))
    assert answers.put_out_at(exposure, (5, 5)) < answers.put_out_at(exposure, (4, 5))


def test_a_way_out_that_is_no_safer_is_not_called_clear():
    pit = ["." * 30] * 11
    pit[4:7] = [".....=" + "." * 24] * 3
    guns = [foe(name, (16, y), **MARKSMAN) for name, y in (("Ed", 4), ("Flo", 5), ("Gus", 6))]
    bout = under_a_grenade(*guns, at=(2, 5), ground=" ".join(pit))
    bout.do("Ada", o.Drop())
    caption = wording(bout.view(), 0, offers(bout).get("leave") or offers(bout)["rise"])
    assert (caption.gain, "clear" in caption.verb) == ("no safer", False)
    assert caption.note.startswith("the risk is from ")


def test_a_way_out_does_not_end_on_top_of_cover(monkeypatch):
    lane = ["#" * 30] * 5 + ["...%" + "." * 26] + ["#" * 30] * 5
    bout = under_a_grenade(at=(7, 5), ground=" ".join(lane))
    befall(bout, lambda table: table.amend(0, replace(bout.scene.stance[0], spent=METRE)))
    exposure, threats = Exposure(bout.view(), 0), Tells().of(bout.view())
    assert answers.way_out(exposure, threats).at == (2, 5)
    assert "On top of the high cover" in said(*exposure_rows(exposure, exposure.standing_at((3, 5)), 30))
    monkeypatch.setattr(answers, "PERCHED", 0)
    assert answers.way_out(exposure, threats).at == (3, 5)


def test_getting_down_after_a_run_is_told():
    bout, planner = Bout(ADA, BO), Planner()
    bout.do("Ada", east((0, 2), movement.walk_limit(bout.scene, 0) // METRE + 1))
    planner.discretion.give(bout.fight, o.Drop())
    bout.turn("Ada")
    assert said(waiting_row(planner, bout.view(), None)).startswith("Unasked: Ada got down after running.")


def test_a_stray_hit_is_told_with_the_shot():
    bout, planner = Bout(SHOOTER, BRAWLER | {"at": (10, 2)}, foe("Ed", (12, 2))), Planner()
    bout.turn("Ada", attack=95, stray=95, damage=6)
    planner.discretion.done[0] = "fired at Bo"
    planner.discretion.give(bout.fight, o.Fire(1))
    assert planner.discretion.done == {0: "fired at Bo and hit Ed"}


def test_an_enemy_who_is_seen_to_break_is_announced_once():
    bout, planner = Bout(crew(), foe(at=(25, 0)), foe("Ed", (25, 3))), Planner()
    bout.turn("Ada")
    planner.next(bout.view(), 0)
    befall(bout, lambda table: give_way(table, bout["Ed"]))
    lines = []
    for _ in range(2):
        planner.next(bout.view(), 0)
        lines.append(said(waiting_row(planner, bout.view(), None)))
    assert lines == ["Ed has broken, and 1 that you know of fights on. ", ""]


def test_what_is_set_up_is_worked_out_once_for_equal_views():
    bout, kept = Bout(ADA, BO), Tells()
    bout.do("Bo", o.Aim(0))
    found = kept.of(bout.view())
    assert kept.of(bout.fight.world.copy().views["crew"]) is found
    assert kept.of(bout.view("foes")) is not found


def test_the_stop_for_a_grenade_also_warns_of_the_aim_that_running_clear_would_draw():
    gunman = foe("Ed", (12, 8), **MARKSMAN)
    bout, planner = Bout(ADA, GRENADIER, gunman), Planner()
    unasked(bout, planner, "Ada")
    bout.do("Bo", o.Lob(1, (1, 2)), attack=5)
    bout.do("Ed", o.Aim(0))
    planner.run()
    assert unasked(bout, planner, "Ada") == []
    assert "Ada would step into the aim of Ed" in planner.reasons
    planner.run()
    assert isinstance(planner.next(bout.view(), 0), o.Go)
