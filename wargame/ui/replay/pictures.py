"""Pictures of the table for a report, made without a display."""

import io

import pygame
from pygame import Surface

from wargame.engine.report import Report
from wargame.engine.timeline import reading
from wargame.files.reports import Picture
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.camera import Camera
from wargame.ui.battle.playback import Playback
from wargame.ui.battle.table_view import TableView
from wargame.ui.canvas import Canvas

WIDTH = 1280
MOST = 8


def pictures_of(report: Report) -> list[Picture]:
    """At the start and after each round. Of a long battle, some rounds spread evenly."""
    timeline, terrain = report.timeline, report.rules.terrain
    moments = {
        each.frame: f"After {report.rules.round_name} {each.label}" if place else "The start"
        for place, each in enumerate(report.milestones)
    }
    moments[timeline.last] = "The end" if report.state.result else "As it stands"
    frames = list(moments)
    canvas, camera = Canvas(Surface((WIDTH, round(WIDTH * terrain.depth / terrain.width)))), Camera(terrain)
    camera.viewport = canvas.surface.get_rect()
    table, brush, pictures = TableView(camera), Brush(canvas, camera), []
    for frame in dict.fromkeys(frames[round(n * (len(frames) - 1) / (MOST - 1))] for n in range(MOST)):
        with reading(frame):
            table.draw_still(brush, Playback(timeline.view(frame, None)))
        jpeg = io.BytesIO()
        pygame.image.save(canvas.surface, jpeg, "jpg")
        pictures.append((moments[frame], jpeg.getvalue()))
    return pictures
