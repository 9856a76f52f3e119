import pytest

from game.explain.text import Span, plain, row
from game.ui.toolkit import layout


@pytest.mark.parametrize(
    ("spans", "lines"),
    [
        (row("rolls ", Span("1234", "bold"), ", miss"), ["rolls", "1234, miss"]),
        (row("a" * 12), ["a" * 10, "aa"]),
        (row("李雷 李雷 李雷"), ["李雷 李雷", "李雷"]),
    ],
)
def test_rows_wrap_between_words_by_their_width_on_screen(spans, lines):
    assert [plain(line).rstrip() for line in layout.wrap(spans, 10)] == lines
