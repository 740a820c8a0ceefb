"""The commands and their flags. Each imports what it needs when it runs, to start quickly."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from wargame.errors import DataError
from wargame.names import squash

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
campaign = typer.Typer(help="Campaigns.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(campaign, name="campaign")

Edition = Annotated[str, Option("--edition", "-e", help="The game.")]
Mission = Annotated[str | None, Option(help="A mission's id or file.")]
Teams = Annotated[
    list[str] | None,
    Option(metavar="A B [C D]", help="Each a faction, a ready-made team, one of your rosters or a file."),
]
Players = Annotated[
    list[str] | None, Option(metavar="P Q [R S]", help="Each human, random, recruit, veteran or commander.")
]
Battlefield = Annotated[str | None, Option(help="A battlefield's id or file, or a generator: NAME or NAME:SEED.")]
Seed = Annotated[int | None, Option(help="The same seed and set-up give the same dice.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document.")]
Scouting = Annotated[bool | None, Option(help="Kill Team: play the Scouting phase.")]
AdvancedTerrain = Annotated[bool | None, Option(help="Kill Team: climbing, leaping and falling. On by default.")]
SectorImperialis = Annotated[bool | None, Option(help="Kill Team: roll for the killzone's environment.")]
Unaligned = Annotated[str | None, Option(metavar="ambull|archivist", help="Kill Team: add a third party.")]
OpenPlay = Annotated[bool | None, Option(help="Lift the limits on choosing a team.")]
Switches = Annotated[
    list[str] | None,
    Option(metavar="NAME=VALUE", help="Set an optional rule; may be repeated. `wargame list switches` names them."),
]
KILL_TEAM = "kill-team"


class Listing(StrEnum):
    EDITIONS = "editions"
    FACTIONS = "factions"
    MISSIONS = "missions"
    BATTLEFIELDS = "battlefields"
    TEAMS = "teams"
    MODELS = "models"
    WEAPONS = "weapons"
    SWITCHES = "switches"
    PLANS = "plans"
    CAMPAIGN_OPTIONS = "campaign-options"


class Cover(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    HEAVY = "heavy"


def _switches(settings: list[str] | None, **flags: bool | str | None) -> dict[str, str]:
    words: dict[bool | str, str] = {True: "on", False: "off"}
    found = {name: words.get(value, str(value)) for name, value in flags.items() if value is not None}
    for setting in settings or ():
        name, _, value = setting.partition("=")
        if not squash(name) or not squash(value):
            raise typer.BadParameter(f'"{setting}" is not NAME=VALUE, such as open-play=on', param_hint="--switch")
        if any(squash(name) == squash(other) and squash(value) != squash(old) for other, old in found.items()):
            raise typer.BadParameter(f'"{name}" is given two different values', param_hint="--switch")
        found[name] = value
    return found


def spread_lists(arguments: list[str]) -> list[str]:
    """`--teams A B` as `--teams A --teams B`, since typer's options take a fixed number of values."""
    spread: list[str] = []
    flag = None
    for argument in arguments:
        if argument.startswith("-"):
            flag = next((name for name in ("--teams", "--players") if argument.partition("=")[0] == name), None)
        elif flag and spread[-1] != flag:
            spread.append(flag)
        spread.append(argument)
    return spread


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context, version: Annotated[bool, Option("--version", help="Print the version.")] = False
) -> None:
    """A battlefield simulator with the rules enforced. Without a command, it opens the main menu."""
    if version:
        from importlib.metadata import version as version_of

        print(f"wargame {version_of('wargame')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from wargame.ui.launch import open_window

        open_window()


@app.command()
def play(
    save: Annotated[Path | None, Argument(help="A saved battle to go on with.")] = None,
    edition: Edition = KILL_TEAM,
    mission: Mission = None,
    teams: Teams = None,
    players: Players = None,
    battlefield: Battlefield = None,
    seed: Seed = None,
    scouting: Scouting = None,
    advanced_terrain: AdvancedTerrain = None,
    sector_imperialis: SectorImperialis = None,
    unaligned: Unaligned = None,
    open_play: OpenPlay = None,
    switch: Switches = None,
) -> None:
    """Open straight into a battle."""
    from wargame.engine.battle import Battle
    from wargame.files.saves import load
    from wargame.files.setups import Choices, fresh_seed
    from wargame.ui.launch import open_window

    switches = _switches(
        switch,
        scouting=scouting,
        advanced_terrain=advanced_terrain,
        sector_imperialis=sector_imperialis,
        unaligned=unaligned,
        open_play=open_play,
    )
    if save and (switches or mission or teams or players or battlefield or seed is not None):
        raise typer.BadParameter("a save has its own set-up; leave the other flags out", param_hint="SAVE")
    if save:
        open_window(load(save), save)
    else:
        seed = fresh_seed() if seed is None else seed
        rules = Choices(edition, mission, teams or (), players or (), battlefield, switches).rules(seed=seed)
        open_window(Battle(rules, seed))


@app.command()
def sim(
    edition: Edition = KILL_TEAM,
    mission: Mission = None,
    teams: Teams = None,
    players: Players = None,
    battlefield: Battlefield = None,
    seed: Seed = None,
    scouting: Scouting = None,
    advanced_terrain: AdvancedTerrain = None,
    sector_imperialis: SectorImperialis = None,
    unaligned: Unaligned = None,
    open_play: OpenPlay = None,
    switch: Switches = None,
    games: Annotated[int, Option(min=1, help="How many. Their seeds count up from --seed.")] = 10,
    jobs: Annotated[int, Option(min=1, max=60, help="Processes to play in.")] = 1,
    record: Annotated[Path | None, Option(metavar="DIR", help="Write one save a game here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play computer against computer, and print the win rates."""
    from wargame.cli.sim import simulate
    from wargame.files.setups import Choices

    switches = _switches(
        switch,
        scouting=scouting,
        advanced_terrain=advanced_terrain,
        sector_imperialis=sector_imperialis,
        unaligned=unaligned,
        open_play=open_play,
    )
    simulate(
        Choices(edition, mission, teams or (), players or (), battlefield, switches), seed, games, jobs, record, as_json
    )


@campaign.command("sim")
def campaign_sim(
    edition: Edition = KILL_TEAM,
    teams: Annotated[list[str] | None, Option(metavar="A B ...", help="Each as for a battle.")] = None,
    players: Annotated[
        list[str] | None, Option(metavar="P Q ...", help="Each random, recruit (the default), veteran or commander.")
    ] = None,
    plan: Annotated[str, Option(help="Third edition: a ladder, tree, map or narrative, by its id or file.")] = "",
    battlefield: Annotated[str, Option(help="For every battle. By default each has a generated table.")] = "",
    seed: Seed = None,
    switch: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=VALUE", help="Set an option; may be repeated. `wargame list campaign-options` names them."
        ),
    ] = None,
    record: Annotated[Path | None, Option(metavar="DIR", help="Write the campaign and its battles here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play a whole campaign between computer players."""
    from wargame.cli.campaign import new_campaign, simulate

    options = _switches(switch)
    simulate(new_campaign(edition, teams or (), players or (), seed, options, battlefield, plan), record, as_json)


@app.command()
def odds(
    attacker: Annotated[str, Option(help="faction/model")],
    weapon: Annotated[str, Option(help="From the attacker's faction. For one profile: 'Plasma gun (supercharge)'.")],
    target: Annotated[str, Option(help="faction/model")],
    edition: Edition = KILL_TEAM,
    distance: Annotated[float | None, Option("--range", help="In inches. A melee weapon needs none.")] = None,
    cover: Annotated[Cover, Option(case_sensitive=False)] = Cover.NONE,
    moved: Annotated[bool, Option("--moved", help="The attacker moved.")] = False,
    charged: Annotated[bool, Option("--charged", help="The attacker charged.")] = False,
    attackers: Annotated[int, Option(min=1, max=200)] = 1,
    targets: Annotated[int, Option(min=1, max=200)] = 1,
    as_json: AsJson = False,
) -> None:
    """The exact odds of one attack."""
    from wargame.cli.odds import model_named, print_odds
    from wargame.editions.base import OddsQuery
    from wargame.files.library import library

    if distance is not None and not 0 <= distance <= 1000:
        raise DataError(f"--range {distance:g} is not a distance from 0 to 1000 inches.")
    shelves = library(edition)
    query = OddsQuery(
        *model_named(shelves, attacker),
        weapon,
        *model_named(shelves, target),
        range=distance,
        cover=cover.value,
        moved=moved,
        charged=charged,
        attackers=attackers,
        targets=targets,
    )
    print_odds(shelves.edition.odds(query), as_json)


@app.command("list")
def list_(
    what: Annotated[Listing, Argument(case_sensitive=False)],
    edition: Edition = KILL_TEAM,
    faction: Annotated[str | None, Option(help="Only this faction's teams, models or weapons.")] = None,
    as_json: AsJson = False,
) -> None:
    """What is installed, with your own files."""
    from wargame.cli.listing import print_list

    print_list(what.value, edition, faction, as_json)


@app.command()
def check(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Files, or folders of them.")],
    as_json: AsJson = False,
) -> None:
    """Say what is wrong with a roster, faction, mission, battlefield, save, campaign or other file of the game."""
    from wargame.cli.check import check_files

    if not check_files(files, as_json):
        raise typer.Exit(1)


@app.command("import")
def import_(
    file: Annotated[Path, Argument(help="A BattleScribe .ros or .rosz, or New Recruit's JSON.")],
    output: Annotated[Path | None, Option("--output", "-o", metavar="ROSTER", help="The roster to write.")] = None,
    as_json: AsJson = False,
) -> None:
    """Convert a BattleScribe or New Recruit roster."""
    from wargame.cli.importing import import_roster

    import_roster(file, output, as_json)


@app.command()
def replay(
    save: Annotated[Path, Argument(help="A saved battle, finished or not.")],
    text: Annotated[bool, Option("--text", help="Print the battle report, and open no window.")] = False,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write the report as a web page, likewise.")] = None,
) -> None:
    """Watch a battle again, or report on it."""
    from wargame.cli.replay import replay_save

    replay_save(save, text, html)


@app.command()
def render(
    save: Annotated[Path, Argument(help="A saved battle.")],
    output: Annotated[Path, Option("--output", "-o", metavar="PNG", help="The picture to write.")],
) -> None:
    """Draw a battle as it stands."""
    from wargame.files.saves import load
    from wargame.files.storing import write
    from wargame.ui.snapshot import picture_of

    if output.suffix.lower() != ".png":
        raise DataError(f"{output}: the picture is a PNG, so its name must end in .png")
    write(output, picture_of(load(save)))
