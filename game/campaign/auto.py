"""Bots play a whole campaign, on the same defaults that the player is offered."""

from game.campaign import advice, basement, contacts, days, deploy, episodes, lieutenants, offers, people, settle, turf
from game.campaign.dice import CampaignDice
from game.campaign.run import CampaignRun
from game.campaign.state import Campaign, Offer
from game.model import orders
from game.model.ruleset import STANDARD, Ruleset
from game.rules.check import refusal
from game.session.fight import Fight

BLOW, EXTRA, OPERATION, PRISONER = 15, 8, 10, 60
"""The extra opposition that bots accept to hit the nemesis, gain a bonus, foil an operation or free a prisoner."""
LEAD_EVERY = 6
"""Before one job in this many, the call is for a lead on a lieutenant."""
LONGEST_WAIT = 30
HARDWARE_EVERY = 3
"""One seed in this many also buys vehicles, drones and rotary guns, so that those are played too."""


def choose_offer(campaign: Campaign) -> Offer:
    def appeal(offer: Offer) -> int:
        extras = EXTRA * bool(offer.loot or offer.windfall or offer.advance)
        extras += OPERATION * bool(offer.scheme or offer.lieutenant) + PRISONER * bool(offer.captives)
        return BLOW * (offer.target == campaign.city.nemesis) + extras - deploy.opposition(campaign, offer)

    return offers.forced(campaign) or max(campaign.offers, key=appeal)


def _rest(run: CampaignRun) -> None:
    """Rest until no one in the squad has more than a scratch, unless a rescue or a forced job cannot wait."""
    campaign = run.campaign
    for _ in range(LONGEST_WAIT):
        ready = sum(people.hurt(member) <= 2 for member in deploy.squad_of(campaign))
        wait = days.waiting(campaign)
        urgent = ready >= 2 and any(offer.captives and offer.expires <= campaign.day for offer in campaign.offers)
        if ready >= min(deploy.SQUAD, len(campaign.crew)) or urgent or wait.refusal:
            return
        run.do(wait)


def _answer(run: CampaignRun) -> None:
    """An episode has no best answer, so any that can be given is as good as another."""
    campaign = run.campaign
    if found := episodes.pending(campaign):
        errands = (episodes.answering(campaign, found[0], answer) for answer in found[1].answers)
        run.do(CampaignDice(campaign.seed, "whim", campaign.jobs).pick([one for one in errands if not one.refusal]))


def _do_all(run: CampaignRun, plan: advice.Errands) -> None:
    for errand in plan:
        run.do(errand())
    for errand in advice.perks_due(run.campaign):
        run.do(errand())


def prepare(run: CampaignRun) -> None:
    """All that lies between one job and the start of the next."""
    campaign = run.campaign
    _answer(run)
    _rest(run)
    if campaign.jobs % LEAD_EVERY == LEAD_EVERY - 1 and (idle := lieutenants.idle(campaign)):
        run.do(contacts.asking_for_lead(campaign, max(idle, key=lambda one: one.escapes)))
    offer = choose_offer(campaign)
    if len(campaign.favours) > basement.MOST_FAVOURS or offer.captives:
        run.do(turf.calling_in(campaign, offer))
    _do_all(run, advice.mustering(campaign, offer))
    _do_all(run, advice.shopping(campaign, offer, hardware=campaign.seed % HARDWARE_EVERY == 0))
    run.do(deploy.setting_out(campaign, offer, deploy.usual_way(campaign, offer)))


def play_out(fight: Fight, *, stubborn: bool = False) -> None:
    """The default bot commands the crew. Unless it is stubborn, the last one standing withdraws when it can."""
    side = fight.header.player_side
    fight.run()
    size = len(fight.world.truth.squads[side])
    while not fight.over:
        assert fight.actor is not None
        beaten = not stubborn and len(fight.view.squads[side]) == 1 < size
        if beaten and refusal(fight.view, fight.actor, orders.Withdraw()) is None:
            fight.play(orders.Decision(orders.Withdraw()))
        else:
            fight.play(fight.advice())
        fight.run()


def play_job(run: CampaignRun) -> None:
    prepare(run)
    job, fight = run.campaign.underway, run.fight()
    play_out(fight, stubborn=job is not None and job.offer.kind == "last")
    run.settle(fight)


def play(seed: int, rules: Ruleset = STANDARD) -> Campaign:
    run = CampaignRun(settle.begin(seed, rules))
    while run.campaign.ending is None:
        play_job(run)
    return run.campaign
