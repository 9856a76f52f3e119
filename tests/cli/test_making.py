import pytest
from click.testing import CliRunner

from game.cli.making import generate, import_map
from game.content.generator import DIFFICULTIES, MISSIONS, SITES
from game.content.scenario import load
from game.model.errors import BadInput


def run(command, *arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_generated_file_opens_with_the_command_that_makes_it_again(tmp_path):
    first, second = tmp_path / "first.toml", tmp_path / "second.toml"
    printed = run(generate, "--site", "park", "--mission", "hunt", "--twist", "Skeleton-Shift", "-o", first)
    assert load(first).title in printed and load(first).title.startswith("Hunt: ")
    run(generate, *first.read_text().split("\n")[0].removeprefix("# hairtrigger generate").split(), "-o", second)
    assert second.read_bytes() == first.read_bytes()


def test_the_help_names_every_site_mission_and_difficulty():
    text = " ".join(run(generate, "--help").split())
    assert [name for name in (*SITES, *MISSIONS, *DIFFICULTIES) if name not in text] == []


def test_neither_command_overwrites_unasked(tmp_path):
    (source := tmp_path / "back-room.txt").write_text("#####\n#...#\n#####\n")
    (output := tmp_path / "out.toml").write_text("mine")
    for command, arguments in ((generate, ["--seed", 1]), (import_map, [source])):
        with pytest.raises(BadInput, match="--force"):
            run(command, *arguments, "-o", output)
    assert output.read_text() == "mine"
    run(import_map, source, "-o", output, "--force")
    assert load(output).title == "Back room"


def test_a_failure_names_the_file_and_writes_nothing(tmp_path):
    with pytest.raises(BadInput, match=r"gone\.map: No such file"):
        run(import_map, tmp_path / "gone.map", "-o", tmp_path / "out.toml")
    with pytest.raises(BadInput, match=r"out\.toml: cannot be written"):
        run(generate, "--seed", 1, "-o", tmp_path / "nowhere" / "out.toml")
    assert not list(tmp_path.glob("*.toml"))
