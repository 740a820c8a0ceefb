"""The questions that several phases put to a player."""

from collections.abc import Callable, Sequence

from wargame.editions.third.basics import Game, members, unit_of
from wargame.editions.third.cards import Unit
from wargame.engine.decisions import ChooseModels, Decision, Glimpse, Interruption, Option, ids
from wargame.engine.hooks import Flow
from wargame.engine.march import DIRECT, March, Places, Via
from wargame.engine.squads import Marched, SquadMove, placed
from wargame.engine.state import Model

END = Option("end", "End phase", "No more units act in this phase.", passes=True)


def pick_unit(
    play: Game,
    side: int,
    kind: str,
    title: str,
    prompt: str,
    refusals: dict[Unit, str | None],
    options: tuple[Option, ...] = (END,),
) -> Flow[Unit | str]:
    """Any model stands for its unit. A string is one of the options."""
    ready = [model.id for unit, reason in refusals.items() if not reason for model in members(play, unit)]
    if not ready:
        return END.id
    answer: list[int] | str = yield ChooseModels(
        player=side,
        kind=kind,
        title=title,
        prompt=prompt,
        models=tuple(ready),
        refusals={model.id: reason for unit, reason in refusals.items() if reason for model in members(play, unit)},
        options=options,
        suggest=ready[:1],
        activates=True,
    )
    return answer if isinstance(answer, str) else unit_of(play, play.state.models[answer[0]])


def pick_models(
    play: Game,
    side: int,
    kind: str,
    title: str,
    prompt: str,
    best_first: Sequence[Model],
    count: int,
    matters: bool = False,
) -> Flow[list[Model]]:
    """A detail that may be left to its default: the first so many."""
    if count >= len(best_first) or not count:
        return list(best_first[:count])
    answer: list[int] = yield ChooseModels(
        player=side,
        kind=kind,
        title=title,
        prompt=prompt,
        models=ids(list(best_first)),
        least=count,
        most=count,
        suggest=[model.id for model in best_first[:count]],
        interruption=Interruption.DETAIL,
        matters=matters,
    )
    return [play.state.models[each] for each in answer]


def detail(
    side: int, kind: str, title: str, prompt: str, best_first: Sequence[Option], actor: Model | None = None
) -> Flow[str]:
    answer: str = yield Decision(
        player=side,
        kind=kind,
        title=title,
        prompt=prompt,
        options=tuple(best_first),
        suggest=best_first[0].id,
        actor=actor.id if actor else None,
        interruption=Interruption.DETAIL,
        matters=False,
    )
    return answer


def choose(
    side: int,
    kind: str,
    title: str,
    prompt: str,
    options: Sequence[Option],
    default: str | Callable[[], str] = "",
    actor: Model | None = None,
    glimpse: Callable[[int], Glimpse] | None = None,
) -> Flow[str]:
    answer: str = yield Decision(
        player=side,
        kind=kind,
        title=title,
        prompt=prompt,
        options=tuple(options),
        suggest=default or options[0].id,
        glimpse=glimpse,
        actor=actor.id if actor else None,
    )
    return answer


def adjust(
    side: int, kind: str, title: str, prompt: str, march: March, usual: Places, via: Via | None = None
) -> Flow[Marched]:
    """A move that the rules all but dictate. The player may take it as it is, or shift models within the rules.

    It may have waypoints only if the usual ones are given.
    """
    direct, via = via is None, via or DIRECT
    answer: Marched | str = yield SquadMove(
        player=side,
        kind=kind,
        title=title,
        prompt=prompt,
        march=march,
        preview=usual,
        preview_via=via,
        direct=direct,
        options=(Option("usual", "As shown", "Takes the move as it was first shown."),),
        suggest="usual",
        actor=march.bodies[0].id,
        interruption=Interruption.DETAIL,
        matters=False,
    )
    return Marched(march.staying() | usual, march.check(usual, via), via) if isinstance(answer, str) else answer


def as_answer(places: Places | None, otherwise: str) -> dict[str, object] | str | int | list[int]:
    return otherwise if places is None else placed(places)
