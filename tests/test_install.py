"""The game as it is installed, run from outside the checkout. Its libraries are the test environment's."""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parent.parent
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_every_package_in_the_tree_is_listed():
    found = {
        ".".join((package, *source.parent.relative_to(ROOT / folder).parts))
        for package, folder in SETUPTOOLS["package-dir"].items()
        for source in (ROOT / folder).rglob("*.py")
    }
    assert sorted(found) == SETUPTOOLS["packages"]


def as_wheel(source):
    said = run(find_uv_bin(), "build", "--wheel", "--python", sys.executable, cwd=source)
    assert "Warning:" not in said
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    if not shutil.which("git"):
        pytest.skip("needs git")
    for words in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "Copy"]):
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_plays(package, tmp_path):
    terminal = pytest.importorskip("tests.terminal", reason="needs a Unix pseudo-terminal")
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SETUPTOOLS["package-dir"].values():
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    install = ("pip", "install", "--no-deps", "--python", sys.executable, "--target", site, package(source))
    run(find_uv_bin(), *install, cwd=tmp_path)

    for name, folder in SETUPTOOLS["package-dir"].items():
        wanted = [path.relative_to(source / folder) for path in (source / folder).rglob("*.*")]
        assert [path for path in wanted if not site.joinpath(*name.split("."), path).exists()] == []

    # With -S the editable install is not loaded, so nothing can come from the checkout.
    env = {"PYTHONPATH": f"{site}:{sysconfig.get_path('purelib')}"}
    with terminal.Terminal(sys.executable, "-S", site / "bin" / "hairtrigger", cwd=tmp_path, env=env) as game:
        for words, keys in (("Crossfire", "\r"), ("Space more", "R"), ("The rulebook", "\x03")):
            game.wait_for(words)
            game.type(keys)
        assert game.finish() == 0
