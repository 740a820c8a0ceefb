"""Kill Team's campaign: a war over four resources, fought by command rosters that grow in experience."""

from wargame.editions.campaign.course import Course, Match, fair_groups
from wargame.editions.campaign.display import Amendable, Dossier
from wargame.editions.campaign.ledger import Charter, Ending
from wargame.editions.kill_team.armies import Faction, Team
from wargame.editions.kill_team.campaign import options, referee, rosters, war_effort
from wargame.editions.kill_team.campaign.consequences import close_operation, count_casualties, count_resources
from wargame.editions.kill_team.campaign.display import dossier
from wargame.editions.kill_team.campaign.experience import gain_experience
from wargame.editions.kill_team.campaign.mission_table import choose_mission
from wargame.editions.kill_team.campaign.records import STEPS, Campaign, Command, Operation, War
from wargame.editions.kill_team.campaign.report import fight
from wargame.editions.kill_team.words import Resource
from wargame.editions.workshop import Cells


def _match(run: Campaign, seats: tuple[int, ...], text: str) -> Match:
    return Match(seats, " against ".join(map(run.name, seats)), text)


class KillTeamCourse(Course[Command, War]):
    force_type = Command
    world_type = War
    steps = STEPS
    options = options.OPTIONS

    def objections(self, charter: Charter, team: Team, faction: Faction, seat: int) -> list[str]:
        return rosters.objections(team, faction, charter.options.get(options.ANY_WARGEAR.id) == "on")

    def force(self, run: Campaign, seat: int) -> Command:
        return rosters.found_command(run, seat)

    def matches(self, run: Campaign) -> list[Match]:
        if run.world.sudden_death:
            seats = war_effort.next_to_duel(run)
            final = len(seats) == len(war_effort.contenders(run))
            return [
                _match(run, seats, f"Sudden death: the winner {'takes the campaign' if final else 'goes through'}.")
            ]

        def idleness(seats: tuple[int, ...]) -> tuple[bool, int]:
            """A battle that cannot change the war comes last."""
            done = [war_effort.has_played_all(run, seat) for seat in seats]
            return all(over or run.force(seat).guerrilla for seat, over in zip(seats, done, strict=True)), sum(done)

        usual = min(int(run.option(options.SIDES.id)), len(run.active))
        sizes = sorted(range(2, min(war_effort.MOST_SIDES, len(run.active)) + 1), key=lambda size: size != usual)
        return [
            _match(run, seats, f"A battle of {size} teams." * (size > 2))
            for size in sizes
            for seats in sorted(fair_groups(run, run.active, size), key=idleness)
        ]

    def begin(self, run: Campaign, match: Match) -> None:
        run.world.operation, sides = Operation(seats=match.seats), range(len(match.seats))
        before = choose_mission(), *map(rosters.pick_team, sides), rosters.reveal_teams()
        after = count_resources(), *map(count_casualties, sides), *map(gain_experience, sides), close_operation()
        run.then(*map(rosters.keep_twelve, match.seats), *before, fight(), *after)

    def verdict(self, run: Campaign) -> Ending | None:
        return war_effort.verdict(run)

    def goal(self, run: Campaign) -> str:
        return war_effort.goal(run)

    def rank(self, run: Campaign, seat: int) -> tuple[int, ...]:
        force, wins = run.force(seat), run.wins(seat)
        figures = (wins, force.total) if war_effort.is_won_by(run, options.WINS) else (force.total, wins)
        return seat not in run.world.knocked_out, not force.guerrilla, *figures

    def standing(self, run: Campaign, seat: int) -> Cells:
        force = run.force(seat)
        return *((each.value, str(force.holds(each))) for each in Resource), ("Roster", str(len(force.serving)))

    def status(self, run: Campaign, seat: int) -> str:
        return "Knocked out" if seat in run.world.knocked_out else "Guerrillas" * run.force(seat).guerrilla

    def measures(self, run: Campaign, seat: int) -> dict[str, int]:
        force = run.force(seat)
        return {"All resources": force.total} | {each.value: force.holds(each) for each in Resource}

    def dossiers(self, run: Campaign, seat: int) -> list[Dossier]:
        force = run.force(seat)
        ranked = sorted(force.roster, key=lambda each: (bool(each.gone), not each.member.specialism))
        return [dossier(force, run.faction(seat), each) for each in ranked]

    def amendables(self, run: Campaign, seat: int) -> list[Amendable]:
        return list(referee.amendables(run, seat))

    def amend(self, run: Campaign, seat: int, key: str, value: int) -> None:
        referee.amend(run, seat, key, value)

    def roster(self, run: Campaign, seat: int) -> Team:
        return rosters.command_roster(run, seat)


COURSE = KillTeamCourse()
