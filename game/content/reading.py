"""From a file to its TOML tables, as people really save and type them."""

import re
import tomllib
import unicodedata
from pathlib import Path

from game.content import skim
from game.content.entry import plain
from game.model.errors import BadInput, Complaint

MOST_BYTES = 4 * 2**20


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise BadInput(f"{path}: the file is over the limit of {MOST_BYTES // 2**20} MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}: line {line}: this is not UTF-8 text; save the file as UTF-8") from None


def _culprit(text: str, place: str) -> str:
    """What the parser stopped at, if that is something that an eye would pass over."""
    found = re.fullmatch(r"line (\d+), column (\d+)", place)
    rest = text.split("\n", int(found[1]))[int(found[1]) - 1][int(found[2]) - 1 :] if found else ""
    if rest.lower().startswith(("true", "false")):
        return "; true and false are written in small letters"
    if rest.startswith("```"):
        return "; delete the lines of ``` round the text"
    if rest and not (rest[0].isascii() or rest[0].isalnum()):
        return f"; there is a {unicodedata.name(rest[0], 'control character').lower()} here"
    return ""


def parse(text: str, source: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        cause, _, place = str(error).removesuffix(")").partition(" (at ")
        cause += _culprit(text, place)
    except RecursionError:
        cause, place = "brackets are nested too deeply", ""
    raise BadInput(Complaint(f"{source}: {place or 'top level'}: not valid TOML", cause))


def _even_heading(found: re.Match[str]) -> str:
    if found["heading"] is None:
        return found[0]
    return re.sub(r"[A-Za-z][\w -]*", lambda name: plain(name[0]).replace(" ", "-"), found[0])


def parse_typed(text: str, source: str) -> dict[str, object]:
    """A file that a person may have written: it is skimmed for excess, and [[Unit]] goes on the list of [[unit]]."""
    text = text if "\n" in text else text.replace("\r", "\n")
    if excess := skim.excess(text):
        raise BadInput(Complaint(source, excess))
    heading = r"(?P<heading>^[ \t]*+\[\[?[ \t]*+[A-Za-z][A-Za-z_. -]*+\])"
    return parse(re.sub(f"{heading}|{skim.PROSE}", _even_heading, text, flags=re.M), source)


def read_table(path: Path) -> dict[str, object]:
    return parse_typed(read_text(path), str(path))
