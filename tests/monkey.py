"""A commander that gives any possible order at random, to shake out what no bot would try."""

from functools import cache
from hashlib import blake2b
from random import Random
from typing import get_args, get_type_hints

from game.model import orders as o
from game.model.geometry import Cell, neighbours
from game.rules import check
from game.rules.magic import spells
from game.rules.net import decks
from game.rules.space import paths
from game.session.fight import Fight

_hints = cache(get_type_hints)


def _value(dice, view, who, field, hint):
    here = view.at(view.vantage(who))
    if hint == Cell or Cell in get_args(hint):
        places = [*neighbours(here), *(view.at(other) for other in view.place)]
        x, y = dice.choice(places)
        return dice.choice([(x, y), (x + dice.randint(-2, 2), y + dice.randint(-2, 2))])
    if field in ("target", "vehicle", "carrier", "node", "device", "source", "panel"):
        return dice.choice(sorted(view.identity))
    choices = {
        "mode": ("single", "double", "burst"),
        "rounds": (3, 3, 10, 50),
        "shots": (1, 2),
        "speed": (*range(-4, 30), 4, 8),
        "turn": (-2, -1, 0, 0, 0, 1, 2),
        "gun": (None, 0, 0, 1, 2, 4),
        "program": (*decks.PROGRAMS, *decks.ONE_SHOTS),
        "improvise": (0, 0, 0, 1, 2),
        "spell": tuple(spells.SPELLS),
        "seat": (0, 0, 1, 2),
    }
    return dice.random() < 0.4 if hint is bool else dice.choice(choices.get(field, (0, 0, 1, 2, 3, 4)))


def _hashed(salt, kind):
    return blake2b(f"{salt} {kind.__name__}".encode()).digest()


def any_order(dice, view, who):
    """Each kind has dice of its own, so a new kind changes a seeded fight only from where it is first given."""
    salt = dice.random()
    for seed, kind in sorted((_hashed(salt, kind), kind) for kind in get_args(o.AnyOrder)):
        dice = Random(seed)
        if kind is o.Withdraw and dice.random() < 0.98:
            continue
        if kind in (o.Wait, o.Alight, o.Drop, o.Watch, o.JackOut, o.Discard, o.Prime) and dice.random() < 0.8:
            continue
        for _ in range(12):
            if kind is o.Go:
                order = o.Go(paths.route(view, who, _value(dice, view, who, "at", Cell)) or ())
            else:
                hints = {field: _hints(kind)[field] for field in kind.__struct_fields__}
                order = kind(**{field: _value(dice, view, who, field, hint) for field, hint in hints.items()})
            if check.refusal(view, who, order) is None:
                return order
    return o.Wait()


def monkey_fight(setup, seed, path=None, each_step=None):
    """Play a fight to its end. `each_step` is called with the fight after every step."""
    dice, fight = Random(seed), Fight.start(setup, seed, {}, path)
    while not fight.over:
        who = fight.actor
        fight.play(None if who is None else o.Decision(any_order(dice, fight.view, who)))
        if each_step:
            each_step(fight)
    fight.close()
    return fight
