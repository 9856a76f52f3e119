"""A fight being put together: the site that was drawn, and who and what has been put on it."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import Any

from game.content.catalogue import fighter
from game.content.generator.brief import DIFFICULTIES, FACTIONS, HEADS, MISSIONS, RIVALS, SITES, Brief, Toml
from game.content.generator.muster import Muster
from game.content.generator.passages import floor, steps_from
from game.content.generator.plot import DOORS, OPEN, Room, inset
from game.content.generator.rolls import Rolls
from game.content.generator.sites import draw
from game.content.generator.squads import CREW, added, stock_squad
from game.content.shipped import shelf
from game.model.assets import asset
from game.model.components import Sheet
from game.model.geometry import COMPASS, Area, Cell, bearing, distance
from game.model.terrain import Ground
from game.model.words import Skill
from game.rules.space.paths import outwards

SHARE: dict[str, int] = dict(zip(DIFFICULTIES, (70, 100, 135), strict=True))
"""The opposition at each difficulty, in percent."""
ROLES: dict[str, int] = dict(zip(DIFFICULTIES, (1, 2, 3), strict=True))
"""The most of them who have a role, besides their leader."""
USUAL_STRENGTH = 136
"""The percent of a mission's points that tests four professionals, such as a stock crew."""
MOST_FOES = 40
CARLOAD = 6
ON_CALL = 130
"""The percent of its usual guards that a site has when half of them are only on call."""
GAZE = 2
"""The facings in a row for which a sentry looks one way."""
ROUND = 4
"""The most rooms in a guard's round."""
OUTER_GUARD = 4
"""Which of the guards, counting from 0, walks outside."""
BREATHING_SPACE = 20
"""The fewest steps between the crew and a guard at the start."""
FIGHTING: tuple[Skill, ...] = ("pistol", "rifle", "heavy", "melee")
MOST_SHIFT, LEAST_SKILL = 30, 15
"""How far a rival crew's fighting skills move to make up for its numbers, and how low they go."""


def _living(surnames: list[str], dead: Sequence[str]) -> list[str]:
    """As many names as there are surnames. Where the dead have had those, others bear them with an initial."""
    kin = (
        f"{ascii_uppercase[(turn + 7 * index) % len(ascii_uppercase)]}. {surname}"
        for turn in range(len(ascii_uppercase))
        for index, surname in enumerate(surnames)
    )
    return [name for name in (*surnames, *kin) if name not in dead][: len(surnames)] or surnames


