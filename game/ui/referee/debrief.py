"""After a refereed fight."""

from functools import partial

from game.ui.fight.debrief import Debrief
from game.ui.toolkit.keys import Action


class RefereeDebrief(Debrief):
    def ways_on(self) -> list[Action]:
        again = partial(self.game.referee, self.fight.header.setup)
        return [action._replace(run=again) if action.name == "rematch" else action for action in super().ways_on()]
