import json
import re
from pathlib import Path

import pytest

from wargame.editions import edition
from wargame.files.checking import check
from wargame.files.checking.outline import Node, lines_of
from wargame.files.documents import decode

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.fixture
def spoilt(tmp_path):
    """Checks a file with some changes. Each fault comes with the text of the line that it names."""

    def spoilt(source, *changes):
        source = source if isinstance(source, Path) else next(EXAMPLES.glob(f"*/{source}.toml"))
        text = source.read_text("utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (path := tmp_path / source.name).write_text(text, "utf-8")
        faults = check(path, list(source.parent.iterdir()) if "faction =" in text else ()).faults
        return [(fault, text.split("\n")[fault.line - 1] if fault.line else None) for fault in faults]

    return spoilt


@pytest.mark.parametrize(
    ("name", "slips"),
    [
        (
            "void-miners",
            [
                ('wargear = ["rivet-gun"', 'wargear = ["rivit-gun"', "datasheets[1].wargear[1]", "rivet-gun"),
                ('"Veteran"]', '"Vetran"]', "datasheets[1].specialisms[4]", "Veteran"),
                ("base = 25", "bases = 25", "datasheets[1].bases", "base"),
                ("WS = 4", "WS = 44", "datasheets[1].models[1].profile.WS", None),
                ("Ld = 8, Sv = 4", 'Ld = 8, Sv = "4+"', "datasheets[1].models[2].profile.Sv", "4"),
                ('on = "invulnerable"', 'on = "invunerable"', "rules.stocky.effects[1].on", "invulnerable"),
            ],
        ),
        (
            "the-drain-gang",
            [
                ('"Chainsword"', '"Chainsord"', "models[1].wargear[1]", "Chainsword"),
                ('"Dodge"', '"Doge"', "models[2].skills[1]", "dodge"),
                ('"Rat", wargear = ["Laspistol"]', '"Ratt", wargear = ["Laspistol"]', "models[4].model", "Rat"),
            ],
        ),
        (
            "frontier-militia",
            [
                ('"autocannon @', '"autocanon @', "models[3].wargear[1]", "autocannon"),
                ('rules = ["stubborn"]', 'rules = ["stuborn"]', "units[2].rules[1]", "stubborn"),
                ("meltagun = 8", "meltgun = 8", "units[2].options[1].offers.meltgun", "meltagun"),
            ],
        ),
        (
            "pump-house",
            [
                ('"wargame-battlefield"', '"wargame-map"', "format", "wargame-battlefield"),
                ('"shadow-war"', '"shadow-wars"', "edition", "shadow-war"),
                ('"walkway", line', '"walkwy", line', "terrain[3].kind", "walkway"),
                ("[29.1, 18], angle", "[29.1, 18], angel", "terrain[5].angel", "angle"),
            ],
        ),
        ("moorland", [('"rubble", name = "cairns"', '"ruble"', "entries[11].features[1].piece.kind", "rubble")]),
        ("claim-jumpers", [('"short edges"', '"short edge"', "setup[3].layout", "short edges")]),
        (SAMPLES / "settings-1.toml", [('"fast"', '"fsat"', "speed", "fast")]),
    ],
)
def test_every_slip_is_found_at_once_with_its_place_and_what_was_meant(spoilt, name, slips):
    found = spoilt(name, *(slip[:2] for slip in slips))
    assert [(fault.place, fault.meant) for fault, _ in found] == [slip[2:] for slip in slips]
    assert all(slip[1] in line for slip, (_, line) in zip(slips, found, strict=True))


def test_what_is_left_out_to_read_on_causes_no_further_fault(spoilt):
    found = spoilt("void-miners", ('name = "Stocky"\n', ""), ("points = 12", 'points = "lots"'))
    assert [(fault.place, fault.message) for fault, _ in found] == [
        ("datasheets[1].models[2].points", "Input should be a whole number, not 'lots'"),
        ("rules.stocky", '"name" is missing'),
    ]


def test_it_reads_on_past_slips_in_the_toml(spoilt):
    changes = (
        ('"Shift Nine"', "“Shift Nine”"),
        ('"Leader" },', '"Leader" }'),
        ('"Veteran"', "Veteran"),
        ("cutter", "cuter"),
    )
    assert [fault.meant for fault, _ in spoilt("shift-nine", *changes)] == [
        'name = "Shift Nine"',
        '{ name = "Orsa", model = "Foreman", specialism = "Leader" },',
        "Rock cutter",
        '{ name = "Tekla", model = "Miner", specialism = "Veteran" },',
    ]


def test_the_edition_is_found_even_for_a_file_with_a_fault(spoilt):
    ((fault, _),) = spoilt("turf-war", ('edition = "shadow-war"', ""), ('"fight"', '"figth"'))
    assert (fault.place, fault.meant) == ("plot", "fight")


@pytest.mark.parametrize(
    ("name", "change", "says", "where"),
    [
        ("shift-nine", ('"Veteran"', '"Sniper"'), "not legal: Tekla.*Sniper", "Tekla"),
        ("harvest-watch", ("points = 200", "points = 100"), "not legal: .*100", "[[units]]"),
        ("ore-dock", ("[20, 15]", "[200, 15]"), "off the table", "[200, 15]"),
        ("void-miners", ('name = "Foreman"', 'name = "Miner"'), "is the name on line", "Miner"),
        (SAMPLES / "save-1.json", ('"seed": ', '"seed": "x", "sede": '), "Unknown key", "{"),
    ],
)
def test_what_reads_well_can_still_be_at_fault(spoilt, name, change, says, where):
    (fault, line), *_ = spoilt(name, change)
    assert re.search(says, fault.message)
    assert where in (line or "{")


def test_a_failure_in_the_trial_battle_is_a_fault_and_no_traceback(spoilt, monkeypatch):
    rules = type(edition("shadow-war")).rules

    def fussy(self, setup):
        return {}["edge"] if setup["mission"].name == "Turf War" else rules(self, setup)

    monkeypatch.setattr(type(edition("shadow-war")), "rules", fussy)
    assert [fault.message for fault, _ in spoilt("turf-war")] == ["a battle of it stops the game (KeyError: 'edge')"]


@pytest.mark.parametrize(
    ("content", "says"),
    [(b"", "empty"), (b"\x81\xff", "not text"), (b"a = 1", "does not say what it is"), (b"a = " + b"[" * 9000, "deep")],
    ids=["empty", "binary", "other", "deep"],
)
def test_a_file_that_is_none_of_ours_has_one_fault(tmp_path, content, says):
    (tmp_path / "a.toml").write_bytes(content)
    (fault,) = check(tmp_path / "a.toml").faults
    assert says in fault.message


def test_a_file_of_the_users_whose_id_is_taken_is_at_fault(home):
    home.mkdir()
    text = (EXAMPLES / "kill-team/claim-jumpers.toml").read_text("utf-8")
    (home / "feint.toml").write_text(text.replace("Claim Jumpers", "Feint"), "utf-8")
    assert 'there is a mission "feint" already' in check(home / "feint.toml").faults[0].message


@pytest.mark.parametrize("as_json", [False, True])
def test_every_value_knows_its_line(as_json):
    text = (
        "a = '''x\n] # = \"\n'''\n\"b c\".d = [ # [\n 1,\n { e = \"}\\\"\" },\n]\n"
        "[[t]]\n[[t.u]]\n[[t]]\n[[t.u]]\n[[t.u]]\nv = 2\n[t.w]\nx = 3"
    )
    document = decode(text)
    text = json.dumps(document, indent=1) if as_json else text
    lines = {node.place: node.line for node in Node(document, (), lines_of(text)).walk()}
    for place, key in (("b c.d[2].e", "e"), ("t[2].u[2].v", "v"), ("t[2].w.x", "x")):
        assert re.search(rf'\b{key}"?(:| =)', text.split("\n")[lines[place] - 1])
