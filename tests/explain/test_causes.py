"""The log and the debrief give each thing its true cause."""

import pytest

from game.engine.core.morale import leave_fight
from game.engine.core.upsets import daze
from game.explain import describe, why
from game.explain.bookmark import Bookmark, Rewinder
from game.explain.deciding import what_decided
from game.explain.narrator import Narrator, story
from game.explain.tally import Party, fate, tally
from game.explain.text import plain
from game.model.orders import Aim, Drop, Fire, Lob, Prime, Spray, Wait
from game.world.apply import apply
from game.world.state import World
from tests.engine.core.test_outflanking import ROUND, flank
from tests.kit import PLAIN_HITS, Bout, befall, crew, foe

GUNNER = crew(weapon="SMG", stats={"STR": 13})
DEADLY = {"skill": "pistol", "damage": "2d20"}


def lines(bout, side=None):
    return story(bout.fight.header, bout.fight.steps, side)


def log(bout, side=None):
    return [plain(line.with_cause) for line in lines(bout, side)]


def test_each_shot_gives_the_recoil_before_and_after_against_control():
    bout = Bout(GUNNER, foe())
    orders = (Fire(1), Fire(1, "double"), Fire(1, "burst", 3), Fire(1), Spray((10, 0), 10))
    after = []
    for order in orders:
        bout.do("Ada", order, attack=90, nerve=1, luck=1)
        after.append(bout.scene.trigger[0].recoil)
    shots = [line for line in lines(bout) if line.kicks]
    assert [line.kicks.levels[-1] for line in shots] == after[1:]
    told = [plain(line.spans).partition("(")[2].partition(")")[0] for line in shots]
    assert told == [f"recoil {climb}, control 18" for climb in ("0→5→10", "10→20", "still 20", "20→30")]
    (part,) = (part for part in why.worked(bout.scene.rules, shots[1]) if part.title == "The recoil")
    assert [entry.figure for entry in part.entries] == ["18", "10", "+10"]
    assert part.entries[-1].note == "makes 20: 2 over control"


def test_a_double_that_jams_kicks_once():
    bout = Bout(GUNNER, foe())
    bout.do("Ada", Fire(1, "double"), attack=100)
    assert lines(bout)[0].kicks.levels == [0, bout.scene.trigger[0].recoil]


def test_a_fall_names_the_attack_and_so_does_a_death_from_it():
    bout = Bout(crew(), crew("Cy", (0, 5)), foe(weapon={**DEADLY, "damage": "d20"}), rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), attack=40, damage=9)
    bout.until(30)
    assert "Ada is out: Bo's shot, 9 to chest" in log(bout)
    assert "Ada is dead: bled out from Bo's shot, 9 to chest" in log(bout)


def test_a_fall_does_not_name_an_unseen_attacker():
    sniper = foe(at=(40, 0), weapon={"skill": "rifle", "damage": "d20", "tags": ["silent"]}, traits=["night sight"])
    bout = Bout(crew(), crew("Cy", (0, 5)), sniper, dark=True, rules=PLAIN_HITS)
    bout.do("Bo", Fire(0), attack=5, damage=9)
    assert any(text.startswith("Ada is") and "someone's shot" in text for text in log(bout, "crew"))
    assert not any("Bo" in text for text in log(bout, "crew"))


def test_a_panic_is_told_with_its_cause_and_is_not_called_a_stun():
    bout = flank()
    bout.do("Ada", ROUND, nerve=90)
    assert describe.conditions(bout.scene, bout["Bo"])[0] == "no turn"
    bout.until(2)
    assert any(text.startswith("Bo is outflanked by Ada, and") for text in log(bout))
    assert "Bo is still in a panic, and loses the turn" in log(bout)


def test_a_log_that_is_wound_back_tells_a_lost_turn_as_it_did_at_first():
    bout = flank()
    bout.do("Ada", ROUND, nerve=90)
    narrator, world = Narrator(bout.fight.header.player_side), World(bout.fight.header.setup)

    def play(narrator, world, steps):
        for event in (event for step in steps for event in step.events):
            apply(world, event)
            narrator.tell(world.truth, event)
        return [plain(line.with_cause) for line in narrator.lines]

    play(narrator, world, bout.fight.steps)
    bookmark, then, done = Bookmark(narrator), world.copy(), len(bout.fight.steps)
    bout.until(2)
    first = play(narrator, world, bout.fight.steps[done:])
    assert "Bo is still in a panic, and loses the turn" in first
    for _ in range(2):
        assert play(Rewinder().resume(bookmark), then.copy(), bout.fight.steps[done:]) == first


def test_one_who_keeps_its_nerve_and_is_then_stunned_is_not_said_to_panic():
    bout = flank()
    bout.do("Ada", ROUND, nerve=1)
    befall(bout, lambda resolver: daze(resolver, bout["Bo"], 3, stunned=1))
    assert describe.conditions(bout.scene, bout["Bo"])[:2] == ["no turn", "dazed"]


def test_an_aim_held_on_a_marker_names_the_one_who_was_seen_there():
    yard = " ".join(["." * 30, "." * 15 + "=" + "." * 14, "." * 30])
    bout = Bout(crew(at=(2, 1), weapon="Carbine"), foe(at=(16, 1)), map=yard)
    bout.do("Bo", Drop(), Wait())
    bout.do("Ada", Aim(bout["Bo"]))
    assert bout["Bo"] in bout.fight.world.views["crew"].contacts
    assert "Ada aims at Bo (1 s)" in log(bout, "crew")


