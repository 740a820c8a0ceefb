from wargame.engine import record
from wargame.engine.caches import forget
from wargame.files.setups import Choices
from wargame.table.terrain import terrain_of


def test_only_the_named_modules_forget_and_only_what_has_a_limit():
    battlefield = Choices().rules().terrain.battlefield
    terrain, encoder = terrain_of(battlefield), record._states()
    forget("wargame.engine.record")
    assert terrain_of(battlefield) is terrain
    assert record._states() is encoder
    forget("wargame.table.terrain")
    assert terrain_of(battlefield) is not terrain
