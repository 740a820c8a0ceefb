"""Collects the benchmarks' figures, and prints them beside their aims."""

import pytest

_rows = []


@pytest.fixture
def figure():
    """A miss is printed and fails nothing, as it may be the machine's doing."""

    def note(work, value, unit="", under=None, over=None):
        aim = f"under {under:g}" if under is not None else f"over {over:g}" if over is not None else ""
        missed = (under is not None and value > under) or (over is not None and value < over)
        _rows.append((work, f"{value:,.0f}" if value >= 100 else f"{value:.3g}", unit, aim, "MISSED" * missed))

    return note


def pytest_terminal_summary(terminalreporter):
    widths = [max(map(len, column)) for column in zip(*_rows, strict=True)]
    for row in _rows:
        terminalreporter.line("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
