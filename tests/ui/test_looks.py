from itertools import combinations

import numpy as np
import pygame
import pytest

from wargame.engine.display import Arm, Build, Figure
from wargame.files.library import library
from wargame.table.geometry import Body, hulled
from wargame.ui import theme
from wargame.ui.art.figures import FIXTURES, sprite
from wargame.ui.art.kindreds import KINDREDS
from wargame.ui.art.steeds import STEEDS
from wargame.ui.art.vehicles import HULLS

GREYS = ("#808080", "#c0c0c0", "#a0a0a0")
BASE, HULL = Body(0, 0, 0, 0, 0.6, 0.4, 1.4), hulled(0, 4.5, 3, 2)


def grey(build, body=BASE, side=0, **more):
    """At the size of a Kill Team model in a small window."""
    image = sprite(Figure(build, Arm.RIFLE, Arm.NONE, GREYS, False, **more), side, body, 0, 26)
    return pygame.surfarray.array3d(image).mean(axis=2) * pygame.surfarray.array_alpha(image) / 255


def differing(a, b):
    return int((np.abs(a - b) > 30).sum())


def test_every_build_has_a_picture():
    assert {*KINDREDS, *STEEDS, *HULLS, *FIXTURES} == set(Build)


def test_any_two_kindreds_differ_in_the_same_grey_paint():
    pictures = {build: grey(build) for build in KINDREDS}
    assert [(a, b) for a, b in combinations(pictures, 2) if differing(pictures[a], pictures[b]) < 40] == []


def test_a_hull_looks_different_in_each_armys_hands():
    kins = (Build.ARMOURED, Build.HORNED, Build.TUSKED, Build.SISTER, Build.TROOPER)
    pictures = [grey(Build.CARRIER, HULL, kin=kin) for kin in kins]
    assert min(differing(a, b) for a, b in combinations(pictures, 2)) > 200


@pytest.mark.parametrize("edition", ["kill-team", "shadow-war", "40k-third"])
def test_no_two_factions_of_a_game_share_their_colours_or_their_commonest_figure(edition):
    shelf = library(edition).factions
    factions, commonest = [shelf[key] for key in shelf.ids()], []
    for faction in factions:
        kinds = next(getattr(faction, key) for key in ("datasheets", "fighters", "models") if hasattr(faction, key))
        builds = [kind.build for kind in kinds]
        commonest.append(max(builds, key=builds.count))
    assert len(set(commonest)) == len({faction.colours for faction in factions}) == len(factions)


@pytest.mark.parametrize(("build", "body"), [(Build.TROOPER, BASE), (Build.CARRIER, HULL)])
def test_a_rim_follows_the_palette(monkeypatch, build, body):
    before = grey(build, body)
    monkeypatch.setattr(theme, "SIDES", [(255, 255, 255)])
    assert differing(before, grey(build, body)) > 40
