"""The command roster: founding it, picking a kill team from it, and adding to it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from wargame.editions.campaign.questions import Refit, Selection
from wargame.editions.campaign.run import Saga
from wargame.editions.kill_team import battle_forged
from wargame.editions.kill_team.armies import Faction, Force, Member, Team
from wargame.editions.kill_team.campaign import options
from wargame.editions.kill_team.campaign.display import dossier
from wargame.editions.kill_team.campaign.mission_table import stakes
from wargame.editions.kill_team.campaign.muster import FIRST_ROSTER, Muster
from wargame.editions.kill_team.campaign.picking import any_team, best_pick
from wargame.editions.kill_team.campaign.records import (
    LEVELS,
    STEPS,
    Campaign,
    Command,
    FireTeam,
    Lineup,
    Operative,
)
from wargame.editions.kill_team.campaign.war_effort import played, starting_resources
from wargame.editions.kill_team.campaign.workshop import MusterWorkshop
from wargame.editions.kill_team.cards import Card, cards_of
from wargame.editions.kill_team.missions import Role
from wargame.editions.kill_team.workshop import KillTeamWorkshop
from wargame.editions.workshop import having
from wargame.names import plural

ESCALATED = 150
_BENCHED = "Those you leave out stay on the command roster."
NO_TEAM = f"No Battle-forged team of {battle_forged.POINTS} points can be picked: it needs a Leader and two others."


def _entered(run: Campaign, seat: int) -> Team:
    team = run.members[seat].team
    assert isinstance(team, Team)
    return team


def objections(team: Team, faction: Faction, any_wargear: bool) -> list[str]:
    cards = cards_of(Force.model_construct(faction=faction, team=team))
    faults = battle_forged.model_faults(cards)
    found = [each.text for each in faults if not any_wargear or each.rule not in ("wargear", "specialism")]
    if not any_wargear and any(each.rule == "wargear" for each in faults):
        found.append(f'The option "{options.ANY_WARGEAR.name}" lets such models in.')
    for name in dict.fromkeys(of.fire_team for of in cards if of.fire_team):
        if len({frozenset(of.member.advance_rules(faction)) for of in cards if of.fire_team == name}) > 1:
            found.append(f"The members of its {name} fire team must all have the same advances.")
    return found + [NO_TEAM] * (not any_team(cards, battle_forged.POINTS))


def _named(run: Campaign, seat: int, force: Command, members: Sequence[Member]) -> Sequence[Member]:
    """With names that nobody on the roster has had."""
    if all(each.name for each in members):
        return members
    everyone = having(_entered(run, seat), [*(each.member for each in force.roster), *members])
    named: Team = run.supplies.named(KillTeamWorkshop(run.faction(seat), None, None), everyone, run.whim())
    return named.models[len(force.roster) :]


def _enrol(force: Command, faction: Faction, member: Member) -> Operative:
    """One that comes with levels has the least experience that they take."""
    abilities = tuple(battle_forged.chosen_abilities(Card(faction, member, "")))
    listed = member.model_copy(update={"abilities": abilities, "advances": ()})
    force.roster.append(operative := Operative(member=listed, experience=LEVELS[len(abilities)]))
    if name := operative.member.fire_team(faction):
        advances = tuple(member.advance_rules(faction))
        force.fire_teams.setdefault(name, FireTeam(experience=LEVELS[len(advances)], advances=advances))
    return operative


def found_command(run: Campaign, seat: int) -> Command:
    missed = min((played(run, other) for other in run.active), default=0)
    force = Command(resources=starting_resources(run, seat), missed=missed)
    for member in _named(run, seat, force, _entered(run, seat).models):
        _enrol(force, run.faction(seat), member)
    return force


def forget_empty_fire_teams(force: Command, faction: Faction) -> list[str]:
    empty = [name for name in force.fire_teams if not force.members_of(faction, name)]
    force.fire_teams = {name: each for name, each in force.fire_teams.items() if name not in empty}
    return empty


def _dearest(cards: Sequence[Card], count: int) -> list[int]:
    """The places of the specialists and the dearest others, and if they make no team, first of three who do."""
    ranked = sorted(cards, key=lambda of: (not of.member.specialism, -of.points))
    if not any_team(ranked[:count], battle_forged.POINTS):
        core = any_team(cards, battle_forged.POINTS)[: battle_forged.FEWEST]
        ranked.sort(key=lambda of: of not in core)
    return sorted(map(cards.index, ranked[:count]))


@STEPS.add
def keep_twelve(run: Campaign, seat: int) -> Saga[None]:
    force, faction = run.force(seat), run.faction(seat)
    if len(force.roster) <= FIRST_ROSTER or run.battles_of(seat):
        return
    cards = [force.card(faction, each) for each in force.roster]

    def faults(places: Sequence[int]) -> list[str]:
        if len(places) > FIRST_ROSTER:
            return [f"A command roster starts with up to {FIRST_ROSTER} models."]
        return [] if any_team([cards[place] for place in places], battle_forged.POINTS) else [NO_TEAM]

    kept = yield Selection(
        seat=seat,
        title="The command roster",
        prompt=f"A roster starts with up to {FIRST_ROSTER} models. More can be enlisted after the first mission.",
        candidates=[dossier(force, faction, each) for each in force.roster],
        faults=faults,
        summary=lambda places: f"{len(places)} of {FIRST_ROSTER} models, {sum(cards[n].points for n in places)} points",
        suggest=lambda: _dearest(cards, FIRST_ROSTER),
    )
    run.heading(seat, "The command roster")
    left = ", ".join(each.name for place, each in enumerate(force.roster) if place not in kept)
    run.note(f"{run.name(seat)} starts with {plural(len(kept), 'model')}, and leaves out {left}.")
    force.roster = [force.roster[place] for place in kept]
    forget_empty_fire_teams(force, faction)


def _has_escalated(run: Campaign) -> bool:
    after = run.option(options.ESCALATION.id)
    return after != "off" and all(played(run, seat) >= int(after) for seat in run.active)


def _muster(run: Campaign, side: int) -> Muster:
    operation = run.world.operation
    assert operation.mission
    seat, limit = operation.seats[side], ESCALATED if _has_escalated(run) else battle_forged.POINTS
    limit += operation.mission.defenders_extra_points * (side == Role.DEFENDER.side)
    pathfinder = operation.pathfinder[1] if operation.pathfinder and operation.pathfinder[0] == seat else None
    founders = _entered(run, seat).models
    return Muster(run.faction(seat), run.force(seat), founders, limit, not run.battles_of(seat), pathfinder)


@STEPS.add
def pick_team(run: Campaign, side: int) -> Saga[None]:
    operation, muster = run.world.operation, _muster(run, side)
    seat, mission = operation.seats[side], operation.mission
    if not (best := best_pick(muster, run.whim())):
        muster = replace(muster, scratch=True)
        best = best_pick(muster, run.whim())
    assert best and mission
    blank = Lineup(name=run.name(seat), faction=_entered(run, seat).faction, colours=_entered(run, seat).colours)
    advised = having(blank, (of.member for of in best.cards)).model_copy(update={"disbanded": best.disbanded})
    last = having(blank, (muster.cards[number].member for number in muster.force.team if number in muster.cards))
    role = "".join(f", as the {each.lower()}" for each in mission.roles[side : side + 1])
    lineup = yield Refit(
        seat=seat,
        title="Pick your kill team",
        prompt=f"{mission.name}{role}, with up to {muster.limit} points. {stakes(mission)} {_BENCHED}",
        shop=MusterWorkshop(muster, mission, side),
        team=last if last.models else having(blank, (each for each in advised.models if each.number is not None)),
        suggest=advised.plain,
        secret=True,
    )
    operation.lineups += (lineup,)


def _take_on(run: Campaign, side: int, lineup: Lineup) -> None:
    seat, muster = run.world.operation.seats[side], _muster(run, side)
    force, faction = muster.force, muster.faction
    for name in dict.fromkeys(lineup.disbanded):
        for operative in force.members_of(faction, name).values():
            operative.gone, operative.convalescing = "Disbanded", False
        del force.fire_teams[name]
        run.note(f"The {name} fire team is disbanded.", "warning")
    old = set() if muster.first_mission else set(force.fire_teams)
    newcomers = iter(_named(run, seat, force, [each.member for each in lineup.models if each.number is None]))
    team = []
    for each in lineup.models:
        if each.number is None:
            operative = _enrol(force, faction, next(newcomers))
            operative.new_recruit = operative.member.fire_team(faction) in old
            what = " ".join(filter(None, (each.model, each.specialism and f"({each.specialism})")))
            run.note(
                f"{operative.name}, {what}, joins {'as a New Recruit' if operative.new_recruit else 'the roster'}."
            )
        elif each.name:
            operative = force.roster[each.number]
            operative.member = operative.member.model_copy(update={"name": each.name})
        team.append(len(force.roster) - 1 if each.number is None else each.number)
    force.team = tuple(team)
    fielded = kill_team(run, seat)
    names = ", ".join(each.name or each.model for each in fielded.models)
    run.note(f"{plural(len(team), 'model')}, {fielded.force(faction)} of {muster.limit} points: {names}.")


@STEPS.add
def reveal_teams(run: Campaign) -> None:
    operation = run.world.operation
    for side, lineup in enumerate(operation.lineups):
        run.heading(operation.seats[side], f"Kill team: {run.name(operation.seats[side])}")
        _take_on(run, side, lineup)
    operation.lineups = ()


def _as_team(run: Campaign, seat: int, operatives: Iterable[Operative], command_roster: bool) -> Team:
    models = tuple(run.force(seat).fielded(run.faction(seat), each) for each in operatives)
    changes = {"name": run.name(seat), "models": models, "command_roster": command_roster, "points": None}
    return _entered(run, seat).model_copy(update=changes)


def kill_team(run: Campaign, seat: int) -> Team:
    force = run.force(seat)
    return _as_team(run, seat, (force.roster[number] for number in force.team), command_roster=False)


def command_roster(run: Campaign, seat: int) -> Team:
    """The best twenty, as single battles allow no more. If all are dead, the team that it entered with."""
    force = run.force(seat)
    serving = list(force.serving.values())
    places = _dearest([force.card(run.faction(seat), each) for each in serving], battle_forged.MOST)
    return _as_team(run, seat, (serving[n] for n in places), command_roster=True) if places else _entered(run, seat)
