"""The report that is left when the game itself fails. It goes nowhere unless the player sends it."""

import json
import platform
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from wargame.errors import DataError
from wargame.files.documents import json_object
from wargame.files.filing import unused_path
from wargame.files.folders import faults_folder
from wargame.files.storing import write


def _release() -> str:
    try:
        return version("wargame")
    except PackageNotFoundError:
        return "unknown"


def _spare_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="wargame-"))


def apology(error: BaseException, **facts: Any) -> str:
    """Writes the report, and returns what to tell the player."""
    report = {
        "format": "wargame-fault",
        "version": 1,
        "release": _release(),
        "system": f"{platform.platform()}, Python {platform.python_version()}",
        "command": sys.argv[1:],
        "traceback": "".join(traceback.format_exception(error)).splitlines(),
        **facts,
    }
    text = json_object({key: json.dumps(value, default=repr) for key, value in report.items()})
    where = f"No report could be written. The cause was {error!r}."
    for folder in (faults_folder, _spare_folder):
        with suppress(DataError, OSError):
            write(path := unused_path(folder(), time.strftime("fault-%Y-%m-%d-%H%M%S"), ".json"), text)
            where = f"To have it mended, send us the report in {path}"
            break
    return f"The game ran into a fault of its own. {where}"
