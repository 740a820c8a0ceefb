"""A battle report as plain text, and as one web page."""

import textwrap
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from wargame.engine.charting import plot
from wargame.engine.report import ABOUT_DEEDS, Chart, Report, Table, victims_of
from wargame.files.filing import unused_path
from wargame.files.folders import home
from wargame.files.storing import write

Picture = tuple[str, bytes]
"""A caption and a JPEG."""

_INKS = ("#1f74c4", "#d1640d", "#8a4cc7", "#22883f", "#c42f50")
"""The sides' colours, dark enough for paper."""
_STYLE = """
body { font: 15px/1.45 "Noto Sans", "Segoe UI", Helvetica, Arial, sans-serif; color: #16181d; background: #fff;
  margin: 0 auto; padding: 16px 20px 40px; max-width: 980px; overflow-wrap: anywhere; }
h1 { font-size: 28px; margin: 12px 0 4px; }
h2 { font-size: 20px; margin: 28px 0 8px; border-bottom: 2px solid #16181d; }
h3 { font-size: 16px; margin: 16px 0 4px; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: 3px 8px; text-align: left; border-bottom: 1px solid #d9dbe0; }
th { background: #eef0f3; font-size: 13px; white-space: nowrap; }
figure { margin: 12px 0; break-inside: avoid; }
figcaption { font-weight: bold; }
img, svg { width: 100%; height: auto; }
td:nth-child(6) { white-space: nowrap; }
.charts figure { display: inline-block; vertical-align: top; width: 300px; margin-right: 20px; }
.quiet { color: #555; font-size: 13px; }
"""


def _with_victims(report: Report, side: int) -> Table:
    title, head, rows = report.deeds_table(side)
    named = [(*row, victims_of(deeds)) for row, deeds in zip(rows, report.deeds[side], strict=True)]
    return Table(title, (*head, "Whom it took out"), named)


def _text_table(table: Table, *notes: str) -> Iterator[str]:
    rows = [table.head, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from ("", table.title)
    for row in rows:
        yield ("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))).rstrip()
    for note in notes:
        yield from textwrap.wrap(note, 100, initial_indent="  ", subsequent_indent="  ")


def report_as_text(report: Report) -> str:
    lines = [report.title, report.outcome, *_text_table(report.score_sheet())]
    for chart in report.charts:
        lines += _text_table(report.by_round(chart))
    for side in report.deeds:
        lines += _text_table(_with_victims(report, side), report.deeds_note(side))
    lines += ["", *textwrap.wrap(ABOUT_DEEDS, 100), *_text_table(report.luck_table(), report.luck_note())]
    return "\n".join(lines) + "\n"


def _html_table(table: Table, *notes: str) -> Iterator[str]:
    yield f"<table><tr>{''.join(f'<th>{escape(cell)}</th>' for cell in table.head)}</tr>"
    yield from (f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in table.rows)
    yield "</table>"
    yield from (f'<p class="quiet">{escape(note)}</p>' for note in notes if note)


def _svg(report: Report, chart: Chart) -> Iterator[str]:
    levels, columns, lines = plot(chart, report.milestones)
    left, top, width, height = 42, 10, 246, 150
    yield f'<svg viewBox="0 0 300 184" font-size="12" fill="#555" role="img" aria-label="{escape(chart.name)}">'
    for share, label in levels:
        y = top + height * share
        yield f'<path d="M{left} {y:.1f}h{width}" stroke="{"#888" if label == "0" else "#d9dbe0"}"/>'
        yield f'<text x="{left - 8}" y="{y + 4:.1f}" text-anchor="end">{label}</text>'
    for share, label in columns:
        yield f'<text x="{left + width * share:.1f}" y="{top + height + 18}" text-anchor="middle">{label}</text>'
    for side, line in enumerate(lines):
        points = " ".join(f"{left + width * x:.1f},{top + height * y:.1f}" for x, y in line)
        dashes = f' stroke-dasharray="{8 // side} 3"' if side else ""
        yield f'<polyline points="{points}" fill="none" stroke="{_INKS[side]}" stroke-width="2.5"{dashes}/>'
    yield "</svg>"


def report_as_html(report: Report, pictures: Sequence[Picture]) -> str:
    """One page that needs no other file."""
    title = escape(report.title)
    page = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{title}</h1>\n<p>{escape(report.outcome)}</p>",
        *_html_table(report.score_sheet()),
    ]
    if report.charts:
        keys = (f'<b style="color: {_INKS[side]}">{escape(name)}</b>' for side, name in enumerate(report.names))
        page += ["<h2>By round</h2>", f"<p>{' · '.join(keys)}</p>", '<div class="charts">']
        for chart in report.charts:
            page += [f"<figure><figcaption>{escape(chart.name)}</figcaption>", *_svg(report, chart)]
            page += [*_html_table(report.by_round(chart)), "</figure>"]
        page.append("</div>")
    page += ["<h2>Deeds</h2>", f'<p class="quiet">{ABOUT_DEEDS}</p>']
    for side in report.deeds:
        table = _with_victims(report, side)
        page.append(f'<h3 style="color: {_INKS[side]}">{escape(table.title)}</h3>')
        page += _html_table(table, report.deeds_note(side))
    page += ["<h2>Luck</h2>", *_html_table(report.luck_table(), report.luck_note()), "<h2>The table</h2>"]
    for caption, jpeg in pictures:
        page.append(f"<figure><figcaption>{escape(caption)}</figcaption>")
        page.append(f'<img alt="{escape(caption)}" src="data:image/jpeg;base64,{b64encode(jpeg).decode()}"></figure>')
    return "\n".join([*page, "</body>\n</html>\n"])


def export_report(report: Report, content: str, suffix: str) -> Path:
    """Into the user's `exports` folder, where it replaces nothing."""
    path = unused_path(home() / "exports", f"report {report.title}", suffix)
    write(path, content)
    return path
