"""A campaign's own record of the fight under way. It outlasts whatever becomes of the fight's save."""

from collections.abc import Callable, Iterable
from zlib import crc32

from game.campaign.state import Underway
from game.model.log import Step
from game.record.encoding import encode
from game.record.library import fingerprint
from game.record.reader import Save
from game.session.fight import Fight


def _check(before: int, steps: Iterable[Step]) -> int:
    for step in steps:
        before = crc32(encode(step), before)
    return before


def agree(job: Underway, save: Save) -> bool:
    """Whether a save has all that is known to have happened on the job."""
    return not job.decisions or job.check == _check(fingerprint(save.header), save.steps[: len(job.decisions)])


def still_fits(job: Underway, fight: Fight) -> bool:
    """Whether a new fight is the one that the job began as. A newer game may lay its site out otherwise."""
    return job.origin == fingerprint(fight.header)


def play_again(job: Underway, fight: Fight) -> None:
    """Bring a new fight to where the job stood. Only a change in the rules can stop it short."""
    for decision in job.decisions:
        if fight.over or (decision is None) != (fight.actor is None):
            return
        fight.play(decision)


class Minutes:
    """Follows a fight, and saves after each of the player's orders. What bots do next follows from those."""

    def __init__(self, job: Underway, fight: Fight, save: Callable[[], None]) -> None:
        self._job, self._save = job, save
        job.bot = fight.header.commanders[fight.header.setup.sides[-1]]
        job.decisions, job.origin = [], fingerprint(fight.header)
        job.check = job.origin
        self._catch_up(fight)

    def _catch_up(self, fight: Fight) -> None:
        job = self._job
        steps = fight.steps[len(job.decisions) :]
        job.decisions += [step.decision for step in steps]
        job.check = _check(job.check, steps)
        job.save = fight.writer.path.name if fight.writer else ""
        self._players_turn = fight.awaits_player

    def take(self, fight: Fight, fresh: int) -> None:
        due = self._players_turn or not fresh
        self._catch_up(fight)
        if due:
            self._save()
