"""A fault on a screen is kept for the command to report. That rests on private methods of Textual's."""

from game.ui.app import Hairtrigger
from game.ui.toolkit.page import Page


class Broken(Page):
    def contents(self):
        return ()

    def actions(self):
        return []

    def redraw(self):
        pass

    def on_mount(self):
        self.call_later(divmod, 1, 0)


def test_a_fault_is_kept_and_textual_prints_no_traceback(capfd):
    app = Hairtrigger(Broken)
    app.run(headless=True)
    assert isinstance(app.fault, ZeroDivisionError)
    assert "ZeroDivisionError" not in "".join(capfd.readouterr())
