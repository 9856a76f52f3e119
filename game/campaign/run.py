"""A campaign being played: every step is saved, and the job under way is tied to its fight's save.

A job is written into the campaign before its fight begins, and is taken out by the same save that pays for it. So
after a kill the campaign either still has the job, whose fight says how far it got, or has settled it.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from game.ai.roster import DEFAULT_BOT
from game.campaign import deploy, minutes, settle, store
from game.campaign.state import Campaign, Chapter, Errand, Happening, Underway
from game.campaign.store import Store
from game.model.errors import BadInput
from game.model.log import PLAYER, Header
from game.model.naming import numbered_paths
from game.model.ruleset import STANDARD, Ruleset
from game.record import folder, reader
from game.record.writer import Writer
from game.session.fight import Fight

STALE = "Something else has changed this campaign, so nothing more can be done here. Leave it, and open it again."
UNSETTLED = "this is a campaign's job, and it is still under way"


def save_path(name: str) -> Path:
    return folder.own_folder() / Path(name).name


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


def _is_of(header: Header, campaign: Campaign, job: Underway) -> bool:
    return header.seed == deploy.fight_seed(campaign, job.offer.id) and header.setup.title == job.offer.title


def _fight_of(campaign: Campaign, job: Underway) -> Path:
    return _find_fight(job.save, job.offer.title, [deploy.fight_seed(campaign, job.offer.id)])


def replay_of(campaign: Campaign, chapter: Chapter) -> Path:
    seeds = {deploy.fight_seed(campaign, offer) for offer in range(1, campaign.serial + 1)}
    return _find_fight(chapter.save, chapter.title, seeds)


class CampaignRun:
    def __init__(self, campaign: Campaign, keeper: Store | None = None) -> None:
        """With no keeper, neither the campaign nor its fights are saved."""
        self.campaign, self.keeper = campaign, keeper

    @classmethod
    def start(cls, seed: int | None = None, rules: Ruleset = STANDARD) -> "CampaignRun":
        return cls._kept_anew(settle.begin(settle.fresh_seed() if seed is None else seed, rules))

    @classmethod
    def open(cls, path: Path) -> "CampaignRun":
        keeper, campaign = Store.open(path)
        return cls(campaign, keeper)

    @classmethod
    def recover(cls, path: Path) -> "CampaignRun":
        """The last good state of a damaged campaign, carried on in a new file. It is recovered only once."""
        run = cls._kept_anew(store.last_good(path))
        if not run.trouble:
            store.drop_spare(path)
        return run

    @classmethod
    def _kept_anew(cls, campaign: Campaign) -> "CampaignRun":
        run = cls(campaign, Store.new())
        run.save()
        return run

    def save(self) -> None:
        if self.keeper:
            self.keeper.save(self.campaign)

    @property
    def trouble(self) -> str | None:
        """Why the campaign as it stands here is not saved."""
        return self.keeper.trouble if self.keeper else None

    def is_stale(self) -> bool:
        return self.keeper is not None and self.keeper.is_stale()

    def save_again(self) -> str | None:
        """After a failure. Gives the reason if the disk still fails; a stale copy has nothing to save."""
        if self.trouble:
            self.save()
        return None if self.is_stale() else self.trouble

    def do(self, errand: Errand) -> list[Happening]:
        """Do it unless it is refused, and give what came of it."""
        if self.is_stale():
            return [Happening(STALE, "foe")]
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
        if self.keeper and self.keeper.is_stale():
            raise BadInput(f"{self.keeper.path}: {STALE}")
        bot = job.bot or bot
        fight = self._carry_on(job, _fight_of(self.campaign, job), bot) if job.save else self._begin(job, bot)
        if self.keeper:
            fight.on_commit = minutes.Minutes(job, fight, self.save).take
            self.save()  # Even if nothing has changed, this is now the campaign last played.
        return fight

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
        """A save that is damaged, or is not the job as it was played, is left alone. The fight goes on in another."""
        Writer.reopen(path).close()  # One that another copy of the game holds is refused, even if it cannot be read.
        try:
            found = reader.read(path)
        except BadInput as error:
            return self._play_again(job, bot, str(error))
        header = found.header
        if (
            header.handovers
            or header.refereed
            or not (_is_of(header, self.campaign, job) and minutes.agree(job, found))
        ):
            return self._play_again(job, bot, found.damage or f"{path}: this is not the job as it was played")
        if found.damage:
            writer = Writer.create(_free_name(job.offer.title), header)
            for step in found.steps:
                writer.append(step)
            writer.close()
            path = writer.path
        fight = Fight.resume(path)
        if found.damage:
            fight.notice = f"{found.damage}. The job goes on from just before that."
        return fight

    def _play_again(self, job: Underway, bot: str, fault: str) -> Fight:
        fight = self._begin(job, bot)
        if minutes.still_fits(job, fight):
            minutes.play_again(job, fight)
        fight.notice = f"{fault}. The job {'goes on from where it stood' if fight.steps else 'starts again'}."
        return fight

    def settle(self, fight: Fight) -> None:
        fight.on_commit = None
        fight.close()
        if self.campaign.underway:
            settle.settle(self.campaign, fight)
            self.save()


def _free_name(title: str) -> Path:
    names = numbered_paths(folder.new_save(title))
    return next(path for path in names if not os.path.exists(path))  # noqa: PTH110 - Path.exists can raise


def _sound() -> list[CampaignRun]:
    runs = []
    for path in store.saved():
        try:
            runs.append(CampaignRun.open(path))
        except BadInput:
            continue
    return runs


def unfinished(seed: int | None = None) -> list[CampaignRun]:
    """The sound campaigns that have not ended, last played first."""
    return [run for run in _sound() if run.campaign.ending is None and seed in (None, run.campaign.seed)]


def recoverable() -> list[tuple[Path, Campaign]]:
    """The unfinished campaigns whose files are damaged or gone, each as its spare copy has it."""
    sound, found = {run.keeper.path for run in _sound() if run.keeper}, []
    for path in (spare.with_suffix(store.SUFFIX) for spare in store.saved(store.SPARE)):
        with suppress(BadInput):
            if path not in sound and (campaign := store.last_good(path)).ending is None:
                found.append((path, campaign))
    return found


def fighting(header: Header) -> CampaignRun | None:
    """The campaign whose job under way has this fight's site and dice, as any copy or take-over of its save does."""
    return next(
        (run for run in unfinished() if (job := run.campaign.underway) and _is_of(header, run.campaign, job)), None
    )


def owner_of(fight: Path) -> CampaignRun | None:
    """The campaign whose job under way has this save."""
    for run in unfinished():
        job = run.campaign.underway
        if job and job.save and _fight_of(run.campaign, job).resolve() == fight.resolve():
            return run
    return None
