"""`wargame replay`."""

from pathlib import Path

from wargame.engine.report import Report
from wargame.errors import DataError
from wargame.files.documents import blaming
from wargame.files.replays import load_timeline
from wargame.files.reports import report_as_html, report_as_text
from wargame.files.storing import write
from wargame.ui.launch import open_window


def replay_save(save: Path, as_text: bool, page: Path | None) -> None:
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise DataError(f"{page}: the report is a web page, so its name must end in .html")
    timeline = load_timeline(save)
    if not (as_text or page):
        open_window(timeline.battle, replay=True)
        return
    with blaming(save):
        report = Report(timeline)
    if page:
        from wargame.ui.replay.pictures import pictures_of

        with blaming(save):
            pictures = pictures_of(report)
        write(page, report_as_html(report, pictures))
    if as_text:
        print(report_as_text(report), end="")
