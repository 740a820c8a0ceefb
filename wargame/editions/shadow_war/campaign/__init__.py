"""Shadow War's campaign: gather promethium caches, and then win one more mission."""

from typing import Any

from wargame.editions.base import OPEN_PLAY, Switch
from wargame.editions.campaign.course import Course, Match
from wargame.editions.campaign.display import Amendable, Dossier
from wargame.editions.campaign.ledger import Charter, Ending
from wargame.editions.shadow_war import recruitment, words
from wargame.editions.shadow_war.armies import Team
from wargame.editions.shadow_war.campaign import dossiers
from wargame.editions.shadow_war.campaign.advances import advance, mark_recruits, promote
from wargame.editions.shadow_war.campaign.battle import fight
from wargame.editions.shadow_war.campaign.briefing import choose_mission, hire, roll_subplots
from wargame.editions.shadow_war.campaign.captivity import after_rescue, held, names, parley, release_all
from wargame.editions.shadow_war.campaign.injuries import recover, serious_injuries
from wargame.editions.shadow_war.campaign.promethium import claim_promethium
from wargame.editions.shadow_war.campaign.records import STEPS, Fighter, KillTeam, Party, Sprawl, War
from wargame.editions.shadow_war.campaign.resupply import resupply
from wargame.editions.shadow_war.campaign.roster import enrolled, goal, in_the_field, living, strength, team_of
from wargame.editions.shadow_war.cards import cards_of
from wargame.editions.shadow_war.edition import EDITION
from wargame.editions.shadow_war.words import Role
from wargame.editions.workshop import Cells, having
from wargame.engine.switches import PRACTICE, REFEREE

_PER_BATTLE = (words.Switch.CACHES, words.Switch.ATTACKER, REFEREE, PRACTICE)
"""The campaign settles these itself."""


@STEPS.add
def close_mission(run: War) -> None:
    run.world.parties, run.world.mission, run.world.outcome = [], None, None


class ShadowWarCourse(Course[KillTeam, Sprawl]):
    force_type, world_type, steps = KillTeam, Sprawl, STEPS
    options = (
        Switch(
            "goal",
            "Caches to gather",
            "With this many, one more win takes the campaign.",
            ("5", "8", "10", "15", "20", "30"),
            "15",
        ),
        Switch(
            "missions",
            "Missions",
            "Whether people may agree on a mission, or always roll for it.",
            ("agree", "roll"),
            "agree",
        ),
        Switch("subplots", "Subplots", "Each side rolls a subplot before a mission.", default="on"),
        *(switch for switch in EDITION.switches if switch.id not in _PER_BATTLE),
    )

    def objections(self, charter: Charter, team: Any, faction: Any, seat: int) -> list[str]:
        if charter.options.get(OPEN_PLAY) != "on":
            return recruitment.breaches(team, faction)
        cards = cards_of(faction, team.models)
        hired = [of.name for of in cards if of.role in (Role.OPERATIVE, Role.RETINUE)]
        found = [f"{name}: in a campaign, special operatives are hired with caches." for name in hired]
        leaders = sum(of.role is Role.LEADER for of in cards)
        return found + ["It needs exactly one leader, even in open play."] * (leaders != 1)

    def force(self, run: War, seat: int) -> KillTeam:
        team = run.members[seat].team
        assert isinstance(team, Team)
        team = having(team, (each.model_copy(update={"number": None}) for each in team.models))
        fighters = [Fighter(member=member) for member in enrolled(run, seat, team, 0)]
        return KillTeam(sub_faction=team.sub_faction, fighters=fighters)

    def dropped(self, run: War, seat: int) -> None:
        release_all(run, seat)

    def matches(self, run: War) -> list[Match]:
        found = []
        for match in super().matches(run):
            pairs = [(owner, captor) for owner in match.seats for captor in match.seats if held(run, owner, captor)]
            lines = [f"{run.name(captor)} holds {names(held(run, owner, captor))}." for owner, captor in pairs]
            lines += [f"A final mission for {run.name(seat)}." for seat in match.seats if self.status(run, seat)]
            found.append((run.world.next_rescue not in pairs, match._replace(text=" ".join(lines))))
        return [match for _, match in sorted(found, key=lambda each: each[0])]

    def begin(self, run: War, match: Match) -> None:
        run.world.parties = [Party(seat=seat) for seat in match.seats]
        rewards = (recover, serious_injuries, claim_promethium, advance, mark_recruits, promote, resupply)
        run.then(
            parley(),
            *map(hire, match.seats),
            choose_mission(),
            roll_subplots(),
            fight(),
            after_rescue(),
            *(step(seat) for step in rewards for seat in match.seats),
            close_mission(),
        )

    def verdict(self, run: War) -> Ending | None:
        if (victor := run.world.victor) is None:
            return None
        return Ending(
            winner=victor, reason=f"{run.name(victor)} gathered {goal(run)} caches, and won its final mission."
        )

    def goal(self, run: War) -> str:
        return f"Gather {goal(run)} promethium caches, and then win one more mission."

    def rank(self, run: War, seat: int) -> tuple[int, ...]:
        return run.force(seat).caches, run.wins(seat)

    def standing(self, run: War, seat: int) -> Cells:
        team = run.force(seat)
        return (
            ("Caches", f"{team.caches}/{goal(run)}"),
            ("Fighters", str(len(living(run, seat)))),
            ("Points", f"{strength(run, seat):,}"),
            ("Fallen", str(len(team.fallen))),
        )

    def status(self, run: War, seat: int) -> str:
        return "Final mission" * (run.force(seat).caches >= goal(run) and run.world.victor is None)

    def measures(self, run: War, seat: int) -> dict[str, int]:
        return {"Caches": run.force(seat).caches, "Points": strength(run, seat), "Fighters": len(living(run, seat))}

    def dossiers(self, run: War, seat: int) -> list[Dossier]:
        team = run.force(seat)
        return [dossiers.dossier(run, seat, each) for each in (*team.fighters, *team.fallen)]

    def amendables(self, run: War, seat: int) -> list[Amendable]:
        return dossiers.amendables(run, seat)

    def amend(self, run: War, seat: int, key: str, value: int) -> None:
        dossiers.amend(run, seat, key, value)

    def roster(self, run: War, seat: int) -> Team:
        """A team that was wiped out in the last mission has only the list with which it began."""
        entered = run.members[seat].team
        assert isinstance(entered, Team)
        return team_of(run, seat, [in_the_field(run, each) for each in run.force(seat).fighters] or entered.models)


COURSE = ShadowWarCourse()
