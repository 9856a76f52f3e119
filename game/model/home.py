"""Where the player's own files are."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("HAIRTRIGGER_HOME"):
        return Path(chosen)
    import platformdirs

    return Path(platformdirs.user_data_dir("hairtrigger", appauthor=False))


def own_files(folder: str) -> list[Path]:
    """The TOML files in one of the player's folders, by name. Hidden files, such as an editor's, are left out."""
    try:
        paths = sorted((home() / folder).iterdir())
        return [path for path in paths if path.suffix.lower() == ".toml" and path.name[0] != "." and path.is_file()]
    except OSError:
        return []
