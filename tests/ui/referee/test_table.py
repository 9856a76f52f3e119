"""The referee's table, by keys and by mouse."""

from contextlib import asynccontextmanager

from click.testing import CliRunner
from textual import events

from game.cli.refereeing import referee
from game.explain.export import as_text
from game.model.events import Rolled
from game.model.log import PLAYER
from game.record.reader import read
from game.session.fight import Fight
from game.session.verify import verify
from game.ui.app import Hairtrigger
from game.ui.fight.screen import FightScreen
from game.ui.launch import new_fight, new_table, page_for
from game.ui.menus import referee_menu
from game.ui.referee.screen import RefereeScreen
from game.ui.toolkit.bindings import KEYS
from tests.kit import PLAIN_HITS, crew, foe, setup_of
from tests.ui.driver import Player, on_screen

ADA, BO = crew(at=(2, 2), weapon="SMG", stats={"DEX": 15}), foe(at=(12, 2), weapon="Pistol")
WALLED = "\n".join(["." * 8 + "#" + "." * 8] * 5)


@asynccontextmanager
async def opened(first):
    async with Hairtrigger(first, pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield Player(pilot)


def table(*units, **top):
    return opened(lambda: page_for(new_table(setup_of(*(units or (ADA, BO)), **top), 1)))


def rolls(player):
    return [(e.test, e.roll) for step in player.fight.steps for e in step.events if isinstance(e, Rolled)]


def saved(player):
    """The log, from a save that is whole, verifies, and stands where the table does."""
    save = read(player.fight.writer.path).whole()
    assert (verify(save), save.world) == (None, player.fight.world)
    return "\n".join(as_text(save.header, save.steps))


@on_screen
async def test_the_view_follows_the_side_to_act_until_the_fog_is_lifted():
    async with table(map=WALLED) as player:
        assert "crew  to act" in player.text and "Bo" not in player.text
        await player.press(".")
        assert "foes  to act" in player.text and "Ada" not in player.text
        await player.press("V")
        assert "Ada" in player.text and player.text.count("@") == 1


@on_screen
async def test_real_dice_show_suppression_and_can_be_undone_and_redone():
    async with table() as player:
        await player.press("D", "f", "m", "f")
        assert "Ada rolls to hit Bo" in player.text and "burst" in player.text and "or under" in player.text
        await player.press(*"101", "enter")
        assert "A d100 has no 101." in player.text and not rolls(player)
        await player.press(*"95", "enter")
        assert "Bo rolls for Nerve" in player.text and "rolls 95, miss" in player.text
        await player.press(*"00", "enter")
        assert rolls(player) == [("attack", 95), ("nerve", 100)] and player.scene.nerves[1].pinned
        await player.press("z")
        assert (rolls(player), player.actor) == ([], "Ada") and "rolls 95" not in player.text
        await player.press("X")
        assert (rolls(player), player.actor) == ([("attack", 95), ("nerve", 100)], "Bo")
        await player.press("z", "f", "f", *"95", "enter", *"02", "enter")
        assert not player.scene.nerves[1].pinned and "rolls 02, holds" in saved(player)


@on_screen
async def test_every_die_can_be_typed_corrected_or_left_to_the_game():
    async with table(crew(at=(2, 2), weapon="Pistol", stats={"DEX": 15}), BO, rules=PLAIN_HITS) as player:
        await player.press("D", "D", "f", "f", *"50", "enter", *"21", "enter")
        assert "A d20 has no 21." in player.text
        await player.press("1", "enter", "z", *"12", "enter")
        assert "location 12 (chest)" in player.text and "rolls for damage" in player.text
        await player.press("escape")
        assert (rolls(player), player.scene.load(0).rounds) == ([], 15)
        await player.press("f", "f", *"50", "enter", *"12", "enter", "3", "enter", "enter", "tab")
        assert player.fight.steps[1].faces[:4] == (50, 12, 3, 0) and "3 to chest" in saved(player)


@on_screen
async def test_a_bot_takes_a_side_asks_for_its_dice_and_gives_the_side_back():
    async with table() as player:
        await player.press("K", "down", "right", "escape", "D", ".")
        assert player.fight.commanders == {"crew": PLAYER, "foes": "rookie"}
        assert "Bo rolls to hit Ada" in player.text
        await player.press(*"99", "tab")
        assert "Result" in player.text and "rolls 99" in player.text
        await player.press("enter")
        assert player.actor == "Ada" and rolls(player)[0] == ("attack", 99)
        await player.press("[")
        assert "PAUSED" in player.text and not rolls(player)
        await player.press("K", "down", "left", "escape")
        assert player.actor == "Bo" and "foes is now commanded by the table" in saved(player)


@on_screen
async def test_a_unit_is_edited_in_one_ruling_which_the_log_tells():
    async with table() as player:
        await player.press("E", "tab", "enter", "enter", "ctrl+u", *"[/李", "enter")
        await player.press("down", "down", "right", "tab", *"99")
        assert "STR: at most 30" in player.text
        await player.press(*"16", "tab", *"80", "tab", "down", "2", "tab", "enter", *"carb", "enter")
        await player.press(*["down"] * 4, "7", "enter", "escape")
        scene = player.scene
        assert (scene.identity[1].name, scene.stance[1].down, scene.sheet[1].stats["STR"]) == ("[/李", True, 16)
        assert (scene.sheet[1].skills["pistol"], scene.body[1].total.real) == (80, 2)
        assert (scene.weapon(1).name, scene.arms[1].loads[0].rounds) == ("Carbine", 7)
        assert "Referee: Bo: gains Carbine, name Bo → [/李, stance up → down, STR 11 → 16" in saved(player)
        await player.press("z")
        assert player.scene.identity[1].name == "Bo"


@on_screen
async def test_a_form_that_is_discarded_or_left_unchanged_makes_no_ruling():
    async with table() as player:
        await player.press("E", "enter", "tab", *"18", "enter")
        assert "STR 11 → 18" in player.text
        await player.press("enter", "ctrl+u", *"31", "enter")
        assert "A whole number from 1 to 30." in player.text
        await player.press("escape", "X", "enter", "escape", "K", "right", "X", "K", "escape")
        assert player.scene.sheet[0].stats["STR"] == 11 and not any(step.ruling for step in player.fight.steps)


@on_screen
async def test_wounds_put_a_fighter_out_and_healing_brings_it_back_on_another_side():
    async with table() as player:
        await player.press("E", "tab", "enter", "tab", "tab", "tab", "down", "4", "escape")
        assert player.scene.out[1].fate == "out" and not player.fight.over
        await player.press("enter", "down", "right", "tab", "tab", "tab", "enter", "escape")
        assert player.scene.squads == {"crew": (0, 1), "foes": ()} and "comes round" in saved(player)


@on_screen
async def test_a_placed_unit_has_its_turns_and_a_removed_one_has_none():
    async with table() as player:
        await player.press("P", *"deck", "enter", "enter")
        assert "Ada is there" in player.text
        await player.press("down", "enter", "escape", "m", "right", "enter")
        assert (player.scene.at(2), player.scene.side_of(2)) == ((3, 3), "foes")
        await player.press("shift+tab", "x", "escape", ".", ".")
        assert player.actor == "decker"
        log = saved(player)
        assert "decker is placed at [2, 3] for foes" in log and "Bo is taken off the table" in log


@on_screen
async def test_the_mouse_does_it_all():
    async with table() as player:
        await player.click_on("edit")
        await player.click((12, 2))
        await player.click_on("move")
        await player.click((9, 4))
        await player.click((9, 4))
        await player.click_on("Stats")
        await player.click_on("▸ │")
        await player.click_on("done")
        assert (player.scene.at(1), player.scene.sheet[1].stats["STR"]) == ((9, 4), 12)
        for words in ("play on", "dice:", "f fire", "f fire", "9 0", "7 8", "OK"):
            await player.click_on(words)
        await player.click_on("and the rest")
        assert rolls(player)[0] == ("attack", 97)
        await player.click_on("undo")
        assert not rolls(player)


@on_screen
async def test_an_ending_is_taken_back_and_the_table_carried_on_from_its_save():
    async with table() as player:
        await player.press("D", "f", "f", *"95", "tab", "enter", "E", "x", "escape")
        assert player.fight.over
        await player.press("enter")
        assert "rematch" in player.text
        await player.press("escape", "z")
        path, world = player.fight.writer.path, player.fight.world
        await player.press("q")
        player.app.go_to(page_for(Fight.resume(path)))
        await player.pilot.pause()
        assert isinstance(player.screen, RefereeScreen) and "dice: type d100s" in player.text
        assert (player.fight.world, player.actor) == (world, "Bo")
        await player.press("z")
        assert player.actor == "Ada" and "95" not in saved(player)
        player.app.watch_file(path)
        await player.pilot.pause()
        assert "Ada" in player.text


@on_screen
async def test_the_menu_leads_to_the_table_and_other_fights_do_not():
    async with opened(referee_menu) as player:
        assert type(page_for(new_fight(setup_of(ADA, BO), 1))) is FightScreen
        await player.press("enter")
        await player.pilot.pause()
        assert set(player.fight.commanders.values()) == {PLAYER}
        await player.press("?")
        assert "00 is 100" in player.text


def test_the_command_refuses_what_it_cannot_open():
    assert "unknown scenario" in str(CliRunner().invoke(referee, ["nowhere"]).exception)
    assert "needs a terminal" in str(CliRunner().invoke(referee, ["crossfire"]).exception)


@on_screen
async def test_a_die_takes_a_paste_and_the_editing_keys_but_only_digits():
    async with table() as player:
        await player.press("D", "f", "f")
        for text in ("x", " 35\n"):
            player.app.post_message(events.Paste(text))
            await player.settle()
        await player.press("home", "delete", "9")
        assert "› 95" in player.text


@on_screen
async def test_the_switches_keep_their_places_as_they_turn():
    async with table() as player:
        places = set()
        for key in "DVD":
            await player.press(key)
            places.add(next(line.index("fog:") for line in player.lines if "fog:" in line))
        assert len(places) == 1


@on_screen
async def test_no_key_of_the_table_hides_an_order():
    async with table() as player:
        actions = player.screen.actions()
        own = {key for action in actions for key in action.own_keys}
        orders = {key for action in actions if not action.own_keys for key in KEYS.get(action.name, ())}
        assert "K" in own and "*" in orders and own.isdisjoint(orders)
