"""The rulebook's worked examples, each computed by the rule that it shows."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from game.model.gear import Weapon
from game.model.orders import Fire
from game.model.ruleset import Ruleset
from game.model.ruleset.prose import filled
from game.rules.core import gear, perks, rolls, wounds
from game.rules.gunfire import recoil, shooting
from game.rules.magic import spells
from game.rules.melee import throwing

_FACES = range(1, 101)
_LEVELS = range(100)


class Examples:
    """A page knows this as `worked`."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    def criticals(self, chance: int) -> list[int]:
        return [face for face in _FACES if rolls.is_critical(self.rules, face, chance)]

    def fumbles(self, chance: int) -> list[int]:
        return [face for face in _FACES if rolls.is_fumble(self.rules, face, chance)]

    def runs(self, dex: int, siz: int, seconds: int) -> list[int]:
        """The whole metres covered in each second of a straight run."""
        covered = [(dex + siz) * second // self.rules.movement.divisor for second in range(seconds + 1)]
        return [after - before for before, after in pairwise(covered)]

    def kick(self, calibre: str, mode: str) -> int:
        return recoil.kicks(self.rules, _gun(calibre), mode)[0]

    def penalties(self, calibre: str, control: int, mode: str, count: int = 6) -> list[int]:
        """On each roll in turn, for one who keeps firing."""
        gun = _gun(calibre)
        each = sum(recoil.kicks(self.rules, gun, mode))
        seconds = (recoil.penalties(self.rules, second * each, control, gun, mode) for second in range(count))
        return [penalty for second in seconds for penalty in second][:count]

    def burst_needs(self, skill: int, calibre: str, control: int, rounds: int, earlier: int) -> int:
        """The chance of a burst that follows so many others."""
        built = earlier * self.kick(calibre, "burst")
        order = Fire(0, "burst", rounds)
        (terms,) = shooting.mode_terms(self.rules, _gun(calibre), order, built, control, 0, spun=False)
        return skill + sum(terms.values())

    def marks(self, stun: int, real: int = 0) -> str:
        """The boxes after some stun and then some real damage."""
        body, _ = wounds.wound(self.rules, wounds.fresh_body(18, 18), "chest", stun, stun=True)
        body, _ = wounds.wound(self.rules, body, "chest", real)
        return "X" * body.total.real + "/" * body.total.stun

    def returns(self, chance: int) -> list[int]:
        """The rolls on which a razor ring comes back."""
        return [face for face in _FACES if throwing.returns(self.rules, chance, face)]

    def forces(self) -> Iterator[tuple[str, int, int]]:
        """Each run of levels, with its safe force and its most."""

        def reach(level: int) -> tuple[int, int]:
            return spells.safe_force(self.rules, level), spells.most_force(self.rules, level)

        for (safe, most), run in groupby(_LEVELS, reach):
            levels = list(run)
            span = "-".join(map(str, sorted({levels[0], levels[-1]})))
            yield f"{levels[0]} and up" if levels[-1] == _LEVELS[-1] else span, safe, most

    def perks(self) -> list[tuple[str, str]]:
        return [(perk, filled(text, self.rules)) for perk, text in perks.PERKS.items()]

    def quirks(self) -> list[tuple[str, str]]:
        return [(quirk, bearing.text) for quirk, bearing in perks.QUIRKS.items()]


def _gun(calibre: str) -> Weapon:
    return Weapon("Gun", "pistol", gear.UNARMED, calibre=calibre)
