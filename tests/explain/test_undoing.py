"""Each of the player's fallen is told of truly in the debrief."""

import pytest

from game.content.scenario import load
from game.explain.deciding import Inquest, what_decided
from game.model.orders import Aim, Cast, Drop, Fire, Go, Lob, Rise, Spray, Wait, Watch
from game.session.fight import Fight
from game.ui.fight.debrief import Debrief
from game.ui.teaching.why import Why
from tests.kit import PLAIN_HITS, Bout, crew, foe
from tests.ui.driver import on_screen, playing

GUN = {"skill": "pistol", "damage": "d20"}
KILL = {"attack": 40, "damage": 20}


def demise(bout, name="Ada"):
    return Inquest(bout.fight.header, bout.fight.steps).demises[bout[name]]


def street(weapon=GUN, **keys):
    return Bout(crew(), crew("Cy", (0, 6)), foe(weapon=weapon, **keys), rules=PLAIN_HITS)


def test_a_shot_is_told_with_its_odds_and_its_range():
    bout = street()
    bout.do("Bo", Fire(0), **KILL)
    assert demise(bout).undoing.words == "Bo's shot, 60% to hit; no cover at 10 m"


def test_an_aim_that_was_left_alone_is_told_apart_from_one_that_was_drawn():
    stays, moves = street(), street()
    stays.do("Bo", Aim(0))
    stays.do("Bo", Fire(0), **KILL)
    moves.do("Bo", Aim(0))
    moves.do("Ada", Go(((1, 0),)), **KILL)
    assert demise(stays).undoing.words == "Bo's aimed shot, 75% to hit; no one spoilt the aim"
    assert demise(moves).undoing.words == "Bo's held aim, 75% to hit; drawn by moving"


def test_a_watch_is_told_with_what_drew_it():
    bout = street()
    bout.do("Ada", Drop(), Wait())
    bout.do("Bo", Watch(toward=(0, 0)))
    bout.do("Ada", Rise(), attack=20, damage=20)
    words = demise(bout).undoing.words
    assert words.startswith("Bo's shot on watch, ") and words.endswith("; drawn by getting up")


def test_a_spray_has_the_odds_of_the_victims_luck():
    bout = street({"type": "SMG", "damage": "d20"})
    bout.do("Bo", Spray((0, 0), 10), luck=95, damage=20, nerve=1)
    (roll,) = (event for step in bout.fight.steps for event in step.events if getattr(event, "test", "") == "luck")
    assert demise(bout).undoing.words.startswith(f"Bo's spray, {100 - roll.chance.total}% to hit")


def test_one_who_stays_by_a_grenade_did_not_get_clear():
    bout = street("Frag grenade", stats={"DEX": 18})
    bout.do("Bo", Lob(0, (0, 0)), throw=20)
    bout.until(3, damage=12)
    assert demise(bout).undoing.words == "Bo's frag grenade; did not get clear, a direct hit"


def test_a_later_death_is_added_to_the_fall():
    bout = street()
    bout.do("Bo", Fire(0), attack=40, damage=9)
    bout.until(30)
    found = demise(bout)
    assert (found.second, found.undoing.by) == (1, bout["Bo"]) and found.sequel.startswith("bled to death at 0:")


def test_a_later_killing_names_its_doer_whole():
    bout = Bout(
        crew(), crew("Cy", (0, 6)), foe(weapon=GUN), foe("Di; Ed", weapon="Frag grenade", at=(9, 0)), rules=PLAIN_HITS
    )
    bout.do("Bo", Fire(0), attack=40, damage=9)
    bout.do("Di; Ed", Lob(0, (0, 0)), throw=20)
    bout.until(4, damage=12)
    assert demise(bout).sequel.endswith(": Di; Ed's frag grenade")


def test_a_casters_own_drain_is_not_put_down_to_an_older_wound():
    caster = crew(spells=["bolt"], level=5, stats={"POW": 3, "CON": 3, "SIZ": 18})
    bout = Bout(caster, foe(weapon=GUN), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), attack=40, damage=2, nerve=1)
    bout.do("Ada", Cast("bolt", 2, 1), attack=95, drain=95, drain_die=4)
    assert demise(bout).undoing.cause == "drain"
    assert what_decided(bout.fight.header, bout.fight.steps).startswith("Ada fell to the drain of casting.")


def test_only_the_player_who_lost_is_told_what_to_try():
    bout = Bout(crew(), foe(weapon=GUN), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), **KILL)
    theirs, ours = (what_decided(bout.fight.header, bout.fight.steps, yours) for yours in (None, "crew"))
    assert ours == f"{theirs} Next time, end each turn behind cover, or smoke the open ground."


@pytest.mark.parametrize("name", ["bridgehead", "blood-price", "getaway", "last-orders", "crossfire"])
def test_every_fall_in_a_whole_fight_has_a_cause(name):
    setup = load(name)
    fight = Fight.start(setup, 1, {setup.sides[0]: "reflex"}, as_player=setup.sides[:1])
    fight.run()
    inquest = Inquest(fight.header, fight.steps)
    fallen = {who for who, out in inquest.scene.out.items() if out.fate in ("out", "dead")}
    assert fallen and fallen == inquest.demises.keys()
    assert all(one.undoing and one.undoing.cause != "other" for one in inquest.demises.values())


@on_screen
async def test_the_debrief_has_a_line_for_each_loss_which_opens_its_working():
    ours = [crew(name, (0, y), weapon="Knife") for y, name in enumerate(("Ada", "Cy", "Di"))]
    async with playing(*ours, foe(at=(25, 0), weapon={**GUN, "damage": "9d10"}, skills={"pistol": 150})) as player:
        while not player.screen.fight.over:
            await player.press(".")
        await player.settle()
        await player.pilot.pause()
        assert isinstance(player.screen, Debrief)
        assert all(
            f"{name} dead: Bo's " in player.text or f"{name} out: Bo's " in player.text for name in ("Ada", "Cy", "Di")
        )
        await player.click_on("% to hit")
        assert isinstance(player.screen, Why)
