"""Free tests, modifiers, the ground, the net, squads, endings and taking over, by keys and by mouse."""

import pytest
from textual import events

from game.content import scenario
from game.explain.export import as_json
from game.explain.narrator import story
from game.explain.text import plain
from game.model.events import Rolled
from game.model.log import PLAYER
from game.record.reader import Save
from game.session.fight import Fight
from game.ui.launch import new_fight, new_table, page_for
from game.ui.referee.modifiers import read_modifier
from game.ui.referee.screen import RefereeScreen
from game.ui.replay.screen import ReplayScreen
from tests.kit import crew, setup_of
from tests.ui.driver import on_screen
from tests.ui.referee.test_table import ADA, BO, WALLED, opened, rolls, saved, table


class Text(str):
    """To be pasted, which is quicker than a key at a time."""

    __slots__ = ()


async def enter(player, *keys):
    for key in keys:
        if isinstance(key, Text):
            player.app.post_message(events.Paste(key))
            await player.settle()
        else:
            await player.press(key)


def told(fight, side):
    return "\n".join(plain(line.spans) for line in story(fight.header, fight.steps, side))


def chances(player):
    return [e.chance.terms for step in player.fight.steps for e in step.events if isinstance(e, Rolled)]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("wet floor -15", ("wet floor", -15)),
        (" +30  for the bribe ", ("the bribe", 30)),
        ("high ground: 10%", ("high ground", 10)),
        ("-15 floor 2", ("floor 2", -15)),
        ("floor 2 \u221215", ("floor 2", -15)),
        ("-5", ("referee", -5)),
        ("wet floor", None),
        ("wet 0", None),
        ("wet 10000", None),
    ],
)
def test_a_modifier_is_read_as_people_type_it(text, read):
    assert read_modifier(text) == read


@on_screen
async def test_a_free_test_has_fresh_dice_each_time_and_a_secret_one_is_in_no_sides_log():
    async with table() as player:
        await enter(player, "Q", "t", Text("str"), "enter", "up", "enter", Text("rust -15"), "enter")
        assert "Ada needs 40 or under" in player.text
        await enter(player, "home", "enter")
        assert "Result" in player.text and "STR x 5 55, rust (called) -15" in saved(player)
        for _ in range(3):
            await enter(player, "Q", "t", Text("spot"), "enter", "up", "up", "right", "home", "enter")
        assert len({roll for _, roll in rolls(player)}) > 2 and saved(player).count("Secret test") == 3
        for side in ("crew", "foes"):
            assert "Ada tests STR" in told(player.fight, side) and "ecret" not in told(player.fight, side)
            assert "ecret" not in str(list(as_json(player.fight.header, player.fight.steps, side)))


@on_screen
async def test_a_modifier_shows_before_the_shot_and_is_spent_on_one_roll():
    async with table(crew(at=(2, 2), weapon="Pistol", stats={"DEX": 15}), BO) as player:
        await enter(player, "Q", "m", "enter", Text("glare -200"), "enter", "f")
        assert "glare (ruled) -200" in player.text
        await enter(player, "f")
        first, second = chances(player)[:2]
        assert first["glare (ruled)"] == -200 and "glare (ruled)" not in second
        assert "glare -200 on the next test" in saved(player)


@on_screen
async def test_a_lasting_modifier_stands_until_it_is_lifted():
    async with table() as player:
        await enter(player, "Q", "m", "down", "enter", Text("skill +5"), "enter")
        for _ in range(2):
            await enter(player, "Q", "t", Text("pistol"), "enter", "enter")
        await enter(player, "Q", "m", "up", "enter", "Q", "t", Text("pistol"), "enter", "enter")
        assert chances(player) == [{"skill": 60, "skill (ruled)": 5}] * 2 + [{"skill": 60}]
        assert "is lifted" in saved(player)


@on_screen
async def test_a_modifier_goes_on_the_very_roll_that_is_waiting_and_the_result_stays_up():
    async with table(crew(at=(2, 2), weapon="Pistol", stats={"DEX": 15}), BO) as player:
        await enter(player, "D", "f", "f", *"90", "enter", "+", Text("smoke -30"), "enter")
        assert "smoke (ruled)" in player.text and "rolls 90" in player.text
        await enter(player, *"50", "enter", "6")
        assert ["smoke (ruled)" in terms for terms in chances(player)] == [False, True]
        assert "Result" in player.text and player.fight.steps[-1].faces == (90, 50) and "rolls 50" in saved(player)
        await player.click_on("go on")
        assert player.actor == "Bo" and "Result" not in player.text


@on_screen
async def test_real_dice_are_asked_of_one_side_only_and_that_outlasts_the_save():
    async with table() as player:
        await enter(player, "Q", "d", "down", "enter", "f", "m", "f")
        assert "Bo rolls for Nerve" in player.text
        await enter(player, *"01", "tab")
        assert player.fight.steps[-1].faces[0] == 0 and "for foes only" in saved(player)
        path = player.fight.writer.path
        await enter(player, "q")
        again = page_for(Fight.resume(path)).session
        assert again.asked_side == "foes"
        again.rewind(1)
        assert again.asked_side == ""
        again.close()


