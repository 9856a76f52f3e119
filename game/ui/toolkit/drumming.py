"""Telling an Enter that is meant for what has just appeared from one that was already on its way."""

from time import monotonic

PAUSE = 0.4
"""Presses that come closer together than this, in seconds, are drumming."""
GLANCE = 1.0
"""How long it takes to notice something that was not asked for."""
ADVICE = "Enter came too soon. Press it again."


class DrumGuard:
    """Ignores presses that come too soon after something appears.

    It reads the clock only when asked, and sets no timer.
    """

    def __init__(self) -> None:
        self._until = 0.0
        self.tripped = False
        """Whether the last press was turned away."""

    def arm(self, seconds: float) -> None:
        self._until, self.tripped = monotonic() + seconds, False

    def stray(self) -> bool:
        """Whether a press made now should be ignored.

        Each ignored press extends the guard, so steady drumming never gets through.
        """
        now = monotonic()
        self.tripped = now < self._until
        if self.tripped:
            self._until = max(self._until, now + PAUSE)
        return self.tripped
