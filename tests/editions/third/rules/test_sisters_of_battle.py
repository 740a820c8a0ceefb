"""Acts of Faith and the Sisters' other rules, each with and without."""

from tests.army import Table, boyz, differs, marines, model, squad
from tests.editions.third.assaults import FAIL, ONES, blows, check_for_the_test, fight, labels
from wargame.editions.third.faith import faith
from wargame.editions.third.words import Token
from wargame.engine.state import Status

SISTERS = "sisters-of-battle"
FAR = marines(at=(60, 40))
ANSWERED = [1, 1]


def sister(name="Battle Sister", *wargear, count=1, without=(), **more):
    return squad(SISTERS, model(name, *wargear, count=count, without=without), **more)


def blessed(unit=None):
    """With one Faith point, from a Preacher who stands well away."""
    return [unit or sister(), sister("Preacher", at=(3, 3))]


def pray(t, act, *dice):
    return t.do(f"{act} 0", dice=dice) if t.pending.kind == "act of faith" else t


def guided(table, *test):
    t = pray(table(blessed(), marines(gap=15)).aim(), "divine-guidance", *test)
    return t.do({"weapon": "best", "targets": [2]}, dice=[6, 1, 6, 6])


def in_combat(table, act, *dice):
    t = table(blessed(), marines(gap=0))
    return pray(t.phase("assault"), act, *ANSWERED, *dice, *ONES)


@differs("acts-of-faith", having=(0, 1), lacking=(1, 0))
def test_an_act_takes_a_point_and_a_test(table):
    t = pray(table(blessed(), marines()).aim(), "divine-guidance", *ANSWERED)
    return faith(t.play, 0), len(t.rolls("Test of Faith"))


def test_a_failed_test_spends_the_point_for_nothing():
    t = guided(Table, 4, 5)
    assert (faith(t.play, 0), labels(t, "Save")) == (0, [])


def test_nothing_is_asked_without_a_point_or_of_the_unfaithful():
    assert Table(sister(), marines()).aim().pending.kind == "shoot"
    assert Table(blessed(sister("Redemptionist")), marines()).aim().pending.kind == "shoot"


def test_a_unit_brings_its_point_once_and_again_when_it_has_fallen():
    t = Table(sister("Seraphim", count=2), FAR)
    seen = [faith(t.play, 0)]
    for n in (0, 1):
        t[n].status = Status.OUT
        seen.append(faith(t.play, 0))
    assert seen == [1, 1, 2]


@differs("divine-guidance", having=["Save 3+"], lacking=[])
def test_divine_guidance(table):
    return labels(guided(table, *ANSWERED), "Save")


@differs("hand-of-the-emperor", having=["To wound 3+"], lacking=["To wound 5+"])
def test_hand_of_the_emperor(table):
    return labels(in_combat(table, "hand-of-the-emperor", 1, 6), "To wound")


@differs("the-passion", having="Battle Sister", lacking="Space Marine")
def test_the_passion(table):
    return blows(in_combat(table, "the-passion"))[0][0]


@differs("spirit-of-the-martyr", having=["Save 3+"], lacking=[])
def test_spirit_of_the_martyr(table):
    t = table(blessed(), marines(1, "lascannon", without=("boltgun",)))
    pray(t.phase("shooting", 1), "spirit-of-the-martyr", *ANSWERED)
    return labels(t.shoot(0, [6, 6, 6], shooter=2), "Save")


@differs("light-of-the-emperor", having=False, lacking=True)
def test_light_of_the_emperor(table):
    t = table(blessed(sister(count=2, at=(30, 20), tokens=(Token.FLEEING,))), FAR)
    return Token.FLEEING in pray(t.turn(), "light-of-the-emperor", *ANSWERED, *FAIL, 1, 1)[0].tokens


@differs("litanies-of-faith", having=True, lacking=False)
def test_litanies_of_faith(table):
    t = table(sister("Veteran Sister Superior", "litanies-of-faith"), marines()).aim()
    return bool(pray(t, "free divine-guidance").state.lasting)


def test_litanies_are_recited_once():
    t = Table(sister("Veteran Sister Superior", "litanies-of-faith"), marines(gap=0))
    pray(t.phase("assault"), "free the-passion", *ONES)
    t.state.lasting = ()
    for each in t.state.models:
        del each.tokens[Token.FOUGHT]
    assert fight(t).pending.kind == "paused"


@differs("holy-hatred", having=(2, 1), lacking=(1, 1))
def test_holy_hatred(table):
    charged = table(sister("Celestian"), boyz(gap=3)).charge(1, 0, ONES)
    return blows(charged)[0][1], blows(fight(table(sister("Celestian"), boyz(gap=0))))[0][1]


@differs("paired-pistols", having=2, lacking=1)
def test_paired_pistols(table):
    return blows(fight(table(sister("Seraphim"), boyz(gap=0), skips=("act of faith",))))[0][1]


@differs("redemptor", having=True, lacking=False)
def test_redemptor(table):
    t = table(squad(SISTERS, "Redemptionist", "Redemptor Priest"), FAR)
    return t.steps(check_for_the_test(0), dice=FAIL).log[-1] == "It holds."


@differs("twin-flames", having=False, lacking=True)
def test_twin_flames(table):
    return table(sister("Immolator"), boyz(gap=3)).shoot(1, [1, 6]).alive(1)


@differs("cloak-of-st-aspira", having=["Save 2+"], lacking=["Save 3+"])
def test_cloak_of_st_aspira(table):
    t = table(marines(), sister("Canoness", "cloak-of-st-aspira", gap=15), skips=("act of faith",))
    return labels(t.shoot(1, [6, 6, 6]), "Save")
