"""The enemy's morale, on the top bar."""

from game.explain import resolve
from game.explain.names import side_name
from game.explain.text import Row, Span, row, sentence
from game.model.log import PLAYER
from game.ui.map.stage import Stage


def strains(stage: Stage) -> list[resolve.Strain]:
    """The strain on each enemy side that can break and is known to have lost someone. Shaken sides come first."""
    scene, header = stage.scene, stage.header
    tested = stage.narrator.seen_shaken
    hurt = {scene.side_of(who) for who in scene.body if who not in scene.hull and resolve.is_gone(scene, who)}
    sides = sorted(side for side in hurt.union(tested) if side in scene.foes[stage.home])
    steadfast = {*header.as_player, *(side for side, name in header.commanders.items() if name == PLAYER)}
    found = (resolve.strain(scene, side, tested) for side in sides if side in tested or side not in steadfast)
    return sorted(filter(None, found), key=lambda strain: not strain.shaken)


def morale_row(stage: Stage, *, counts: bool = True) -> Row:
    """It names the enemy side that is nearest to a rout. A click on it opens the rule."""
    for side, gone, known, shaken in strains(stage)[:1]:
        only = stage.yours and len(stage.scene.foes[stage.home]) == 1
        name = "Enemy" if only else side_name(stage.scene, side, stage.yours)
        name = name if name == side else sentence(name)
        words, tone = ("SHAKEN", "ground bold on foe") if shaken else ("wavering", "foe bold")
        words += f", {gone} gone of {known} seen" * counts
        return row(Span(f" {name} {words} ", tone, "morale"))
    return []
