"""What the player's fighters do without being asked: their standing orders, following the leader, and the bot."""

from collections.abc import Callable

from game.model import orders as o
from game.model.scene import Scene, View
from game.rules import check
from game.session import kept_orders
from game.session.fight import Fight
from game.session.standing import Follow, Standing, in_contact, routine


class OrderBook:
    def __init__(self, *, follows: bool) -> None:
        self.standing: dict[int, Standing] = {}
        self.delegated: set[int] = set()
        """The fighters that the player has handed to the bot."""
        self.leader: int | None = None
        """Whom the crew follows: the last fighter that the player moved out of contact."""
        self.crew_follows = self._usually_follows = follows

    @property
    def empty(self) -> bool:
        return not (self.standing or self.delegated)

    def clear(self) -> None:
        self.standing.clear()
        self.delegated.clear()
        self.leader = None

    def note(self, who: int | None, order: o.AnyOrder) -> None:
        """The player has given an order, which may make or unmake a leader."""
        if isinstance(order, o.Go):
            self.leader = who
        elif isinstance(order, o.Watch | o.Spray | o.JackIn | o.Rig | o.Board | o.Drive):
            self.leader = None

    def follow(self, standing: Follow) -> None:
        """Whoever is followed follows no one, or the crew could go round in a ring and never ask for an order."""
        if isinstance(self.standing.get(standing.leader), Follow):
            del self.standing[standing.leader]
        self.standing[standing.who], self.leader = standing, None

    def next(self, view: View, who: int, say: Callable[[str], None]) -> o.AnyOrder | None:
        """The order that a fighter carries out unasked, if there is one. `say` is told why one has been cut short."""
        if in_contact(view):
            self.leader = None
        if standing := self.standing.get(who):
            news, order = standing.news(view), standing.next(view)
            reason = order and (news or check.refusal(view, who, order))
            if order and not reason:
                return order
            del self.standing[who]
            if reason:
                say(f"{view.identity[who].name} {standing.STOPS}: {reason}.")
            elif sequel := None if news else standing.sequel(view):
                self.standing[who] = sequel
                return self.next(view, who, say)
            elif standing.ends_turn(view):
                return o.Wait()
        elif order := routine(view, who):
            return order
        elif self.crew_follows and self.leader is not None and self.leader != who:
            order = Follow(view, who, self.leader).next(view)
            return order if order and check.refusal(view, who, order) is None else None
        return None

    def words(self, scene: Scene, home: str) -> dict[int, str]:
        """What the list of the crew says of each fighter who is in the book."""
        bots = (who for who in self.delegated if who in scene.body and scene.side_of(who) == home)
        return {who: standing.WORD for who, standing in self.standing.items()} | dict.fromkeys(bots, "bot")

    def keep(self, fight: Fight) -> None:
        """For the next sitting."""
        standing = kept_orders.written(fight, self.standing.values())
        follows = None if self.crew_follows == self._usually_follows else self.crew_follows
        kept_orders.keep(fight, kept_orders.Kept(standing, tuple(self.delegated), self.leader, follows))

    def recall(self, fight: Fight) -> None:
        kept, standing = kept_orders.recall(fight)
        self.standing = {order.who: order for order in standing}
        self.delegated, self.leader = set(kept.delegated), kept.leader
        if kept.crew_follows is not None:
            self.crew_follows = kept.crew_follows
