"""A campaign being played: every step is saved, and the job under way is tied to its fight's save.

A job is written into the campaign before its fight begins, and is taken out by the same save that pays for it. So
after a kill the campaign either still has the job, whose fight says how far it got, or has settled it.
"""

import os
from collections.abc import Collection
from pathlib import Path

from game.ai.bots import DEFAULT_BOT
from game.campaign import deploy, settle, store
from game.campaign.state import Campaign, Chapter, Errand, Note, Underway
from game.campaign.store import Store
from game.fight import Fight
from game.model.errors import BadInput
from game.model.log import PLAYER
from game.model.naming import numbered_paths
from game.record import folder, reader
from game.record.writer import Writer


def save_path(name: str) -> Path:
    return folder.home() / "saves" / Path(name).name


def _find_fight(name: str, title: str, seeds: Collection[int]) -> Path:
    """A job's save. One that has been renamed is known by its title and seed, among those that no campaign names."""
    path = save_path(name)
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file can raise
        return path
    named = {job.save for run in _sound() for job in (*run.campaign.chronicle, run.campaign.underway) if job}
    for found in folder.glances(save for save in folder.own_saves() if save.name not in named):
        if found.header.seed in seeds and found.header.setup.title == title and not found.header.handovers:
            return found.path
    return path


def _fight_of(campaign: Campaign, job: Underway) -> Path:
    return _find_fight(job.save, job.offer.title, [deploy.fight_seed(campaign, job.offer.id)])


def replay_of(campaign: Campaign, chapter: Chapter) -> Path:
    seeds = {deploy.fight_seed(campaign, offer) for offer in range(1, campaign.serial + 1)}
    return _find_fight(chapter.save, chapter.title, seeds)


class Run:
    def __init__(self, campaign: Campaign, keeper: Store | None = None) -> None:
        """With no keeper, neither the campaign nor its fights are saved."""
        self.campaign, self.keeper = campaign, keeper

    @classmethod
    def start(cls, seed: int | None = None) -> "Run":
        return cls._kept_anew(settle.begin(settle.fresh_seed() if seed is None else seed))

    @classmethod
    def open(cls, path: Path) -> "Run":
        keeper, campaign = Store.open(path)
        return cls(campaign, keeper)

    @classmethod
    def recover(cls, path: Path) -> "Run":
        """The last good state of a damaged campaign, carried on in a new file."""
        return cls._kept_anew(store.last_good(path))

    @classmethod
    def _kept_anew(cls, campaign: Campaign) -> "Run":
        run = cls(campaign, Store.new())
        run.save()
        return run

    def save(self) -> None:
        if self.keeper:
            self.keeper.save(self.campaign)

    def do(self, errand: Errand) -> list[Note]:
        """Do it unless it is refused, and give what came of it."""
        told = len(self.campaign.notes)
        if errand.refusal is None:
            errand.run()
            self.save()
        return self.campaign.notes[told:]

    def fight(self, bot: str = DEFAULT_BOT) -> Fight:
        """The fight of the job under way, from its start or from where it stands. It may be over.

        `bot` commands the opposition, if the fight has yet to begin.
        """
        job = self.campaign.underway
        assert job is not None
        return self._carry_on(job, _fight_of(self.campaign, job), bot) if job.save else self._begin(job, bot)

    def _begin(self, job: Underway, bot: str) -> Fight:
        campaign = self.campaign
        setup = deploy.build(campaign, job.offer, job.way, [campaign.member(who) for who in job.squad])
        path = self._claim(job) if self.keeper else None
        commanders = dict.fromkeys(setup.sides, bot) | {setup.sides[0]: PLAYER}
        return Fight.start(setup, deploy.fight_seed(campaign, job.offer.id), commanders, path)

    def _claim(self, job: Underway) -> Path:
        """A free name for the job's fight, written into the campaign before the file is made."""
        path = _free_name(job.offer.title)
        job.save = path.name
        self.save()
        return path

    def _carry_on(self, job: Underway, path: Path, bot: str) -> Fight:
        """A damaged save is left as it is, and the fight goes on in another from its last sound step."""
        try:
            found = reader.read(path)
        except BadInput as error:
            fight = self._begin(job, bot)
            fight.notice = f"{error}. The job starts again."
            return fight
        if found.damage:
            writer = Writer.create(_free_name(job.offer.title), found.header)
            for step in found.steps:
                writer.append(step)
            writer.close()
            path = writer.path
        fight, job.save = Fight.resume(path), path.name
        if found.damage:
            fight.notice = f"{found.damage}. The job goes on from just before that."
        self.save()  # Even if nothing has changed, this is now the campaign last played.
        return fight

    def settle(self, fight: Fight) -> None:
        fight.close()
        if self.campaign.underway:
            settle.settle(self.campaign, fight)
            self.save()


def _free_name(title: str) -> Path:
    names = numbered_paths(folder.new_save(title))
    return next(path for path in names if not os.path.exists(path))  # noqa: PTH110 - Path.exists can raise


def _sound() -> list[Run]:
    runs = []
    for path in store.saved():
        try:
            runs.append(Run.open(path))
        except BadInput:
            continue
    return runs


def unfinished(seed: int | None = None) -> list[Run]:
    """The sound campaigns that have not ended, last played first."""
    return [run for run in _sound() if run.campaign.ending is None and seed in (None, run.campaign.seed)]


def owner_of(fight: Path) -> Run | None:
    """The campaign whose job under way has this save."""
    for run in unfinished():
        job = run.campaign.underway
        if job and job.save and _fight_of(run.campaign, job).resolve() == fight.resolve():
            return run
    return None
