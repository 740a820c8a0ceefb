from tests.editions.kill_team.rules.cases import differs, use
from tests.skirmish import BOY, MARINE, Skirmish, model

ZONES = {"division": (0,), "zones": (0, 1)}
NEXT_ROUND = [6, 6, 1, 1]


def at_two_markers(table, mission, cp=(2, 0), phase="End"):
    marines = [model(MARINE), model(MARINE, at=(5, 3))]
    return table(
        marines,
        model(BOY, at=(30, 11)),
        mission=mission,
        markers=[(6, 11), (6, 3)],
        phase=phase,
        cp=cp,
        notes=ZONES,
        dice=NEXT_ROUND,
    )


@differs("disrupt-supply-line", having=1, lacking=2)
def test_disrupt_supply_line_destroys_one_marker_a_round(table):
    t = use(at_two_markers(table, "disrupt-supply-lines"), "disrupt-supply-line", "marker:0")
    assert t.state.round == 2
    return len(t.state.markers)


@differs("cause-mayhem", having=0, lacking=2)
def test_cause_mayhem_may_be_used_again_as_the_round_end_is_no_phase(table):
    t = use(at_two_markers(table, "feint"), "cause-mayhem", "marker:0")
    return len(use(t, "cause-mayhem").state.markers)


@differs("protect-the-assets", having=False, lacking=True)
def test_protect_the_assets_guards_a_marker_that_the_attacker_controls(table):
    marines = [model(MARINE), model(MARINE, at=(6, 9))]
    t = table(
        marines,
        model(BOY, at=(8, 12)),
        mission="disrupt-supply-lines",
        markers=[(6, 11)],
        phase="Start End",
        cp=(1, 2),
        notes=ZONES,
        dice=NEXT_ROUND,
    )
    return "disrupt-supply-line" in use(t, "protect-the-assets").options


@differs("youre-going-nowhere", having=False, lacking=True)
def test_youre_going_nowhere_stops_a_fall_back(table):
    t = table(model(MARINE), model(BOY, gap=0.5), mission="ambush", phase="Movement", cp=(1, 0), notes=ZONES)
    return not use(t, "youre-going-nowhere").until("move", 1).act(1).over


@differs("slink-away", having="left", lacking="on table")
def test_slink_away_escapes_on_a_six(table):
    t = table(model(MARINE), model(BOY, gap=20), mission="ambush", phase="Movement", cp=(0, 1), notes=ZONES)
    return use(t, "slink-away", dice=[6])[1].status


def test_slink_away_fails_on_a_five():
    t = Skirmish(model(MARINE), model(BOY, gap=20), mission="ambush", phase="Movement", cp=(0, 1), notes=ZONES)
    assert t.do("slink-away", dice=[5])[1].on_table


@differs("reinforcements-inbound", having=False, lacking=True)
def test_reinforcements_inbound_takes_one_from_nerve_tests(table):
    boys = [model(BOY, at=(30, 11), flesh=1), model(BOY, wounds=0), *(model(BOY, at=(35, y)) for y in (2, 20))]
    t = table(model(MARINE), boys, mission="feint", phase="Morale", cp=(0, 1), notes=ZONES, dice=[6])
    return "shaken" in use(t, "reinforcements-inbound").finish()[1].tokens


@differs("cut-off-the-head", having=True, lacking=False)
def test_cut_off_the_head_re_rolls_ones_to_wound_the_leader(table):
    t = table(model(MARINE), model(BOY, gap=15, specialism="Leader"), mission="assassinate", cp=(1, 0), notes=ZONES)
    t = use(t, "cut-off-the-head").act().attack("boltgun", 1, dice=[6, 1, 2])
    return ("Re-roll", 2) in t.rolls


@differs("staying-low", having=[2], lacking=[1, 2])
def test_staying_low_hides_the_leader_behind_a_closer_model(table):
    boys = [model(BOY, gap=15, specialism="Leader"), model(BOY, at=(14, 5))]
    t = table(model(MARINE), boys, mission="assassinate", cp=(0, 2), notes=ZONES)
    return use(t, "staying-low").until("shoot").act().pending.targets("boltgun")