@on_screen
async def test_the_ground_changes_around_whoever_is_there_and_a_side_that_cannot_see_it_is_not_told():
    async with table(map=WALLED) as player:
        await enter(player, "Q", "g", Text("low cover"), "enter", "enter", "right", "down", "enter")
        assert [row[2:4] for row in player.scene.ground.rows[2:4]] == [".=", "=="]
        await enter(player, "tab", Text("door"), "enter")
        await player.click((8, 0))
        await player.click((8, 0))
        await enter(player, "escape", "enter")
        assert player.scene.ground[8, 0].name == "open door"
        await enter(player, "enter")
        assert "open door → locked door" in saved(player) and "3 cells from [3, 2]" in saved(player)
        assert "3 cells" not in told(player.fight, "foes")
        await enter(player, "z", "z", "z", "z")
        assert player.scene.ground.rows == tuple(WALLED.split())


@on_screen
async def test_the_net_is_edited_and_a_switch_has_its_effect_on_the_map():
    node = {"name": "Hub", "level": 2, "device": [{"kind": "door", "name": "Gate", "at": (8, 2)}]}
    plan = "\n".join("." * 8 + ("X" if y == 2 else "#") + "." * 8 for y in range(5))
    async with table(map=plan, node=[node]) as player:
        await enter(player, "Q", "w", Text("gate"), "enter", "up", "right", "escape")
        assert player.scene.ground[8, 2].name == "door"
        await enter(player, "Q", "w", "enter", "5", "up", "enter")
        (ice,) = player.scene.ice.values()
        assert (ice.kind, ice.level) == ("black", 5) and "Black ICE is added to Hub" in saved(player)
        assert "Black ICE" not in told(player.fight, "crew")


@on_screen
async def test_a_squad_comes_in_as_one_ruling_and_a_bad_file_says_why(home):
    (home / "squads").mkdir(parents=True)
    (home / "squads" / "bad.toml").write_text("name = ")
    members = '[[unit]]\nname = "Kit"\ntype = "decker"\n[[unit]]\nname = "Ada"\nweapon = "Pistol"\n'
    (home / "squads" / "owls.toml").write_text(f'name = "Owls"\n{members}')
    async with table() as player:
        await enter(player, "Q", "s", Text("bad"), "enter")
        assert "That cannot be done" in player.text
        await enter(player, "escape", "Q", "s", Text("owls"), "enter", "enter")
        names = [player.scene.identity[who].name for who in player.scene.squads["crew"]]
        assert names == ["Ada", "Kit", "Ada 2"] and "Ada 2 is placed at" in saved(player)
        await enter(player, "z")
        assert player.scene.squads["crew"] == (0,)


@on_screen
async def test_a_fight_is_ended_by_ruling_and_the_ending_undone():
    async with table() as player:
        await enter(player, "E", "Q", "e", "down", "enter", Text("the police come"), "enter")
        assert player.fight.world.ended.winner == "foes" and "takes the ending back" in player.text
        assert "the fight ends: the police come" in saved(player) and "The referee ended it" in saved(player)
        await enter(player, "z")
        assert player.actor == "Ada" and "ends" not in saved(player)


@on_screen
async def test_a_replay_is_taken_over_at_the_table_whose_undo_stops_there():
    fight = Fight.start(scenario.load("crossfire"), 1, {})
    fight.run()
    async with opened(lambda: ReplayScreen(fight.header, fight.steps)) as player:
        await enter(player, "down", "t", "end", "enter")
        await player.pilot.pause()
        assert isinstance(player.screen, RefereeScreen) and set(player.fight.commanders.values()) == {PLAYER}
        shared = player.fight.header.handovers[0].step
        await enter(player, ".", "z", "z", "[")
        assert player.fight.steps == fight.steps[:shared] and saved(player)


@pytest.mark.parametrize("start", [new_table, new_fight])
@on_screen
async def test_only_a_referee_sees_all_of_an_unfinished_fight_or_takes_it_to_the_table(start):
    fight = start(setup_of(ADA, BO, map=WALLED), 1)
    fight.step()
    fight.close()
    save = Save(fight.writer.path)
    async with opened(lambda: ReplayScreen(save.header, save)) as player:
        assert ("Bo" in player.text) == (start is new_table)
        await enter(player, "t")
        assert (player.screen.choices[-1].refusal is None) == (start is new_table)


@pytest.mark.parametrize(("modifier", "highest"), [("+100", 95), ("-100", 1)])
@on_screen
async def test_the_table_is_told_the_highest_roll_that_really_succeeds(modifier, highest):
    async with table(rules={"tests": {"always_fails": 96, "always_succeeds": 1}}) as player:
        await enter(player, "D", "Q", "t", Text("str"), "enter", "up", "enter", Text(modifier), "enter")
        assert f"Ada needs {highest} or under" in player.text
        await enter(player, "home", "enter")
        assert "Roll a d100" in player.text and f" {highest} or under" in player.text
