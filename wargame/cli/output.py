"""Printing for people and for scripts."""

import json
from collections.abc import Iterable, Sequence


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for column in columns:
        table.add_column(Text(column))
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console = Console()
    # In a pipe, a row stays on one line for the tools that read it.
    (console if console.is_terminal else Console(width=400)).print(table)
