"""The rulings that are made from a list or a form, and not with the cursor."""

from functools import partial
from typing import Protocol

from game.ai.bots import BOTS
from game.explain.house_rules import changes
from game.model.log import PLAYER
from game.model.ruleset import Ruleset
from game.model.ruleset.values import stored
from game.model.rulings import AnyRuling, Conclude, Entrust, Revise
from game.ui.house_rules import RulesPage
from game.ui.referee.arranging import Choosing
from game.ui.referee.modifiers import ChallengeForm, ModifierForm, fighters_of
from game.ui.referee.sides import sides_form
from game.ui.referee.tool import Tool, ToolHost
from game.ui.referee.wiring import net_picker
from game.ui.toolkit.dialogs import Chooser
from game.ui.toolkit.keys import Action
from game.ui.toolkit.prompt import Prompt

LONGEST_REASON = 120


class RulingHost(ToolHost, Protocol):
    """A screen that can put the referee's cursor on its map."""

    tool: Tool | None

    @property
    def subject(self) -> int | None: ...

    def edit(self) -> Choosing: ...


def offer(screen: RulingHost) -> None:
    scene, push = screen.session.world.truth, screen.app.push_screen
    pointed = screen.tool.who if isinstance(screen.tool, Choosing) else None
    who = screen.subject if pointed is None else pointed
    no_one = None if fighters_of(scene) else "there is no fighter on the map"
    no_net = None if scene.node else "this fight has no net"

    def call_test() -> None:
        push(form := ChallengeForm(screen, who))
        form.pick_subject()

    def then(action: Action) -> None:
        action.run()
        screen.redraw()

    choices = (
        ("t", "Call a free test", call_test, no_one),
        ("m", "Add a modifier to a fighter's tests, or lift one", lambda: push(ModifierForm(screen, who)), no_one),
        ("g", "Change the ground, doors included", lambda: screen.edit().paint(), None),
        ("w", "Edit the net: nodes, ICE, devices and deckers", lambda: push(net_picker(screen)), no_net),
        ("s", "Bring in a squad", lambda: screen.edit().bring_squad(), None),
        ("d", "Real dice for one side only", partial(_entrust, screen), None),
        ("e", "End the fight", partial(_conclude, screen), None),
    )
    actions = [Action(label, label, run, refusal, own_keys=(key,)) for key, label, run, refusal in choices]
    push(Chooser("Rulings", actions, then))


def _entrust(screen: ToolHost) -> None:
    session = screen.session

    def choice(side: str) -> Action:
        already = "that is so already" if side == session.asked_side and session.asking != "none" else None
        return Action("", f"Only {side}" if side else "Every side", partial(screen.rule, Entrust(side)), already)

    screen.app.push_screen(Chooser("Who throws real dice", [*map(choice, session.header.setup.sides), choice("")]))


def _conclude(screen: ToolHost) -> None:
    def ask_why(winner: str | None) -> None:
        hint = "The log gives your reason, if you type one. The ending can be undone."
        title = f"Why does {winner or 'no one'} win?"
        screen.app.push_screen(
            Prompt(title, "", lambda text: screen.rule(Conclude(winner, text)), hint=hint, most=LONGEST_REASON)
        )

    scene = screen.session.world.truth
    winners = [*(side for side in scene.squads if side not in scene.neutrals), None]
    choices = [Action("", f"Victory to {side}" if side else "No one wins", partial(ask_why, side)) for side in winners]
    screen.app.push_screen(Chooser("End the fight", choices))


def appoint(screen: RulingHost) -> None:
    def keep(rulings: list[AnyRuling]) -> None:
        for ruling in rulings:
            screen.rule(ruling)
        if screen.tool is None:
            screen.play_on()
        screen.redraw()

    screen.app.push_screen(sides_form(screen.session.world.truth, screen.session.commanders, [PLAYER, *BOTS], keep))


def revise(screen: ToolHost) -> None:
    before = screen.session.world.truth.rules

    def keep(rules: Ruleset) -> None:
        screen.rule(Revise(stored(rules), changes(before, rules)))

    screen.app.push_screen(RulesPage("House rules", before, keep))
