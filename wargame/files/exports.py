"""A roster as plain text, and as datacards to print."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from wargame.editions import edition
from wargame.editions.workshop import Cells, Row, Sheet, Workshop
from wargame.files.drafts import Draft
from wargame.files.filing import file_stem
from wargame.files.folders import home
from wargame.files.storing import write
from wargame.names import plural

_STYLE = """
@page { margin: 12mm; }
* { box-sizing: border-box; }
body { font: 9pt/1.3 "Noto Sans", "Segoe UI", Helvetica, Arial, sans-serif; color: #16181d;
  margin: 0 auto; max-width: 190mm; }
h1 { font-size: 20pt; margin: 0; }
h2 { font-size: 11.5pt; margin: 0; }
p { margin: 2pt 0; }
header { border-bottom: 3pt solid ARMOUR; padding: 6pt 0; margin-bottom: 8pt; }
.faults { color: #a32020; margin: 3pt 0; padding-left: 14pt; }
.card { display: inline-block; vertical-align: top; width: 49%; margin: 0 0.5% 6pt; padding: 5pt 7pt 6pt;
  border: 0.75pt solid #777; border-top: 4pt solid ARMOUR; border-radius: 3pt;
  page-break-inside: avoid; break-inside: avoid; word-wrap: break-word; }
.wide { width: 99%; }
.points { float: right; font-weight: bold; margin-left: 8pt; }
.quiet, .notes td { color: #555; }
table { border-collapse: collapse; width: 100%; margin: 4pt 0; }
th { font-size: 7.5pt; background: #e9eaee; border-bottom: 0.75pt solid #777; }
th, td { padding: 1pt 3pt; text-align: center; white-space: nowrap; }
th:first-child, td:first-child { text-align: left; white-space: normal; }
.profile td { font-weight: bold; }
.notes td { font-size: 7.5pt; padding: 0 3pt 2pt 9pt; }
.rule { font-size: 8pt; }
.box { display: inline-block; width: 8pt; height: 8pt; border: 0.75pt solid #333;
  margin-left: 2pt; vertical-align: -1pt; }
.boxes span.set { margin-right: 10pt; white-space: nowrap; }
"""


def _heading(draft: Draft) -> list[str]:
    """What it is, and what was chosen for the whole of it."""
    shop, team = draft.shop, draft.team
    game = edition(draft.edition).name
    chosen = [each.label for group in shop.options(team, ()) for each in group.options if each.taken]
    facts = [game, shop.faction.name, *(label for label in chosen if label.casefold() != game.casefold())]
    return [" · ".join(facts), shop.summary(team) + f" of {shop.limit(team):,}" * (shop.budget(team) is not None)]


def _faults(shop: Workshop[Any, Any], team: Any) -> list[str]:
    return list(dict.fromkeys(fault.text for fault in shop.review(team)))


def _text_rows(row: Row) -> Iterator[str]:
    """A plus marks a unit that is attached."""
    indent = "    " * row.depth
    name = row.name + f" ({row.about})" * bool(row.about) + " [guest]" * row.guest
    yield f"{indent[2:]}{'+ ' * bool(indent)}{name}: {plural(row.points, 'point')}"
    if row.kit:
        yield f"{indent}    {row.kit}"
    for each in row.inner:
        name = each.name + f" ({each.kind})" * bool(each.given)
        yield f"{indent}    {name}{' [guest]' * each.guest}" + f": {each.kit}" * bool(each.kit)


def roster_as_text(draft: Draft) -> str:
    lines = [draft.team.name, *_heading(draft)]
    for heading, rows in groupby(draft.shop.rows(draft.team), lambda row: row.heading):
        lines += ["", *[heading.upper()] * bool(heading), *(line for row in rows for line in _text_rows(row))]
    if faults := _faults(draft.shop, draft.team):
        lines += ["", "Open play only:", *(f"- {fault}" for fault in faults)]
    return "\n".join(lines) + "\n"


def _table(sort: str, first: str, rows: Sequence[tuple[str, Cells, str]]) -> Iterator[str]:
    """A vehicle's headings are not a trooper's, so each kind has a table of its own."""
    for headings, alike in groupby(rows, lambda row: [heading for heading, _ in row[1]]):
        yield f'<table class="{sort}"><tr>{"".join(f"<th>{escape(each)}</th>" for each in (first, *headings))}</tr>'
        for name, cells, notes in alike:
            yield f"<tr>{''.join(f'<td>{escape(each)}</td>' for each in (name, *(cell for _, cell in cells)))}</tr>"
            if notes:
                yield f'<tr class="notes"><td colspan="{len(cells) + 1}">{escape(notes)}</td></tr>'
        yield "</table>"


def _sheet(sheet: Sheet) -> Iterator[str]:
    yield from _table("profile", "Model", [(name, cells, "") for name, cells in sheet.profiles])
    yield from _table("weapons", "Weapon", sheet.weapons)
    for name, text in sheet.abilities:
        yield f'<p class="rule"><b>{escape(name)}.</b> {escape(text)}</p>'
    if sheet.boxes:
        box = '<span class="box"></span>'
        sets = (f'<span class="set">{escape(name)} {box * count}</span>' for name, count in sheet.boxes)
        yield f'<p class="boxes quiet">{" ".join(sets)}</p>'


def _card(row: Row, sheet: Sheet) -> Iterator[str]:
    yield f'<section class="card"><span class="points">{plural(row.points, "point")}</span><h2>{escape(row.name)}</h2>'
    yield f'<p class="quiet">{escape(" · ".join(filter(None, (row.heading, row.about, "guest" * row.guest))))}</p>'
    if row.kit:
        yield f"<p>{escape(row.kit)}</p>"
    for each in row.inner:
        yield f"<p><b>{escape(each.name)}</b>{': ' * bool(each.kit)}{escape(each.kit)}</p>"
    yield from (*_sheet(sheet), "</section>")


def roster_as_html(draft: Draft) -> str:
    """One page that needs no other file."""
    shop, team = draft.shop, draft.team
    style = _STYLE.replace("ARMOUR", team.painted(shop.faction).colours[0])
    page = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n',
        f"<title>{escape(team.name)}</title>\n",
    ]
    page += [f"<style>{style}</style>\n</head>\n<body>\n<header><h1>{escape(team.name)}</h1>"]
    page += [f"<p>{escape(line)}</p>" for line in _heading(draft)]
    if faults := _faults(shop, team):
        page += ['<p>Open play only:</p><ul class="faults">', *(f"<li>{escape(each)}</li>" for each in faults), "</ul>"]
    page.append("</header>\n")
    # White space between two cards would push the second onto the next line.
    page += [part for row in shop.rows(team) for part in _card(row, shop.sheet(team, row.place))]
    if (shared := shop.sheet(team, ())).abilities:
        page += ['<section class="card wide"><h2>For the whole team</h2>', *_sheet(shared), "</section>"]
    return "".join(page) + "\n</body>\n</html>\n"


def export(draft: Draft, as_html: bool) -> Path:
    """Into the user's `exports` folder, under the name of the roster's own file."""
    stem = file_stem(draft.path.stem if draft.path else draft.team.name)
    path = home() / "exports" / f"{stem}.{'html' if as_html else 'txt'}"
    write(path, roster_as_html(draft) if as_html else roster_as_text(draft))
    return path
