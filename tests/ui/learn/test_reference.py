import pygame

from tests.ui.learn.pupil import begin, follow
from wargame.files.keys import Command
from wargame.ui.learn.reference import ReferenceScreen


def names(mouse):
    return [term.name for term in mouse.screen.shown]


def type_in(mouse, text):
    for letter in text:
        mouse.frame(pygame.Event(pygame.TEXTINPUT, text=letter))


def link(mouse, entry):
    return next(spot.id for spot in mouse.app.canvas.hotspots if spot.id.startswith(f"rule:{entry}:"))


def test_typing_searches_at_once_and_the_search_carries_over_to_another_game(mouse):
    mouse.key(pygame.K_F1)
    type_in(mouse, "overw")
    assert names(mouse)[0] == "Overwatch"
    assert "Only a 6 hits" in mouse.words()
    mouse.click("edition:shadow-war")
    assert "gives up its whole turn" in mouse.words()
    assert mouse.app.edition == "kill-team"
    mouse.click("search")
    type_in(mouse, "zzz")
    assert "Nothing in this game mentions “zzz”" in mouse.words()
    mouse.click("topic:Skills")
    assert "Feint" in names(mouse)


def test_a_rule_named_in_an_entry_leads_to_its_own(mouse):
    mouse.key(pygame.K_F1).click("topic:Shooting")
    mouse.click(link(mouse, "Injury roll"))
    assert (mouse.screen.topic, mouse.screen.marked.name) == ("Damage", "Injury roll")
    assert "on 4+ it is out of action" in mouse.words()
    assert not isinstance(mouse.click("back").screen, ReferenceScreen)


def test_a_long_topic_scrolls_to_its_end(mouse):
    mouse.key(pygame.K_F1).click("topic:Abilities").hover("entries")
    last = names(mouse)[-1]
    assert last not in mouse.words()
    mouse.wheel(-1000)
    assert last in mouse.words()


def test_the_keys_are_the_players_own(mouse):
    mouse.app.settings = mouse.app.settings.binding(Command.RULER, "M")
    mouse.key(pygame.K_F1).click("topic:Keys")
    assert "M" in names(mouse)
    assert "R" not in names(mouse)


def test_a_name_in_the_log_explains_itself_and_leads_to_the_reference_and_back(mouse):
    screen = begin(mouse, "kill-team").screen
    follow(mouse, until=lambda: screen.step and screen.step.title == "Open fire")
    decision = mouse.decision
    mouse.hover(link(mouse, "Advance"))
    assert mouse.app.canvas.tip.startswith("Advance\nThe model adds a D6")
    mouse.click(link(mouse, "Advance"), "to reference")
    assert mouse.spot("topic:Movement")
    assert "The model adds a D6" in mouse.words()
    mouse.key(pygame.K_ESCAPE)
    assert (screen.dialog, mouse.decision) == (None, decision)


def test_the_datacard_explains_its_characteristics_abilities_and_weapons(mouse):
    begin(mouse, "kill-team").hover("profile:Sv")
    assert mouse.app.canvas.tip.startswith("Saving throw\n")
    weapons = len(mouse.screen.facts.datacard(0).weapons)
    mouse.click(f"datacard:{weapons}", "to reference")
    assert "Re-rolls failed Nerve tests." in mouse.words()
    mouse.click("back", "datacard:0")
    mouse.click(link(mouse, "Pistol"))
    assert "closest enemy from within a fight" in mouse.words()


def test_a_line_of_the_log_is_searched_for_names_only_once(mouse):
    glossary = begin(mouse, "kill-team").screen.prose.glossary
    before = glossary.in_text.cache_info()
    mouse.words()
    after = glossary.in_text.cache_info()
    assert after.hits > before.hits
    assert after.misses == before.misses


def test_the_odds_card_explains_its_lines(mouse):
    screen = begin(mouse, "kill-team").screen
    follow(mouse, until=lambda: screen.target and screen.target.spot == "confirm")
    name = link(mouse, "Saving throw")
    assert mouse.spot("card").rect.contains(mouse.spot(name).rect)
    assert "comes off the die" in mouse.click(name).words()


def test_an_ordinary_battle_has_the_explanations_too(mouse, against_recruit):
    mouse.click("quick battle").wait().click("profile:T")
    assert "by Strength against Toughness" in mouse.words()


def test_a_whole_word_is_found_before_a_name_that_only_holds_its_letters(mouse):
    type_in(mouse.key(pygame.K_F1), "cover")
    assert names(mouse).index("Obscured") < names(mouse).index("Covert War")
