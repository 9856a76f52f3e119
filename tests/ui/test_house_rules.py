"""The house-rules page, and the choice of rules in the menus."""

from contextlib import asynccontextmanager

from game.content import house_rules
from game.content.document import Document
from game.model.ruleset import KEYS, STANDARD, changed, shipped
from game.model.ruleset.values import SECTIONS
from game.record.reader import read
from game.session.verify import verify
from game.ui.app import Hairtrigger
from game.ui.campaign import entrance
from game.ui.house_rules import RulesPage
from game.ui.launch import new_table, page_for
from game.ui.workshop.details import scenario_form
from game.ui.workshop.editor import Editor
from tests.kit import crew, foe, setup_of
from tests.ui.driver import Player, on_screen, playing

KICKING = changed("standard", {"recoil.light": 12})


@asynccontextmanager
async def opened(first=None):
    async with Hairtrigger(first, pace=0).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        yield Player(pilot)


@asynccontextmanager
async def page(keep):
    async with opened() as player:
        player.screen.app.push_screen(RulesPage("House rules", STANDARD, keep))
        await player.settle()
        yield player


async def find(player, key):
    await player.press("/", *key, "enter")


@on_screen
async def test_every_rule_is_on_the_page_with_its_sentence():
    async with page(print) as player:
        for section in SECTIONS:
            for key in (key for key in KEYS if key.startswith(f"{section}.")):
                shown = " ".join("".join(span.text for line in player.screen.rows(76) for span in line).split())
                assert key.partition(".")[2] in shown and KEYS[key].text in shown
                player.screen.fields.press("down")
            player.screen.press("tab")


@on_screen
async def test_the_mouse_changes_resets_and_rebases():
    kept = []
    async with page(kept.append) as player:
        for words in ("criticals", "criticals", "Recoil"):
            await player.click_on(words)
        await player.press("1", "2", "down", "right")
        for words in ("r reset", "b base", "Esc done"):
            await player.click_on(words)
    assert kept == [changed("tabletop", {"recoil.light": 12})]


@on_screen
async def test_rules_that_do_not_fit_are_not_kept():
    kept = []
    async with page(kept.append) as player:
        await find(player, "net.trained")
        await player.press("2", "0", "0", "escape", "c")
        assert "net.trained must be no more than net.specialist" in player.text
        await player.press("escape", "X")
        assert not (kept or isinstance(player.screen, RulesPage))


@on_screen
async def test_a_ruleset_is_made_in_the_workshop_and_chosen_for_a_fight():
    async with opened() as player:
        await player.click_on("Workshop")
        await player.click_on("New house rules")
        await player.press(*"ours", "enter")
        await find(player, "recoil.light")
        await player.press("1", "2", "escape", "escape")
        assert house_rules.load_rules("ours") == KICKING
        await player.click_on("More scenarios")
        await player.press("end", "up", "left", "home", "enter")
        assert player.fight.world.truth.rules == KICKING


@on_screen
async def test_a_draft_outlasts_a_file_that_cannot_take_it():
    path = house_rules.new_file("ours")
    async with opened() as player:
        await player.click_on("Workshop")
        await player.click_on("Rules: ours")
        await find(player, "recoil.light")
        path.write_text("[rules")
        await player.press("1", "2", "escape")
        assert "not valid TOML" in player.text
        path.write_text("[rules]")
        await player.press("escape", "escape")
    assert house_rules.load_rules("ours") == KICKING


@on_screen
async def test_the_editor_changes_a_scenarios_rules():
    document = Document.blank()
    async with opened(lambda: Editor(document)) as player:
        player.screen.app.push_screen(scenario_form(document))
        await player.settle()
        await player.click_on("House rules")
        await player.press("b", "escape")
        assert document.setup.rules == shipped("tabletop") and "tabletop" in player.text


@on_screen
async def test_a_referees_change_is_saved_undone_and_redone():
    setup = setup_of(crew(at=(2, 2), weapon="SMG"), foe(at=(12, 2), weapon="Pistol"))
    async with opened(lambda: page_for(new_table(setup, 1))) as player:
        await player.press("U")
        await find(player, "recoil.light")
        await player.press("1", "2")
        for key, rules in (("escape", KICKING), ("z", STANDARD), ("X", KICKING)):
            await player.press(key)
            save = read(player.fight.writer.path).whole()
            assert save.world.truth.rules == player.scene.rules == player.screen.stage.scene.rules == rules
            assert verify(save) is None


@on_screen
async def test_a_fight_with_no_briefing_still_opens_on_its_rules():
    async with playing(crew(at=(2, 2)), foe(at=(12, 2)), rules={"recoil": {"light": 12}}) as player:
        assert "recoil.light: 12" in player.text


@on_screen
async def test_a_campaign_is_found_by_its_rules():
    async with opened(lambda: entrance.first_page(1)):
        first, again = (entrance.first_page(None, KICKING).run for _ in range(2))
        assert (first.campaign.rules, first.keeper.path) == (KICKING, again.keeper.path)
        assert entrance.first_page(None, STANDARD).run.campaign.seed == 1


@on_screen
async def test_the_editor_offers_the_players_rulesets():
    document = Document.blank()
    house_rules.RulesFile(house_rules.new_file("mean")).keep(KICKING)
    house_rules.new_file("torn").write_text("[rules")
    async with opened(lambda: Editor(document)) as player:
        player.screen.app.push_screen(scenario_form(document))
        await player.settle()
        for name, rules in (("tabletop", shipped("tabletop")), ("mean", KICKING), ("torn", KICKING)):
            await player.click_on("Copy a ruleset")
            await player.press(*name, "enter")
            assert document.setup.rules == rules
        assert "not valid TOML" in player.text
