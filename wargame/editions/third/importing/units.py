"""From a unit as the file has it to the models of one of our choices."""

import re
from dataclasses import dataclass, field, replace

from wargame.editions.base import Json
from wargame.editions.foreign.guests import Guests, include, key_for, label, named, unused
from wargame.editions.foreign.matching import words
from wargame.editions.foreign.pieces import Piece, flat, pieces
from wargame.editions.foreign.tree import Profile, Selection
from wargame.editions.third.armies import Faction, Line
from wargame.editions.third.importing import names
from wargame.editions.third.importing.armoury import STAND_IN, TWIN, Armoury, is_armoured
from wargame.editions.third.importing.outfits import Outfit, Want, fits, thing
from wargame.editions.third.importing.squads import Squad, is_follower, line_for, title

GUEST_WARGEAR = "guest wargear"
_MOUNTS = {"pintle": "pintle", "pintile": "pintle", "turret": "turret", "hull": "hull"}
_MOUNTED = re.compile(r"^(pinti?le|turret|hull)(?:[- ]mounted)?\s+", re.IGNORECASE)
_ONE_A_UNIT = re.compile("link|vox|standard|banner|relic|icon", re.IGNORECASE)
_TWIN = re.compile(r"twin[- ]?linked\s+(.+)", re.IGNORECASE)


@dataclass
class Figure:
    """One model on its way in."""

    model: Selection
    line: Line | None
    wants: list[Want] = field(default_factory=list)
    armed: int = 0
    """How many of the unit's weapons it has been dealt."""


