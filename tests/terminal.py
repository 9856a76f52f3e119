"""A program on a real pseudo-terminal, and what its screen shows."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte

PATIENCE = 60
"""Seconds before giving up on a program that has hung."""


class Terminal:
    def __init__(self, *command, size=(80, 24), cwd=None, env=None):
        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.first_modes = termios.tcgetattr(self.slave)
        self.output = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._fed = 0
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")}
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    @property
    def text(self):
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def read(self, seconds):
        """Whether anything came within this time."""
        ready = select.select([] if self.master is None else [self.master], [], [], seconds)[0]
        self.output += os.read(self.master, 1 << 16) if ready else b""
        return bool(ready)

    def until(self, done):
        limit = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < limit, self.text
            self.read(0.02)

    def wait_for(self, words):
        self.until(lambda: words in self.text or self.process.poll() is not None)
        assert words in self.text

    def finish(self):
        """The exit status."""
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    @property
    def sane(self):
        """Whether line editing, the main screen and the cursor are back, and the mouse is let go."""
        last = self.output.rfind
        restored = all(last(b"\x1b[?%bl" % mode) > last(b"\x1b[?%bh" % mode) for mode in (b"1049", b"1000", b"1003"))
        return (
            restored and last(b"\x1b[?25h") > last(b"\x1b[?25l") and termios.tcgetattr(self.slave) == self.first_modes
        )
