def test_a_generated_table_is_previewed_rolled_again_and_played(mouse, monkeypatch):
    monkeypatch.setattr("wargame.ui.setup.fresh_seed", iter(range(1, 9)).__next__)
    assert not mouse.click("new battle").spot("roll table")
    assert mouse.click("battlefield", "pick:city-ruins").screen.rules.setup.battlefield.name == "City Ruins 1"
    previewed = mouse.click("roll table").screen.rules.setup.battlefield
    assert previewed.name == "City Ruins 2"
    assert mouse.click("start").battle.rules.setup.battlefield == previewed