def _match_skill(people: list[Toml], means: int) -> None:
    """Make a few into veterans, or a crowd into novices. `means` is the points to spend, in percent of their cost."""
    shift = max(-MOST_SHIFT, min(MOST_SHIFT, (means - 100) * 2 // 3))
    for unit in people:
        skills = next(part for part in fighter(unit) if isinstance(part, Sheet)).skills
        own: Any = shelf("fighter")[unit["type"]].get("skills", {})
        unit["skills"] = {**own, **{skill: max(LEAST_SKILL, skills[skill] + shift) for skill in FIGHTING}}


class Job:
    def __init__(self, brief: Brief) -> None:
        self.brief, self.rolls = brief, Rolls(brief.seed, "forces")
        self.site, self.mission = brief.choice("site", SITES), brief.choice("mission", MISSIONS)
        self.difficulty = brief.choice("difficulty", DIFFICULTIES)
        self.faction: Toml = asset("factions.toml")["faction"][brief.choice("faction", FACTIONS)]
        self.owner = (brief.owner or self.rolls.pick(self.faction["names"]))[:40]
        self.side = "rivals" if self.owner.casefold() == CREW else self.owner
        self.setting: Toml = asset("sites.toml")["site"][self.site]
        self.twist = brief.chosen_twist
        self.dark = (self.rolls.chance(self.setting["dark"]) and self.mission != "chase") or self.twist == "blackout"
        self.heads = 0
        """How many the faction has, if it is a rival crew."""
        if brief.choice("faction", FACTIONS) == RIVALS:
            self.heads = min(brief.heads or Rolls(brief.seed, "heads").pick(HEADS), MOST_FOES)
        self.sides: list[Toml] = []
        self.plot = draw(brief, brief.host or self.owner)
        self.muster = Muster(Ground(tuple(self.plot.rows())))
        self.start, self.prize = self.plot.gates[0], self.plot.prize
        self.getaway = brief.has_getaway
        self.exit = self.plot.far_exit if self.getaway else self.start
        self.guards: list[Toml] = []
        """Those at their posts, the leader first."""
        self.reserve: list[Toml] = []
        """Those of the guards who come only after the alarm."""
        self.steps = steps_from(self.plot, floor(self.plot, self.start))
        """How far each cell is from the crew's way in."""
        self.squad = brief.squad or stock_squad(self.rolls, self.mission, dark=self.dark)
        self.files = ""
        """The name of the data in the net's core, if there is any to steal."""
        self._surnames = _living(self.rolls.shuffled(asset("factions.toml")["surnames"]), brief.dead)

    def middle(self, area: Area) -> Cell:
        """The open cell nearest to the middle of an area."""
        return min(floor(self.plot, area), key=lambda cell: distance(cell, area.centre), default=area.centre)

    def corner(self, area: Area) -> Cell:
        """The open cell furthest from the middle of an area."""
        return max(floor(self.plot, area), key=lambda cell: distance(cell, area.centre), default=area.centre)

    def nook(self, room: Room) -> Cell:
        """A free cell of bare floor, as far as may be from the room's doors. No one is put there afterwards."""
        free = [cell for cell in floor(self.plot, room.area) if cell not in self.muster.taken and cell in self.steps]
        bare = [cell for cell in free if self.plot[cell] in OPEN] or [self.muster.room_near(self.middle(room.area))]
        doors = self._doors(room)
        cell = max(bare, key=lambda cell: min(distance(cell, door) for door in doors))
        self.muster.taken.add(cell)
        return cell

    def _doors(self, room: Room) -> list[Cell]:
        """A room's doors or, if it has none, its cell that is nearest to the way in."""
        doors = [cell for cell in inset(room.area, -1).cells() if self.plot[cell] in DOORS]
        return doors or [min(room.area.cells(), key=lambda cell: self.steps.get(cell, len(self.plot.cells)))]

    def neutral_side(self, name: str) -> str:
        side = f"other {name}" if self.side.casefold() == name else name
        self.sides.append({"name": side, "neutral": True})
        return side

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
        """Park one of the crew's vehicles, if possible facing along the road. For a getaway, it is at the kerb."""
        nearby = outwards(self.muster.ground, self.middle(self.plot.parking if self.getaway else self.start))
        along = ("east", "west") if self.start.left < self.plot.whole.centre[0] else ("west", "east")
        return self.muster.park({**vehicle, "side": CREW}, nearby, *along, "south", "north")

    def _scaled(self, points: int) -> int:
        strength = USUAL_STRENGTH if self.brief.strength is None else self.brief.strength
        return points * SHARE[self.difficulty] * strength // 10_000

    def recruit(self, points: int, *, afoot: bool = True) -> list[Toml]:
        """As many of the faction's people as the points buy: the leader, those with roles if on foot, then the rest.

        A rival crew comes with all of its people and no more, and the points decide how good they are.
        """
        left, costs = self._scaled(points), asset("factions.toml")["cost"]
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
        if self.heads:
            kinds = [*kinds, *[min(troops, key=costs.get)] * self.heads][: self.heads]
        people: list[Toml] = [{"name": self.surname(), "type": kind} for kind in kinds]
        if self.heads:
            _match_skill(people, 100 * self._scaled(points) // sum(costs[kind] for kind in kinds))
        if len(kinds) > 1 and kinds[0] == self.faction["leader"]:
            people[0]["traits"] = added(kinds[0], "traits", "leader")
        return people

    def hire(self, points: int) -> list[Toml]:
        """A carload of the faction's troops. The more the points, the better they are."""
        left, costs, people = self._scaled(points), asset("factions.toml")["cost"], list[Toml]()
        ranks = sorted({*self.faction["troops"], self.faction["leader"]}, key=lambda kind: (costs[kind], kind))
        while len(people) < CARLOAD and 2 * left >= costs[ranks[0]]:
            kind = max((kind for kind in ranks if 3 * costs[kind] <= points), key=costs.get, default=ranks[0])
            people.append({"name": self.surname(), "type": kind})
            left -= costs[kind]
        return people

    def surname(self) -> str:
        self._surnames.append(self._surnames.pop(0))
        return str(self._surnames[-1])

    def garrison(self, points: int) -> None:
        """Post the faction's people. Their leader is at the prize with one guard.

        The rest are about the site, every other one on a round, but for any who are kept in `reserve`.
        """
        if self.faction.get("turret") and self._scaled(points) >= 4 * asset("factions.toml")["cost"]["turret"]:
            turret = {"name": "Turret", "type": "turret", "traits": added("turret", "traits", "unaware")}
            self.muster.stand(turret, self.side, self.corner(self.prize.area))
            points -= asset("factions.toml")["cost"]["turret"]
        points = points * (ON_CALL if self.twist == "skeleton shift" else 100) // 100
        rooms, people = self.far_rooms(), self.recruit(points)
        rooms.sort(key=lambda room: (room == self.prize, room.purpose != "security"))
        absent = len(people) // 2 if self.twist == "skeleton shift" else len(people) // 3 * bool(self.heads)
        self.reserve = [people.pop() for _ in range(absent)]
        for index, unit in enumerate(people):
            room = self.prize if index < 2 else rooms[(index - 2) % len(rooms)]
            guard = self.muster.stand(unit, self.side, self.middle(room.area))
            guard["traits"] = (
                [*unit["traits"], "unaware"] if "traits" in unit else added(unit["type"], "traits", "unaware")
            )
            if index and not index % 2:
                stops = self._outer_round() if index == OUTER_GUARD else self._round(room, rooms)
                guard["patrol"] = [guard["at"], *(list(self.muster.room_near(stop)) for stop in stops)]
            else:
                guard["facing"] = self._facings((guard["at"][0], guard["at"][1]), room)
            self.guards.append(guard)

    def _facings(self, post: Cell, room: Room) -> list[str]:
        """A sentry watches a door, and then turns its back on it for as long."""
        door = bearing(post, self.rolls.pick(self._doors(room)))
        turns = [COMPASS[(door + half) % len(COMPASS)] for half in (0, len(COMPASS) // 2) for _ in range(GAZE)]
        first = self.rolls.between(0, len(turns) - 1)
        return turns[first:] + turns[:first]

    def _round(self, home: Room, rooms: list[Room]) -> list[Cell]:
        """The stops of a patrol that goes from room to room, so that each room is empty for most of the time."""
        walked = [home]
        while len(walked) < ROUND:
            onward = [room for room in self.plot.neighbours(walked[-1]) if room in rooms and room not in walked]
            if not (onward := [room for room in onward if room != self.prize]):
                break
            walked.append(self.rolls.pick(onward))
        return [self.middle(room.area) for room in walked[1:]] or [self.middle(self.rolls.pick(rooms).area)]

    def _outer_round(self) -> list[Cell]:
        """The stops of a patrol that goes out to try the doors, but not so far as the crew's end of the road."""
        doors = [entry.outside for entry in self.plot.entries[:2]]
        return [cell for cell in doors if self.steps.get(cell, 0) >= BREATHING_SPACE] or [self.corner(self.prize.area)]