class Unit:
    def __init__(self, squad: Squad, guests: Guests, armoury: Armoury) -> None:
        self.squad, self.entry, self.guests, self.armoury = squad, squad.entry, guests, armoury
        self.host: Faction | None = guests.host
        entry, host = self.entry, self.host
        own = [key for option in entry.options for key in option.offers] if entry else []
        own += [text for line in entry.models for text in host.kind(line.model).wargear] if entry and host else []
        self._items = names.wargear(host, (thing(text)[0] for text in own))
        offers = [offer for option in entry.options for offer in option.offers.items()] if entry else []
        self._offers = {words(key): offer.gives[0] for key, offer in offers if offer.gives}
        self.lines: list[Json] = []
        """The lines that its entry lacks."""
        self.offers: dict[str, tuple[str, Json]] = {}
        """The offers that its entry lacks, each with its option's name."""
        self.figures = [
            figure for model in squad.models for single in model.singles() for figure in self._figures(single)
        ]
        for promotion in (single for each in squad.promotions for single in each.singles()):
            self._promote(promotion)
        for selection in squad.shared:
            self._share(selection)

    def _find(self, name: str) -> str | None:
        if found := self._items.find(name):
            return found
        if (twin := _TWIN.match(name)) and (gun := self._items.find(twin[1])):
            return f"{gun} + {TWIN}"
        if (mounted := _MOUNTED.match(name)) and (gun := self._find(name[mounted.end() :])):
            return gun if "@" in gun else f"{gun} @ {_MOUNTS[mounted[1].lower()]}"
        return self._offers.get(words(name))

    def _want(self, some: list[Piece]) -> Want:
        texts = tuple(piece.item or self.armoury.guest(piece) for piece in some)
        return Want(texts, sum(piece.cost for piece in some))

    def _wants(self, selection: Selection) -> list[Want]:
        if self.entry and any(words(selection.name) == words(sign) for _, sign in names.VARIANTS.values()):
            return []
        found = []
        for single in selection.singles():
            some = pieces(single, self._find)
            heading = single.children and not any(piece.fitted for piece in some)
            found += [[piece] for piece in some] if heading else [some]
            found += [[inner] for piece in some for inner in flat(piece.fitted)]
        return list(map(self._want, found))

    def _line(self, model: Selection, promoted: bool = False) -> Line | None:
        if not self.entry or not self.host:
            return None
        found = line_for(self.host, self.entry, model, promoted)
        return found or (self.entry.models[0] if self.squad.alone and len(self.entry.models) == 1 else None)

    def _figures(self, model: Selection) -> list[Figure]:
        name, kit = title(model)
        chosen = list(model.children)
        followers = []
        for child in [child for child in chosen if child.bodies and not self._find(child.name)]:
            if is_follower(child):
                chosen.remove(child)
                followers += [figure for single in child.singles() for figure in self._figures(single)]
            elif set(words(child.name)) <= set(words(child.bodies[0].name)):
                # "Veteran" makes a Sister Superior a Veteran Sister Superior.
                chosen.remove(child)
                chosen += child.children
                profiles = child.profiles + tuple(each for each in model.profiles if not each.is_body)
                model = replace(model, name=child.bodies[0].name, cost=model.cost + child.cost, profiles=profiles)
        gun = any(words(each.name) == words(model.name) for each in model.profiles if each.is_weapon)
        if not model.bodies and (gun or self._find(model.name)) and not self.squad.alone:
            # It goes by the name of its weapon.
            chosen.append(replace(model, children=(), cost=0))
            model = replace(model, profiles=())
        figure = Figure(model, self._line(model))
        if kit and figure.line and "special" not in words(kit):
            weapons = tuple(each for each in model.profiles if each.is_weapon)
            chosen.append(Selection(kit, profiles=weapons, cost=max(0, model.cost - figure.line.points)))
        figure.wants = [want for each in chosen for want in self._wants(each)]
        figure.armed = len(figure.wants)
        self._switch(figure, [text for want in figure.wants for text in want.texts])
        if "team" in words(name) and not any(map(is_armoured, model.bodies)) and not self.squad.alone:
            figure.model = replace(model, cost=model.cost - model.cost // 2)
            followers.append(Figure(replace(model, custom_name="", cost=model.cost // 2), self._line(model)))
        return [figure, *followers]

    def _takes(self, line: Line | None, texts: tuple[str, ...]) -> bool:
        return bool(line and any(fits(self.entry, line.model, texts)))

    def _switch(self, figure: Figure, texts: list[str]) -> None:
        """Our lists have a line of their own for some who differ only in their weapon."""
        if not (figure.line and self.entry and self.host) or figure.line.armoury:
            return
        profile = self.host.kind(figure.line.model).profile
        for text in texts:
            if not self._takes(figure.line, (text,)):
                alike = (line for line in self.entry.models if self.host.kind(line.model).profile == profile)
                figure.line = next((line for line in alike if self._takes(line, (text,))), figure.line)

    def _rank_and_file(self) -> list[Figure]:
        """The commonest sort of model first."""
        counts = [sum(other.model.name == each.model.name for other in self.figures) for each in self.figures]
        leads = [bool(each.line and self.host and self.host.kind(each.line.model).leads) for each in self.figures]
        order = sorted(range(len(counts)), key=lambda n: (leads[n], counts[n] == 1, self.figures[n].armed, -counts[n]))
        return [self.figures[n] for n in order]

    def _promote(self, promotion: Selection) -> None:
        line = self._line(promotion, promoted=True)
        order = self._rank_and_file()
        figure = next((each for each in order if line and each.line and each.line.model == line.instead), order[0])
        name = (promotion.bodies or [Profile(promotion.name)])[0].name
        kept = tuple(each for each in figure.model.profiles if not (each.is_body and promotion.bodies))
        figure.model = replace(
            figure.model,
            name=name,
            cost=figure.model.cost + promotion.cost,
            custom_name=promotion.custom_name or figure.model.custom_name,
            profiles=promotion.profiles + kept,
        )
        figure.line = line
        figure.wants += [want for each in promotion.children for want in self._wants(each)]

    def _is_for_all(self, selection: Selection, want: Want) -> bool:
        lines = [line.model for line in self.entry.models] if self.entry else []
        if options := [fit.option for model in lines for fit in fits(self.entry, model, want.texts)]:
            return all(option.all for option in options)
        if selection.number > 1 or any(self.armoury.items[thing(text)[0]].held for text in want.texts):
            return False
        if _ONE_A_UNIT.search(selection.name):
            return False
        return selection.name.rstrip()[-1] in "sz" or not want.cost % len(self.figures)

    def _share(self, selection: Selection) -> None:
        """Deals what the unit has chosen to its models: to all of them, or one each to those who may take it."""
        wants = [want._replace(shared=True) for want in self._wants(selection)]
        for want in dict.fromkeys(wants):
            if not self._is_for_all(selection, want):
                for _ in range(wants.count(want)):
                    order = self._rank_and_file()
                    figure = next((each for each in order if self._may_take(each, want)), order[0])
                    self._switch(figure, list(want.texts))
                    figure.wants.append(want)
                    figure.armed += 1
                continue
            takers = [each for each in self.figures if self._takes(each.line, want.texts)] or self.figures
            each_pays, odd = divmod(round(want.cost * wants.count(want)), len(takers))
            for place, figure in enumerate(takers):
                figure.wants.append(want._replace(cost=each_pays + (place < odd)))

    def _may_take(self, figure: Figure, want: Want) -> bool:
        if not (figure.line and self.entry and self.host):
            return False
        return bool(self._outfit(figure, figure.line).open_fits(want.texts))

    def _outfit(self, figure: Figure, line: Line) -> Outfit:
        assert self.host and self.entry
        outfit = Outfit(self.host, self.entry, line, self.armoury.items)
        for want in figure.wants:
            outfit.take(want)
        return outfit

    def _offer(self, text: str, cost: float, held: list[str], replaces: list[str], option: str = GUEST_WARGEAR) -> str:
        """The key of an offer of guest wargear that is not among those `held`."""
        offer: Json = {"points": max(-200, min(2000, round(cost))), "gives": [text]}
        found = option, offer | ({"replaces": replaces} if replaces else {})
        key = next((key for key in self.offers if self.offers[key] == found and key not in held), None)
        key = key or key_for(unused(f"guest {key_for(text)[:44]}", self.offers))
        self.offers[key] = found
        return key

    def _ours(self, figure: Figure, line: Line) -> Json:
        outfit = self._outfit(figure, line)
        guns = [text for text, _ in outfit.extra if self.armoury.items[thing(text)[0]].profiles]
        if len(outfit.owed()) > len(guns):
            printed = (self._find(each.name) for each in figure.model.profiles if each.is_weapon)
            outfit.make_up([text for text in printed if text])
        member, owed, keys = outfit.member(), outfit.owed(), list[str]()
        for text, cost in outfit.extra:
            option = owed.pop().name if owed and text in guns else GUEST_WARGEAR
            keys.append(self._offer(text, cost, keys, [], option))
        return member | ({"options": member.get("options", []) + sorted(keys)} if keys else {})

    def _guest(self, figure: Figure) -> Json:
        unit, model, armoury = self.squad.selection, figure.model, self.armoury
        bodied = model if model.bodies else replace(model, profiles=tuple(unit.bodies))
        if not bodied.bodies:
            donor = next((each.model for each in self._rank_and_file() if each.model.bodies), model)
            bodied = replace(model, profiles=tuple(donor.bodies))
        body = self.guests.body_of(bodied, STAND_IN)
        printed = list(dict.fromkeys(each for each in (*model.profiles, *unit.profiles) if each.is_weapon))
        guns: dict[str, list[Profile]] = {}
        for weapon in printed:
            guns.setdefault(re.sub(r"\s*\(.*", "", weapon.name) or weapon.name, []).append(weapon)
        wargear = [text for n, p in guns.items() for text in self._want([Piece(n, self._find(n), tuple(p))]).texts]
        rules = list(dict.fromkeys((*model.rules, *unit.rules)))
        for rule in list(rules):
            # The file gives a hero's standard wargear as rules.
            if (item := self._items.find(rule.name)) and not armoury.items[item].upgrade:
                rules.remove(rule)
                include(wargear, item)
        rules += map(Profile, (*model.categories, *unit.categories))
        hero = self.squad.alone and unit.is_in("HQ") and model.name == unit.name
        name = armoury.kind(replace(model, name=title(model)[0]), body, rules, self._mounted(wargear, body), hero)
        line = named(self.lines, name, "model")
        line |= {"points": max(-200, min(2000, round(model.cost))), "most": line.get("most", 0) + 1}
        if short := self._lacking():
            line["instead"] = short
        hands = [text for text in wargear if armoury.items[thing(text)[0]].held == 2 and not is_armoured(body)]
        options: list[str] = []
        for want in figure.wants:
            for place, text in enumerate(self._mounted(list(want.texts), body)):
                swapped = [hands.pop(0)] if hands and armoury.items[thing(text)[0]].held == 2 else []
                options.append(self._offer(text, want.cost * (not place), options, swapped))
        return {"model": name} | ({"options": sorted(options)} if options else {})

    def _lacking(self) -> str | None:
        """A line that the unit has too few of, whose place a guest must have taken."""
        lines = [figure.line for figure in self.figures if figure.line]
        for line in self.entry.models if self.entry else ():
            if sum(line.model in (each.model, each.instead) for each in lines) < line.least:
                return line.model
        return None

    def _mounted(self, texts: list[str], body: Profile) -> list[str]:
        """The file does not say where a guest tank's guns are. Turrets at least let it use them."""
        tank = is_armoured(body) and not body.has("ws")
        guns = [tank and "@" not in text and bool(self.armoury.items[thing(text)[0]].profiles) for text in texts]
        return [f"{text} @ turret" if gun else text for text, gun in zip(texts, guns, strict=True)]

    def members(self) -> list[Json]:
        found: list[Json] = []
        for figure in self.figures:
            member = self._ours(figure, figure.line) if figure.line else self._guest(figure)
            if figure.model.custom_name:
                member["name"] = label(figure.model.custom_name)
            same = (
                each for each in found if each | {"count": 0} == member | {"count": 0} and each.get("count", 1) < 60
            )
            if twin := next(same, None):
                twin["count"] = twin.get("count", 1) + 1
            else:
                found.append(member)
        return found
