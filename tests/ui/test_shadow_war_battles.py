import pytest

from tests.hive import Hive, boy, scout, veteran
from wargame.files.library import library

pytestmark = pytest.mark.usefixtures("against_recruit")
SHELVES = library("shadow-war")
TOWER = [
    {
        "kind": "ruin",
        "outline": [[14, 22], [18, 22], [18, 26], [14, 26]],
        "floors": [{"outline": [[14, 22], [18, 22], [18, 26], [14, 26]]}],
    },
    {"kind": "ladder", "at": [13.9, 24], "angle": 90},
]


def show(mouse, position):
    mouse.app.show_battle(position.battle)
    mouse.screen.session.autosave = None
    return mouse.wait()


def test_a_quick_battle_is_played_from_the_menu_to_the_result(mouse):
    mouse.click("edition:shadow-war", "quick battle").wait()
    assert (mouse.battle.rules.title, mouse.battle.state.round) == ("Kill Team Fight", 1)
    assert {"models", "move", "attack"} <= mouse.play_to_the_result()


@pytest.mark.parametrize(("place", "mission"), list(enumerate(SHELVES.missions.ids())))
def test_every_mission_is_played_with_the_mouse_from_both_sides(mouse, place, mission):
    field = SHELVES.battlefields.ids()[place % 3]
    mouse.click("new battle", "edition:shadow-war", "mission", f"pick:{mission}", "battlefield", f"pick:{field}")
    mouse.click(
        "team:1", f"pick:{SHELVES.factions['grey-knights'].team}", "player:1:human", f"caches:{place % 2}", "start"
    )
    assert mouse.battle.rules.title == SHELVES.missions[mission].name
    assert {"place", "move"} <= mouse.play_to_the_result()


def test_a_curtain_keeps_the_task_of_hit_and_run(mouse):
    mouse.click(
        "new battle", "edition:shadow-war", "mission", "pick:hit-and-run", "player:1:human", "attacker:first", "start"
    )
    while mouse.wait().decision.kind != "task":
        mouse.give(mouse.decision.default)
    mouse.give(mouse.decision.default)
    assert [spot.id for spot in mouse.app.canvas.hotspots] == ["hand over"]
    view = mouse.wait().screen.session.playback.view
    assert (view.player, view.rules.progress(view)) == (1, "setting up")


def test_one_drag_sends_a_fighter_up_a_ladder(mouse):
    t = Hive(scout(at=(13, 24)), boy(at=(40, 40)), TOWER).phase("movement")
    show(mouse, t).drag((13, 24, 3), (14.8, 24, 3))
    assert t[0].body.z == 3


def test_overwatch_is_fired_at_the_point_that_is_clicked(mouse):
    t = Hive(veteran("lasgun", tokens=["overwatch"]), boy(at=(20, 22))).move(1, (20, 26, 0))
    t.dice += [5, 1]
    show(mouse, t).click_table((20, 25, 0))
    assert (t[1].body.point, t.lot()) == ((20, 25, 0), "pinned")


def test_the_card_names_who_is_wholly_and_who_partly_under_a_template(mouse, monkeypatch):
    orks = [
        boy(name="Aimed", at=(17, 24)),
        boy(name="Near", at=(17, 25.5)),
        boy(name="Rim", at=(19.5, 24)),
        boy(name="Clear", at=(17, 30)),
    ]
    show(mouse, Hive(veteran("frag-grenades"), orks).aim()).click_model(1)
    written = []
    paragraph = mouse.app.canvas.paragraph
    monkeypatch.setattr(
        mouse.app.canvas, "paragraph", lambda text, *more: written.append(text) or paragraph(text, *more)
    )
    mouse.frame()
    named = {
        how: [o.member["name"] for o in orks if any(how in t.lower() and o.member["name"] in t for t in written)]
        for how in ("wholly", "partly")
    }
    assert named == {"wholly": ["Aimed", "Near"], "partly": ["Rim"]}