@pytest.mark.parametrize(("nerve", "told"), [(99, "Ada lay pinned in the sights of Bo."), (1, "Ada stayed in")])
def test_the_debrief_does_not_blame_the_pinned_for_staying(nerve, told):
    bout = Bout(crew(), foe(weapon=DEADLY), foe("Cy", (10, 4), weapon="SMG"))
    bout.do("Bo", Aim(0))
    bout.do("Cy", Fire(0, "burst", 3), attack=90, nerve=nerve)
    bout.do("Bo", Fire(0), attack=20, damage=9)
    assert what_decided(bout.fight.header, bout.fight.steps).startswith(told)


def test_a_grenade_is_no_shot():
    bout = Bout(crew(weapons=["Pistol", "Smoke grenade"]), foe())
    bout.do("Ada", Fire(1, "double"), attack=90)
    bout.do("Ada", Lob(1, (5, 5)))
    assert tally(bout.fight)[0].rounds == 2


def test_a_hopeless_shot_needs_what_always_succeeds():
    bout = Bout(crew(weapon="Pistol", skills={"pistol": 1}, stats={"DEX": 3}), foe(at=(60, 0), traits=["dummy"]))
    bout.do("Ada", Fire(1), attack=50)
    (line,) = (line for line in lines(bout) if "fires at" in plain(line.spans))
    assert line.events[-1].chance.total < 0
    assert f"needs {bout.scene.rules.tests.always_succeeds}, rolls 50" in plain(line.spans)


def test_a_blast_says_whose_it_is():
    frag = {"weapon": "Frag grenade", "traits": ["night sight"]}
    bout = Bout(crew(weapon="Frag grenade"), crew("Cy", (0, 6)), foe(at=(16, 0), **frag), dark=True, rules=PLAIN_HITS)
    bout.do("Ada", Lob(0, (8, 6)), throw=1)
    bout.do("Bo", Lob(0, (0, 0)), throw=20)
    bout.until(4, damage=6)
    told = log(bout, "crew")
    assert "Frag grenade explodes (from Ada): no one is seen in the blast" in told
    assert "Frag grenade explodes (from someone unseen)" in told
    assert any(text.startswith("Ada is") and "a blast from someone unseen" in text for text in told)


@pytest.mark.parametrize("mindless", [False, True])
def test_the_bleeding_of_the_mindless_is_left_out_of_the_short_log(mindless):
    bo = foe(traits=["mindless"] * mindless, script=["wait"] * 9)
    bout = Bout(crew(weapon={**DEADLY, "damage": "d20"}), bo, foe("Di", (20, 5), traits=["dummy"]), rules=PLAIN_HITS)
    bout.do("Ada", Fire(1), attack=40, damage=9)
    bout.until(30)
    told = [plain(line.spans) for line in lines(bout) if not line.minor]
    assert "Bo is out" in told
    assert [any(words in text for text in told) for words in ("bleeding", "blood", "is dead")] == [not mindless] * 3


def test_one_who_is_put_out_and_then_killed_is_counted_once():
    ada = crew(weapons=[{**DEADLY, "name": "Gun", "damage": "d20"}, "Frag grenade"])
    bout = Bout(ada, foe(script=["wait"] * 9), foe("Di", (20, 5), traits=["dummy"]), rules=PLAIN_HITS)
    bout.do("Ada", Fire(1), attack=40, damage=9)
    assert bout.scene.out[1].fate == "out"
    bout.do("Ada", Lob(1, (10, 0)), throw=1)
    bout.until(30, damage=6)
    assert bout.scene.out[1].fate == "dead"
    assert tally(bout.fight)[0].downed == 1


def test_a_grenade_that_was_seen_cooked_is_its_cooks_though_it_is_thrown_unseen():
    yard = " ".join(["." * 20, "...=" + "." * 16, "." * 20])
    bout = Bout(crew(at=(2, 1)), foe(at=(12, 1), weapon="Frag grenade", stats={"DEX": 18}), map=yard)
    bout.do("Bo", Prime((4, 1)))
    bout.do("Ada", Drop(), Wait())
    assert not bout.view().perceives(1)
    bout.do("Bo", Lob(0, (4, 1)), throw=1)
    bout.until(3)
    assert "Frag grenade explodes (from Bo)" in log(bout, "crew")


def test_the_debrief_puts_a_fall_down_to_the_one_whom_the_log_names():
    gun = {"skill": "pistol", "damage": "d12", "magazine": 30}
    bout = Bout(crew(weapon=gun), crew("Cy", (0, 1), weapon=gun), foe(script=["wait"] * 20), rules=PLAIN_HITS)
    bout.do("Ada", Fire(2), attack=15, location=12, damage=4)
    bout.do("Ada", Fire(2), attack=15, location=1, damage=3)
    while not bout.ended:
        bout.do("Cy", Fire(2), attack=15, location=20, damage=1)
    assert any(text.startswith("Bo is") and "Cy's shot" in text for text in log(bout, "crew"))
    assert "from Cy" in what_decided(bout.fight.header, bout.fight.steps)


def test_several_who_are_counted_together_are_not_called_out_if_some_fled():
    bout = Bout(crew(), *(foe(name, (10, y), traits=["dummy"]) for y, name in enumerate(("Bo", "Di", "Ed"))))
    befall(bout, lambda resolver: (leave_fight(resolver, 1, "fled"), leave_fight(resolver, 2, "out")))
    fates = [Party("", those).fate(bout.scene, {}) for those in ([1, 2], [1, 3], [2, 3])]
    assert fates == ["all gone", "1 fled", "1 out"]


def test_one_whose_only_harm_is_its_own_push_is_strained():
    bout = Bout(GUNNER, foe(traits=["dummy"]))
    bout.do("Ada", Fire(1, push=True), attack=95)
    assert fate(bout.scene, 0, tally(bout.fight)[0]) == "strained"
