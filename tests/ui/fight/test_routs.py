"""A side is seen to near its break, and the reason for it is told."""

from game.explain import terms
from game.explain.deciding import what_decided
from game.explain.narrator import story
from game.explain.text import plain
from game.model.orders import Fire
from game.ui.fight.morale_rows import morale_row
from game.ui.map.stage import Stage
from tests.kit import PLAIN_HITS, Bout, crew, foe
from tests.ui.driver import on_screen, playing

ADA = crew(weapon={"skill": "pistol", "damage": "d20"})
NAMES = ("Bo", "Ed", "Flo", "Gus", "Hal", "Ian")


def gang(*others, **keys):
    foes = [foe(name, (20, y), **keys) for y, name in enumerate(NAMES)]
    return Bout(ADA, *foes, *others, breakable=["foes"], rules=PLAIN_HITS)


def kill(bout, name, nerve=1):
    bout.do("Ada", Fire(bout[name]), attack=20, damage=20, nerve=nerve)
    stage = Stage(bout.fight.header, "crew", "crew")
    stage.jump(bout.fight.steps)
    return plain(morale_row(stage)).strip()


def log(bout):
    return [plain(line.with_cause) for line in story(bout.fight.header, bout.fight.steps, "crew")]


def test_a_side_wavers_one_loss_before_it_is_shaken():
    bout = gang()
    assert [kill(bout, name) for name in NAMES[:3]] == [
        "",
        "Enemy wavering, 2 gone of 6 seen",
        "Enemy SHAKEN, 3 gone of 6 seen",
    ]


def test_the_fearless_never_waver():
    bout = gang(traits=["fearless"])
    assert [kill(bout, name) for name in NAMES[:4]] == [""] * 4


def test_those_who_were_never_seen_are_not_counted_and_their_side_is_not_called_shaken():
    foes = [foe(name, (20 if y < 2 else 24, y)) for y, name in enumerate(NAMES)]
    bout = Bout(ADA, *foes, breakable=["foes"], rules=PLAIN_HITS, map=" ".join(["." * 22 + "#..."] * 6))
    assert kill(bout, "Bo") == "Enemy wavering, 1 gone of 2 seen"


def test_the_log_and_the_debrief_say_why_a_side_broke():
    bout = gang()
    kill(bout, "Bo"), kill(bout, "Ed"), kill(bout, "Flo", nerve=95)
    assert "Gus breaks and runs: too many losses" in log(bout)
    assert "After Flo fell at 0:03, with 3 of their 6 gone, Gus, Hal and Ian lost heart." in what_decided(
        bout.fight.header, bout.fight.steps
    )


def test_the_loss_of_a_leader_is_the_reason_for_a_test_and_not_a_bonus_to_it():
    bout = gang(foe("Boss", (20, 7), traits=["leader"]))
    kill(bout, "Boss", nerve=95)
    test = next(line for line in story(bout.fight.header, bout.fight.steps) if "Nerve" in plain(line.spans))
    assert plain(test.spans).startswith("Bo, Nerve at the leader's loss") and "not yet shaken +15" in test.working[0]
    assert "Bo breaks and runs: leader lost" in log(bout)


def test_a_term_that_cuts_both_ways_is_named_for_its_sign():
    assert [terms.signed("datajack", points) for points in (15, -15)] == ["datajack +15", "exposed by datajack -15"]


@on_screen
async def test_the_top_bar_shows_it_and_leads_to_the_rule():
    ada = crew(weapon={"skill": "pistol", "damage": "9d10"}, skills={"pistol": 150}, stats={"DEX": 18})
    async with playing(ada, crew("Cy", (0, 5)), *(foe(name, (9, y)) for y, name in enumerate(NAMES[:4]))) as player:
        await player.press("f", "f")
        assert "Enemy wavering, 1 gone of 4 seen" in player.lines[0]
        await player.click_on("wavering")
        assert "A side is shaken once" in player.text
