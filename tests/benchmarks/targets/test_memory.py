from statistics import mean

from tests.benchmarks.targets.playing import afresh, watch_battles


def test_memory_over_twenty_battles(figure):
    """The first battle of each game loads its rules, so the second of each is compared with its last."""
    used = afresh(watch_battles, 21)
    figure("Memory's growth from battles 4–6 to battles 19–21", mean(used[-3:]) - mean(used[3:6]), "MB", under=10)
    figure("  the most in use after any", max(used), "MB")
