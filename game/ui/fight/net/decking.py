"""A decker's turn in the net."""

from collections.abc import Sequence

from game.analysis import net_moves
from game.analysis.default_action import default_action
from game.explain import terms
from game.explain.chores import odds_of
from game.explain.text import Row, Span, row, sentence
from game.model.base import replace
from game.model.geometry import Cell
from game.model.orders import Hack, Hop, JackOut, Run, Use, Wait
from game.rules.core import pushing
from game.rules.net import decking, tracing
from game.ui.fight import cards, net_rows
from game.ui.fight.body_panel import body_rows
from game.ui.fight.modes.base import Mode, ModeHost
from game.ui.fight.modes.look import LookMode
from game.ui.map import camera, netmap
from game.ui.map.marks import Mark, Marks
from game.ui.toolkit import layout
from game.ui.toolkit.keys import Action
from game.ui.toolkit.page import About
from game.ui.toolkit.scrolling import ScrollList

NOTE_ROWS = 6
ROOMY = 26
"""The height from which the panel lists more of the dangers to the body."""


class NetMode(Mode):
    hides_card = True
    node: int

    def __init__(self, screen: ModeHost) -> None:
        super().__init__(screen)
        node = decking.node_of(self.view, self.who)
        assert node is not None
        self._own_node = node
        self._watched = bool(tracing.limit(self.view.rules)) and self.view.side_of(node) != self.view.side
        self.push = self._improvising = False
        self._moves = net_moves.moves(self.view, self.who, push=False, improvising=False)
        self._list = ScrollList(lambda: len(self._moves))
        default = self._default = default_action(self.view, self.who)
        wanted = (screen.last_chosen.get(self.who), default and default.order)
        able = [None if move.refusal else move.order for move in self._moves]
        self._select(next((able.index(order) for order in wanted if order and order in able), 0))

    def _give(self, move: net_moves.Move) -> None:
        """A try that the player picked out is offered again, unpushed, since most jobs take several seconds."""
        if move.chance and not move.refusal and isinstance(move.order, Hack | Run | Use):
            order = replace(move.order, push=False)
            self.screen.last_chosen[self.who] = None if self._default and order == self._default.order else order
        self.screen.give(move.order)

    def _label(self, move: net_moves.Move) -> str:
        return net_rows.label(self.view, self.who, move.order)

    def _select(self, index: int) -> None:
        self._list.index = index % len(self._moves)
        subject = self._moves[self._list.index].subject
        self.node = subject if subject in self.view.node and subject is not None else self._own_node

    def toggle_push(self) -> None:
        chosen, self.push = self._moves[self._list.index].unpushed, not self.push
        self._moves = net_moves.moves(self.view, self.who, push=self.push, improvising=self._improvising)
        self._select(next((index for index, move in enumerate(self._moves) if move.unpushed == chosen), 0))

    def _toggle_improvising(self) -> None:
        if moves := net_moves.moves(self.view, self.who, push=self.push, improvising=not self._improvising):
            self._moves, self._improvising = moves, not self._improvising
            self._select(0)

    def _cycle_node(self, by: int) -> None:
        nodes = [node for rank in netmap.ranks(self.view) for node in rank]
        self._show_node(nodes[(nodes.index(self.node) + by) % len(nodes)])

    def _show_node(self, node: int) -> None:
        """Choose a node, and with it the hop there if there is one."""
        self._list.index = next(
            (index for index, move in enumerate(self._moves) if move.order == Hop(node)), self._list.index
        )
        self.node = node

    def about(self) -> About:
        text = (
            "Up and down pick a move, which is listed with its odds, its cost in Intellect (Int), and what it adds to "
            "the trace (Tr). Left and right pick a node. Each move takes the "
            "decker's second, and the body lies helpless all the while. The panel shows its wounds, any aim or grenade "
            "declared against it, and who could hurt it, with the odds."
        )
        return About("In the net", text, "decking", self.actions())

    def actions(self) -> list[Action]:
        move, screen, view = self._moves[self._list.index], self.screen, self.view
        green = pushing.check_level(view, self.who)
        untrained = None if decking.best_improvised(view, self.who) else f"that takes Software {view.rules.net.trained}"
        bonus = view.rules.pushing.steps * view.rules.tests.step
        price = view.rules.net.push_cost - decking.edge(view, self.who)
        return [
            self.offer("confirm", self._label(move), move.order, "do it", lambda: self._give(move)),
            self.offer("fire", "", move.order, run=lambda: self._give(move)),
            Action(
                "push",
                f"Push: +{bonus} and +{view.rules.net.push_damage} damage, for {price} Intellect",
                self.toggle_push,
                green,
                "ease off" if self.push else "push",
            ),
            Action(
                "improvise",
                "Improvise a program",
                self._toggle_improvising,
                untrained,
                "back" if self._improvising else "improvise",
            ),
            self.offer("jack", "Jack out", JackOut(), "jack out"),
            Action("next", "Next node", lambda: self._cycle_node(1), brief="node"),
            Action("previous", "Previous node", lambda: self._cycle_node(-1)),
            Action("mode", "", lambda: self._select(self._list.index + 1)),
            self.offer("end turn", "End the turn", Wait(), "end"),
            Action("look", "Look", lambda: screen.enter(LookMode(screen))),
        ]

    def step(self, direction: Cell) -> None:
        if direction[1]:
            self._select(self._list.index + direction[1])
        else:
            self._cycle_node(direction[0])

    def choose(self, name: str) -> bool:
        kind, _, number = name.partition(":")
        move = self._moves[self._list.index]
        if (kind == "option" and int(number) == self._list.index) or (
            kind == "node" and move.order == Hop(int(number)) and self.node == int(number)
        ):
            self._give(move)
        elif kind == "option":
            self._select(int(number))
        elif kind == "node":
            self._show_node(int(number))
        return kind in ("option", "node")

    def _subject_cells(self) -> list[Cell]:
        view, subject = self.view, self._moves[self._list.index].subject
        if subject is not None and subject in view.place:
            return [view.at(subject)]
        chosen = subject is not None and subject in view.device and view.device[subject].node == self.node
        return netmap.device_cells(view, subject) if chosen and subject is not None else []

    def focus(self) -> Sequence[Cell]:
        """What the move works on, and then the body and its dangers, before the node's other devices."""
        devices = list(netmap.device_marks(self.view, self.node))[:3]
        dangers = camera.dangers(self.exposure)
        rest = [self.here, *dangers, *devices] if dangers else [*devices, self.here]
        return [*self._subject_cells()[:1], *rest]

    def overlay(self) -> tuple[Marks, Marks]:
        subject = self._moves[self._list.index].subject
        marks = netmap.device_marks(self.view, self.node, subject)
        if subject is not None and subject in self.view.place:
            marks[self.view.at(subject)] = Mark("◎◂", "ground", "accent", 100, "bold")
        return {}, marks

    def _row(self, index: int, width: int) -> Row:
        move, chosen = self._moves[index], index == self._list.index
        tone = "dim" if move.refusal else "bold" * chosen
        figures = row(
            Span(
                f"{odds_of(self.view.rules, move.chance) if move.chance else '':>4}",
                "dim" if move.refusal else "accent bold",
            ),
            Span(f"{-move.cost or '':>3}", "violet"),
            *([net_rows.trace_figure(self.view, self.who, move.trace)] if self._watched else []),
        )
        line = layout.spread(row(Span("▸" if chosen else " ", "accent"), Span(self._label(move), tone)), figures, width)
        return layout.clickable(layout.highlighted(line, width) if chosen else line, f"option:{index}")

    def scroll_by(self, rows: int) -> None:
        self._list.move(rows)
        self._select(self._list.index)

    def panel(self, width: int) -> list[Row]:
        view, move = self.view, self._moves[self._list.index]
        rows = [
            cards.title(view, self.who, view.side, width),
            *cards.mind(view, self.who, width),
            *([net_rows.trace_gauge(view, self.who, move.trace, width)] if self._watched else []),
            *body_rows(self.exposure, self.known_tells(), width, 3 if self.screen.side.size.height < ROOMY else 6),
        ]
        title = "Improvise" if self._improvising else view.identity[self._own_node].name
        rows.append(
            layout.heading(
                Span(title, "dim bold"),
                width,
                row(Span("pushed " * self.push, "bad bold"), Span("odds Int" + " Tr" * self._watched, "dim")),
            )
        )
        room = max(3, min(12, self.screen.side.size.height - len(rows) - NOTE_ROWS - 1))
        rows += self._list.rows(self._row, width, room)
        rows.append(net_rows.trace_outlook(view, self.who, move.trace, width) if self._watched else [])
        if move.refusal:
            rows += layout.prose(f"{sentence(move.refusal)}.", width, "bad")
        if move.chance:
            rows += layout.listed(terms.chance_items(move.chance), width)
        return rows + layout.prose(net_rows.note(view, self.who, move.order), width, "dim")
