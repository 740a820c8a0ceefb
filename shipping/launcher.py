"""Where a packaged program starts, and each of its worker processes."""

import os
import sys

from wargame.cli import main

if __name__ == "__main__":
    # Without a console there are no streams, and the commands expect to be able to ask things of them.
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    main()
