"""Close combat has no action of its own. Its blows are on the aim panel, and its other orders are chores."""

from game.ui.fight.modes.turn_mode import Actions

ACTIONS: Actions = {}
