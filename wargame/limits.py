"""The most that a file may hold. Each is well above real use, and `docs/files.md` lists them."""

LARGEST_TOML = 2 << 20
"""In bytes, as are the next two. TOML is slow to read."""
LARGEST_FILE = 128 << 20
LARGEST_IMPORT = 20 << 20
"""Unpacked."""
DEEPEST = 100
"""Lists and tables within each other."""
LONGEST_LIST = 2000
"""But for the history of a battle or a campaign."""
MOST_DIGITS = 300
"""Of a whole number, so that it can still be taken for a decimal one."""

MOST_IN_A_TEAM = 40
"""Models, in Kill Team and Shadow War."""
MOST_MODELS = 1000
"""In an army of the third edition."""
MOST_UNITS = 100
MOST_ATTACHED = 24
"""Units that come with one other."""
DEEPEST_PART = 4
"""How far the units that a unit requires are followed, as a homebrew entry could ask for itself."""
MOST_IN_A_BATTLE = 4000
MOST_IMPORTED = 20_000
"""Models and wargear, counted singly."""

LONGEST_TABLE = 200
"""In inches, each way."""
MOST_PIECES = 1000
MOST_CORNERS = 64
"""Of one outline or line."""
MOST_CORNERS_IN_ALL = 20_000
"""A wall with windows counts one more for each inch of its length."""
MOST_FEATURES = 250
"""That a generator may roll for one table."""

HIGHEST_COUNT = 10**12
"""Of a saved battle's counters, tokens and notes, some of which pack several numbers into one."""
MOST_ROUNDS = 1000
