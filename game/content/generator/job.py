"""A fight being put together: the site that was drawn, and who and what has been put on it."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from game.content.generator.brief import DIFFICULTIES, ENTRIES, FACTIONS, MISSIONS, SITES, Brief, Toml, data
from game.content.generator.muster import Muster
from game.content.generator.passages import floor, steps_from
from game.content.generator.plot import Room
from game.content.generator.rolls import Rolls
from game.content.generator.sites import draw
from game.content.generator.squads import CREW, added, stock_squad
from game.model.geometry import Area, Cell, distance
from game.model.terrain import Ground
from game.rules.space.paths import outwards

SHARE: dict[str, int] = dict(zip(DIFFICULTIES, (70, 100, 135), strict=True))
"""The opposition at each difficulty, in percent."""
ROLES: dict[str, int] = dict(zip(DIFFICULTIES, (1, 2, 3), strict=True))
"""The most of them who have a role, besides their leader."""
MOST_FOES = 40
ONE_IN_RESERVE = 5
RESPONSE = 10
"""The seconds from the alarm to the reserve's coming."""
BREATHING_SPACE = 20
"""The fewest steps between the crew and a guard at the start."""


def _living(surnames: list[str], dead: Sequence[str]) -> list[str]:
    """As many names as there are surnames. Where the dead have had those, others bear them with an initial."""
    kin = (
        f"{ascii_uppercase[(turn + 7 * index) % len(ascii_uppercase)]}. {surname}"
        for turn in range(len(ascii_uppercase))
        for index, surname in enumerate(surnames)
    )
    return [name for name in (*surnames, *kin) if name not in dead][: len(surnames)] or surnames


class Job:
    def __init__(self, brief: Brief) -> None:
        self.brief, self.rolls = brief, Rolls(brief.seed, "forces")
        self.site, self.mission = brief.choice("site", SITES), brief.choice("mission", MISSIONS)
        self.difficulty = brief.choice("difficulty", DIFFICULTIES)
        self.faction: Toml = data("factions")["faction"][brief.choice("faction", FACTIONS)]
        self.owner = (brief.owner or self.rolls.pick(self.faction["names"]))[:40]
        self.side = "rivals" if self.owner.casefold() == CREW else self.owner
        self.setting: Toml = data("sites")["site"][self.site]
        self.dark = self.rolls.chance(self.setting["dark"]) and self.mission != "chase"
        entry = brief.entry and brief.choice("entry", ENTRIES)
        self.plot = draw(brief.seed, self.site, self.mission, brief.host or self.owner, entry)
        self.muster = Muster(Ground(tuple(self.plot.rows())))
        self.start, self.prize = self.plot.gates[0], self.plot.prize
        self.steps = steps_from(self.plot, floor(self.plot, self.start))
        """How far each cell is from the crew's way in."""
        self.squad = brief.squad or stock_squad(self.rolls, self.mission, dark=self.dark)
        self.files = ""
        """The name of the data in the net's core, if there is any to steal."""
        self._surnames = _living(self.rolls.shuffled(data("factions")["surnames"]), brief.dead)

    def middle(self, area: Area) -> Cell:
        """The open cell nearest to the middle of an area."""
        return min(floor(self.plot, area), key=lambda cell: distance(cell, area.centre), default=area.centre)

    def corner(self, area: Area) -> Cell:
        """The open cell furthest from it."""
        return max(floor(self.plot, area), key=lambda cell: distance(cell, area.centre), default=area.centre)

    def far_rooms(self) -> list[Room]:
        """The rooms where a guard can be posted, in any order."""
        rooms = (room for room in self.plot.rooms if self.steps.get(self.middle(room.area), 0) >= BREATHING_SPACE)
        return self.rolls.shuffled(rooms) or [self.prize]

    def land(self, area: Area) -> None:
        """Stand the crew in an area, with its vehicles by the way in."""
        for vehicle in self.brief.vehicles:
            self.park_ours(vehicle)
        for unit in self.squad:
            self.muster.stand(unit, CREW, self.middle(area))

    def park_ours(self, vehicle: Mapping[str, Any]) -> Toml | None:
        nearby = outwards(self.muster.ground, self.middle(self.start))
        return self.muster.park({**vehicle, "side": CREW}, nearby, "east", "west", "south", "north")

    def _scaled(self, points: int) -> int:
        strength = 100 if self.brief.strength is None else self.brief.strength
        return points * SHARE[self.difficulty] * strength // 10_000

    def recruit(self, points: int, *, afoot: bool = True) -> list[Toml]:
        """As many of the faction's people as the points buy: the leader, those with roles if on foot, then the rest."""
        left, costs = self._scaled(points), data("factions")["cost"]
        troops = self.faction["troops"] + self.setting.get("locals", [])
        kinds = [self.faction["leader"] if 2 * costs[self.faction["leader"]] <= left else min(troops, key=costs.get)]
        left -= costs[kinds[0]]
        for kind in self.rolls.shuffled(self.faction["roles"])[: ROLES[self.difficulty] * afoot]:
            if 3 * costs[kind] <= 2 * left:
                kinds.append(kind)
                left -= costs[kind]
        while len(kinds) < MOST_FOES and (within_means := [kind for kind in troops if costs[kind] <= 2 * left]):
            kinds.append(self.rolls.pick(within_means))
            left -= costs[kinds[-1]]
        people: list[Toml] = [{"name": self._surname(), "type": kind} for kind in kinds]
        if len(kinds) > 1 and kinds[0] == self.faction["leader"]:
            people[0]["traits"] = added(kinds[0], "traits", "leader")
        return people

    def _surname(self) -> str:
        self._surnames.append(self._surnames.pop(0))
        return str(self._surnames[-1])

    def garrison(self, points: int) -> Toml:
        """Post the faction's people, and give their leader, who is at the prize with one guard.

        The rest are about the site, every other one on a round, but for a few who come only at the alarm.
        """
        if self.faction.get("turret") and self._scaled(points) >= 4 * data("factions")["cost"]["turret"]:
            self.muster.stand({"name": "Turret", "type": "turret"}, self.side, self.corner(self.prize.area))
            points -= data("factions")["cost"]["turret"]
        rooms, people, posted = self.far_rooms(), self.recruit(points), []
        for _ in range(len(people) // ONE_IN_RESERVE):
            backup = people.pop() | {"on_alarm": True, "arrives": RESPONSE}
            self.muster.stand(backup, self.side, self.middle(self.plot.gates[1]))
        for index, unit in enumerate(people):
            room = self.prize if index < 2 else rooms[index % len(rooms)]
            guard = self.muster.stand(unit, self.side, self.middle(room.area))
            guard["traits"] = (
                [*unit["traits"], "unaware"] if "traits" in unit else added(unit["type"], "traits", "unaware")
            )
            if index and not index % 2:
                guard["patrol"] = [guard["at"], list(self.muster.room_near(self.middle(self.rolls.pick(rooms).area)))]
            posted.append(guard)
        return posted[0]
