"""The computer in a campaign: it fights battles unseen, and gives the rules' own suggestion to every other question."""

from collections.abc import Callable, Iterator

from wargame.ai import choose, whim
from wargame.editions.campaign.campaign import Campaign
from wargame.editions.campaign.questions import Fight
from wargame.engine.battle import Battle
from wargame.engine.players import HUMAN, VETERAN


def resolve(battle: Battle) -> Iterator[int]:
    """Plays a battle out from where it stands, with the veteran for any person. Yields the round after each answer."""
    while pending := battle.pending:
        player = battle.rules.setup.players[pending.player]
        choice = choose(battle.view(pending.player), whim(battle), VETERAN if player == HUMAN else player)
        battle.answer(choice.answer, choice.why)
        yield battle.state.round


def play_on(campaign: Campaign, keep: Callable[[Battle], object] | None = None) -> None:
    """Answers the pending question, whoever it is for. `keep` gets a battle before the campaign hears of it."""
    question = campaign.pending
    assert question
    if not isinstance(question, Fight):
        campaign.answer(question.default)
        return
    battle = Battle(question.rules, question.seed)
    for _ in resolve(battle):
        pass
    if keep:
        keep(battle)
    campaign.answer(question.outcome_of(battle, "resolved"))
