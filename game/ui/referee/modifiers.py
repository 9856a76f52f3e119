"""Named modifiers, and the tests that a referee calls for."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from game.explain import terms
from game.explain.text import Row, Span, row
from game.model.base import replace
from game.model.components import Modifier
from game.model.rulings import AnyRuling, Challenge
from game.model.scene import Scene
from game.rules.core import free_tests
from game.rules.core.rolls import telling
from game.session.refereeing import lifting, modifying
from game.ui.referee.tool import ToolHost
from game.ui.toolkit import layout
from game.ui.toolkit.forms import Form, turned
from game.ui.toolkit.keys import Action
from game.ui.toolkit.menu import Item, dial
from game.ui.toolkit.picker import Option, Picker
from game.ui.toolkit.prompt import Prompt

LONGEST, MOST_POINTS = 32, 200
_POINTS = r"(?P<sign>[-+\u2212\u2013]?) *(?P<points>[0-9]{1,4}) *%?"
_SPELLINGS = (rf"(?P<name>.*?)[ :,]*(?<![0-9]){_POINTS}", rf"{_POINTS}[ :,]+(?:for +)?(?P<name>.*)")
_EDGES = {-1: "disadvantage", 0: "one roll", 1: "advantage"}


def read_modifier(text: str) -> tuple[str, int] | None:
    """Read a name and its points, in either order. A modifier with no name is called "referee"."""
    found = [match for spelling in _SPELLINGS if (match := re.fullmatch(spelling, text.strip()))]
    match = next((match for match in found if match["sign"]), next(iter(found), None))
    if match is None or not 0 < int(match["points"]) <= MOST_POINTS:
        return None
    return match["name"] or "referee", int(match["points"]) * (1 if match["sign"] in ("", "+") else -1)


def modifier_prompt(title: str, then: Callable[[str, int], object]) -> Prompt:
    def check(text: str) -> str | None:
        return (
            None if read_modifier(text) else f"Give a name, and points from -{MOST_POINTS} to +{MOST_POINTS} but not 0."
        )

    def answer(text: str) -> None:
        if modifier := read_modifier(text):
            then(*modifier)

    return Prompt(title, "", answer, hint="A name and its points, such as: wet floor -15", most=LONGEST, check=check)


def fighters_of(scene: Scene) -> list[int]:
    return sorted(who for who in scene.sheet if who in scene.place)


class FighterForm(Form):
    """A form about one fighter, who can be changed. It is opened only if there is one."""

    def __init__(
        self, title: str, screen: ToolHost, who: int | None, summary: Callable[[int], list[Row]] | None = None
    ) -> None:
        self.table, self.scene = screen, screen.session.world.truth
        everyone = fighters_of(self.scene)
        self.who = who if who is not None and who in everyone else everyone[0]
        super().__init__(title, lambda _: self.items(), summary)

    def items(self) -> list[Item]:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        """Esc is labelled "cancel", because closing this form makes no ruling."""
        briefs = {"confirm": "choose", "back": "cancel"}
        return [action._replace(brief=briefs.get(action.name, action.brief)) for action in super().actions()]

    def who_item(self) -> Item:
        scene = self.scene

        def turn(by: int) -> None:
            self.who = turned(fighters_of(scene), self.who, by)

        def choose(option: Option) -> None:
            assert isinstance(option.value, int)
            self.who = option.value

        options = [Option(scene.identity[who].name, scene.side_of(who), who) for who in fighters_of(scene)]
        pick = partial(self.open_picker, "Who", options, choose)
        return Item("Who", "Enter lists everyone.", pick, scene.identity[self.who].name, turn)

    def open_picker(self, title: str, options: list[Option], then: Callable[[Option], object]) -> None:
        self.app.push_screen(Picker(title, options, then))

    def settle(self, ruling: AnyRuling) -> None:
        self.app.pop_screen()
        self.table.rule(ruling)


class ModifierForm(FighterForm):
    def __init__(self, screen: ToolHost, who: int | None) -> None:
        super().__init__("Modifiers", screen, who)

    def _add(self, *, lasting: bool) -> None:
        def add(name: str, points: int) -> None:
            self.settle(modifying(self.scene, self.who, Modifier(name, points, lasting)))

        self.app.push_screen(modifier_prompt(f"A modifier for {self.scene.identity[self.who].name}", add))

    def items(self) -> list[Item]:
        scene, who = self.scene, self.who
        standing = scene.modifiers[who].each if who in scene.modifiers else ()
        return [
            Item(
                "Add one to the next test", "It is spent on one roll, of any kind.", partial(self._add, lasting=False)
            ),
            Item("Add one to every test", "It stands until you lift it here.", partial(self._add, lasting=True)),
            self.who_item(),
            *(
                Item(f"Lift {one.name}", "", partial(self.settle, lifting(scene, who, index)), f"{one.points:+}")
                for index, one in enumerate(standing)
            ),
        ]


class ChallengeForm(FighterForm):
    def __init__(self, screen: ToolHost, who: int | None) -> None:
        self._draft = Challenge(0, free_tests.SUBJECTS[0], len(screen.session.steps))
        super().__init__("A free test", screen, who, self._summary_rows)

    @property
    def test(self) -> Challenge:
        return replace(self._draft, who=self.who)

    def _summary_rows(self, width: int) -> list[Row]:
        chance = free_tests.chance(self.scene, self.test)
        highest = terms.needed(self.scene.rules, chance)
        needs = Span(f"{self.scene.identity[self.who].name} needs {highest} or under: ", "accent bold")
        return [*layout.wrap(row(needs, Span(", ".join(terms.chance_items(chance)), "dim")), width), []]

    def pick_subject(self) -> None:
        def choose(option: Option) -> None:
            self._draft = replace(self._draft, of=option.name)

        chances = {of: free_tests.chance(self.scene, Challenge(self.who, of, 0)).total for of in free_tests.SUBJECTS}
        title = f"What does {self.scene.identity[self.who].name} test?"
        self.open_picker(title, [Option(of, str(chance)) for of, chance in chances.items()], choose)

    def _turn_subject(self, by: int) -> None:
        self._draft = replace(self._draft, of=turned(free_tests.SUBJECTS, self._draft.of, by))

    def _turn_edge(self, by: int) -> None:
        edges: list[Literal[-1, 0, 1]] = [-1, 0, 1]
        self._draft = replace(self._draft, edge=edges[(edges.index(self._draft.edge) + by) % len(edges)])

    def _turn_secret(self, _: int) -> None:
        self._draft = replace(self._draft, secret=not self._draft.secret)

    def _modify(self, name: str, points: int) -> None:
        """Add a modifier to the test. One of 0 points is removed."""
        self._draft = replace(self._draft, modifiers=telling(self._draft.modifiers | {name: points}))

    def items(self) -> list[Item]:
        test = self.test
        return [
            Item("Roll", "Nothing follows from it by rule: that is for you to say.", partial(self.settle, test)),
            self.who_item(),
            Item("Tests", "Enter lists the stats and skills.", self.pick_subject, test.of, self._turn_subject),
            dial("Dice", "Advantage rolls twice and keeps the better.", _EDGES[test.edge], self._turn_edge),
            dial(
                "Secret",
                "No side's log or screen tells of a secret test.",
                "yes" if test.secret else "no",
                self._turn_secret,
            ),
            Item(
                "Add a modifier",
                "",
                lambda: self.app.push_screen(modifier_prompt("A modifier to this test", self._modify)),
            ),
            *(
                Item(f"Take off {name}", "", partial(self._modify, name, 0), f"{points:+}")
                for name, points in test.modifiers.items()
            ),
        ]
