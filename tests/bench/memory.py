"""The memory in use after much play in one process, against the most that its largest fight takes alone. Linux only.

python -m tests.bench.memory [campaign] [scenarios]
"""

import asyncio
import os
import resource
import sys
import tempfile
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path

from game.campaign import auto, settle
from game.campaign.run import CampaignRun
from game.cli import loading
from game.content.scenario import load, shipped
from game.session.fight import Fight

TARGET = 1.25
SEED = 1


def megabytes():
    """Resident now, and at the peak."""
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    return resident / 1e6, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6


def alone(work, *arguments):
    with get_context("spawn").Pool(1) as pool:
        return pool.apply(work, arguments)


def played(names):
    for name in names:
        Fight.start(load(name), SEED, {}).run()
    return megabytes()


async def _sitting(campaign, most):
    with loading.for_good():
        from game.ui.app import Hairtrigger
    from game.ui.campaign import entrance

    run, jobs = CampaignRun(campaign), []
    app = Hairtrigger(lambda: entrance.page_for(run), pace=0)

    async def open_page(page):
        app.go_to(page)
        while page not in app.screen_stack or not page.is_mounted:
            await pilot.pause(0.01)
        await pilot.pause()

    async with app.run_test(size=(120, 40)) as pilot:
        while campaign.ending is None and len(jobs) < most:
            jobs.append(deepcopy(campaign))
            auto.prepare(run)
            page = entrance.page_for(run)
            await open_page(page)
            page.delegate(range(len(page.fight.header.setup.recruits)))
            while campaign.underway:
                assert app.fault is None, app.fault
                await pilot.pause(0.05)
            del page
            await open_page(entrance.page_for(run))
        return megabytes(), jobs


def sitting(campaign, most=1000):
    """The bot plays on the game's own screens. Gives the memory, and the campaign as it stood before each job."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["HAIRTRIGGER_HOME"] = home
        return asyncio.run(_sitting(campaign, most))


def report(largest, most, everything, end, peak):
    print(f"{largest} alone: {most:.0f} MB at the peak")
    print(f"{everything} in one process: {end:.0f} MB at the end, {peak:.0f} MB at the peak")
    print(f"  ratios {end / most:.2f} and {peak / most:.2f} (at most {TARGET})")


def campaign():
    whole, jobs = alone(sitting, settle.begin(SEED))
    most, largest = max((alone(sitting, before, 1)[0][1], number) for number, before in enumerate(jobs, 1))
    report(f"Job {largest}", most, f"All {len(jobs)} jobs", *whole)


def scenarios():
    names = list(shipped())
    most, largest = max((alone(played, [name])[1], name) for name in names)
    report(largest, most, f"All {len(names)} scenarios", *alone(played, names))


if __name__ == "__main__":
    for measure in (campaign, scenarios):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            measure()
