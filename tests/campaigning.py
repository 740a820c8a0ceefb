"""Sets up a campaign, fixes its dice, and answers for its players."""

from wargame.ai.campaigns import play_on
from wargame.editions.campaign.lull import Lull
from wargame.editions.campaign.questions import Fight
from wargame.errors import IllegalAnswer
from wargame.files.campaigns import dumps, restore
from wargame.files.charters import Entering, charter, founded
from wargame.files.documents import decode, without_header
from wargame.files.library import library


def campaign_of(edition, *teams, players=(), seed=1, plan="", battlefield=None, **options):
    """On the edition's usual table, which is quicker than a generated one. `max_points=1` is the option max-points."""
    game = library(edition).edition
    teams = teams or game.default_teams
    if battlefield is None:
        battlefield = game.default_battlefield if len(teams) == 2 else ""
    agreed = charter(edition, "Test", seed, {key: str(value) for key, value in options.items()}, battlefield, plan)
    players = [*players, *["recruit"] * len(teams)]
    return founded(agreed, [Entering(team, player) for team, player in zip(teams, players, strict=False)])


def rig(campaign, *faces):
    """The next dice. After them the seed takes over."""
    campaign.run.dice.fixed = list(faces)


def until(campaign, wanted):
    """Gives the default to each question before the first of this type, or with this text in its title."""
    while question := campaign.pending:
        if wanted in question.title if isinstance(wanted, str) else isinstance(question, wanted):
            return question
        assert not isinstance(question, Fight), f"a battle comes before {wanted}"
        campaign.answer(question.default)
    return None


def enter(campaign, winner, facts=(), dice=()):
    """Goes on to the next battle and enters its result. `winner` is a seat, and `dice` are the first after it."""
    fight = until(campaign, Fight)
    rig(campaign, *dice)
    campaign.answer({"winner": None if winner is None else fight.seats.index(winner), "facts": dict(facts)})
    return fight


def settle(campaign):
    """Takes the defaults as far as the next lull."""
    return until(campaign, Lull)


def play_battle(campaign):
    """From a lull to the next, with the computer for everyone."""
    play_on(campaign)
    while campaign.pending and not isinstance(campaign.pending, Lull):
        play_on(campaign)


def invented(fight, rng):
    """A result that the form accepts, for campaigns that are too long to play in a test."""
    for share in (0.4, 0.3, 0.2, 0.1, 0.05, 0.02, 0, 0, 0, 0):
        facts = {each.key: rng.randint(0, each.highest) for each in fight.blanks if rng.random() < share}
        winner = None if rng.random() < 0.1 else rng.randrange(len(fight.seats))
        answer = {"winner": winner, "facts": facts}
        try:
            fight.read(answer)
        except IllegalAnswer:
            continue
        return answer
    raise AssertionError("the form takes no result")


def reloaded(campaign):
    return restore(without_header(decode(dumps(campaign)), "campaign"))[0]


def journal(campaign):
    return "\n".join(line.text for entry in campaign.run.log for line in entry.lines)
