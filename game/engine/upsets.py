"""What puts a fighter off without wounding it."""

from game.engine.table import Table


def distract(table: Table, who: int) -> None:
    """It loses its aim and its watch."""
    table.amend(who, table.scene.trigger, aim=0, aim_at=None, watch=0)


def daze(table: Table, who: int, until: int, **nerves: int) -> None:
    """It is dazed to the end of a second, or longer if it already was. `nerves` is whatever else comes with that."""
    table.amend(who, table.scene.nerves, dazed=max(until, table.scene.nerves[who].dazed), **nerves)
