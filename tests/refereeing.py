"""Small sandboxes, and a referee who meddles at random."""

from contextlib import suppress
from functools import cache

from wargame.editions import edition
from wargame.engine.corrections import Adjust, Opening, Put
from wargame.engine.sandbox import Sandbox
from wargame.errors import IllegalAnswer
from wargame.files.drafts import workshop_for
from wargame.files.library import library
from wargame.ui.practice.referees import referee_of
from wargame.ui.practice.snapping import snapped

TEAMS = {
    "kill-team": (("adeptus-astartes", "Intercessor", "Scout"), ("orks", "Ork Boy", "Ork Boy")),
    "shadow-war": (("space-marine-scouts", "Scout Sergeant", "Scout"), ("orks", "Boss Nob", "Boy")),
    "40k-third": (("space-marines", "Tactical Squad", "Predator Destructor"), ("orks", "Warboss", "Tankbustas")),
}


def _side(name, faction, *recruits):
    shop = workshop_for(name, {"faction": faction})
    team = shop.blank("A team", faction)
    for wanted in recruits:
        offered = {option.label: option.more for group in shop.recruits(team) for option in group.options}
        team = shop.read(offered[wanted].plain())
    return {"faction": shop.faction, "team": team}


@cache
def small_rules(name, players=("human", "human"), teams=None, mission=None, **switches):
    """On a bare table."""
    game, shelves = edition(name), library(name)
    size = shelves.battlefield(game.default_battlefield, 0).size
    setup = {
        "edition": name,
        "mission": shelves.missions[mission or game.default_mission],
        "battlefield": {"name": "Bare", "text": "Nothing.", "size": size},
        "players": players,
        "switches": {"referee": "on", "practice": "on"} | switches,
        "sides": [_side(name, *each) for each in teams or TEAMS[name]],
    }
    return game.rules(setup)


def sandbox(name, phase="Movement", side=0, **more):
    rules = small_rules(name, **more)
    return Sandbox(referee_of(name), rules, 1, Opening(1, rules.phases.index(phase), side))


def setting(model, label, value=1):
    return Adjust(0, model, label, value)


def put(model, x, y, together=True):
    return Put(model, (x, y, 0.0), 0.0, together)


def meddle(draft, rng, times):
    """Tries so many corrections, half of the moves beside another model."""
    for _ in range(times):
        play, referee = draft.play, draft.referee
        model, terrain = rng.choice(play.state.models), play.rules.terrain
        if rng.random() < 0.4:
            x, y = rng.uniform(0, terrain.width), rng.uniform(0, terrain.depth)
            if rng.random() < 0.5 and (crowd := play.crowd()):
                x, y = (each + rng.uniform(-1, 1) for each in rng.choice(crowd).point[:2])
            wish = Put(model.id, (x, y, rng.choice(terrain.surfaces(x, y))), rng.uniform(-3, 3), rng.random() < 0.5)
            correction = snapped(draft, wish) or wish
        else:
            side, of_side = rng.randrange(len(play.state.sides)), rng.random() < 0.1
            dials = referee.side_dials(play, side) if of_side else referee.model_dials(play, model)
            if not dials:
                continue
            dial = rng.choice(dials)
            correction = Adjust(side, None if of_side else model.id, dial.label, rng.randint(dial.least, dial.most))
        with suppress(IllegalAnswer):
            draft.add(correction)
