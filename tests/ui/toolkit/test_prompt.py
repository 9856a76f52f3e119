from textual import events

from game.ui.toolkit.prompt import Prompt
from tests.ui.driver import on_screen, playing


@on_screen
async def test_a_prompt_edits_one_line_and_shows_it_as_typed():
    answers = []
    async with playing() as player:
        player.app.push_screen(Prompt("Name", "Kay", answers.append, check=lambda text: None if text else "Say more."))
        await player.settle()
        await player.press("home", *"[/q", "space", "end", "backspace")
        player.screen.post_message(events.Paste("\x1b李雷\nx"))
        await player.settle()
        assert "› [/q Ka李雷 x" in player.text
        await player.press("ctrl+u", "enter")
        assert "Say more." in player.text and not answers
        await player.press("j", "enter")
        assert answers == ["j"] and not isinstance(player.screen, Prompt)


@on_screen
async def test_a_burst_of_keys_goes_in_order_to_each_screen_that_it_opens():
    answers = []

    def ask_again(text):
        answers.append(text)
        player.app.push_screen(Prompt("Street", "", answers.append))

    async with playing() as player:
        player.app.push_screen(Prompt("Name", "", ask_again))
        await player.settle()
        for key in ("a", "enter", "b", "x", "backspace", None, "d", "enter"):
            player.app.post_message(events.Key(key, key if len(key) == 1 else None) if key else events.Paste("c"))
        await player.pilot.pause()
        await player.settle()
        assert answers == ["a", "bcd"] and not isinstance(player.screen, Prompt)
