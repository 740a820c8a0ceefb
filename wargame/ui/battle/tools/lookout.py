"""Which enemy squads would see a squad where its ghosts stand, and what cover most of it would have."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wargame.table.geometry import Body, flat
from wargame.table.sightlines import lines_of_sight
from wargame.ui import theme
from wargame.ui.battle.brush import Brush
from wargame.ui.battle.facts import Facts

SIZE = 10


class Watcher(NamedTuple):
    """A squad, by the nearest of its models that would see any."""

    body: Body
    sees: Body
    words: str
    covered: bool
    """At least half of those that it sees are."""


class Lookout:
    def __init__(self, facts: Facts, side: int, ghosts: tuple[Body, ...]) -> None:
        self.facts, self.side, self.ghosts = facts, side, ghosts
        self.watchers: list[Watcher] = []

    def survey(self) -> Iterator[None]:
        """Other troops are not in the way, as they may have moved by then."""
        view, ghosts = self.facts.view, self.ghosts
        rules, models, moving = view.rules, view.state.models, {body.id for body in ghosts}
        hulls = [body for body in view.crowd() if body.hull and body.id not in moving]
        for squad in self.facts.squads:
            foes = [models[each] for each in squad.models if models[each].side != self.side and models[each].on_table]
            lookers = [foe.body for foe in foes if rules.keeps_watch(view, foe)]
            visible = lines_of_sight(rules.terrain, lookers, ghosts, hulls)
            if pairs := [(lookers[a], ghosts[b]) for a, b in zip(*visible.nonzero(), strict=True)]:
                looker, nearest = min(pairs, key=lambda pair: flat(pair[0].point, pair[1].point))
                seen, covers = dict.fromkeys(ghost for _, ghost in pairs), Counter[str]()
                for ghost in seen:
                    yield None
                    covers[rules.cover(view, replace(models[ghost.id], body=ghost), looker.point)] += 1
                cover = max(covers, key=lambda each: (bool(each), covers[each])) * (2 * covers[""] <= len(seen))
                words = f"sees {len(seen) if len(seen) < len(ghosts) else 'all' if ghosts[1:] else 'it'}"
                self.watchers.append(Watcher(looker, nearest, " · ".join(filter(None, (words, cover))), bool(cover)))
            yield None

    def draw_under(self, brush: Brush) -> None:
        for watcher in self.watchers:
            brush.link(watcher.body, watcher.sees, theme.shade(_tone(watcher), 0.85), 1, measured=False)

    def draw_over(self, brush: Brush) -> None:
        for watcher in self.watchers:
            brush.over(watcher.body, watcher.words, _tone(watcher), size=SIZE)


def _tone(watcher: Watcher) -> theme.Colour:
    return theme.TONES["warning" if watcher.covered else "bad"]
