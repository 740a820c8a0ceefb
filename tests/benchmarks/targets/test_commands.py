"""Commands from launch to exit, by the clock on the wall."""

import json
import os
import shlex
import statistics
import subprocess
import sys
import time

import pytest

ATTACKS = {
    "kill-team": '--attacker "adeptus-astartes/Tactical Marine" --weapon Boltgun --target "orks/Ork Boy"',
    "shadow-war": "--attacker orks/Boy --weapon Shoota --target space-marine-scouts/Scout --cover partial",
    "40k-third": '--attacker "space-marines/Space Marine" --weapon Boltgun --target "orks/Ork Boy" --attackers 10',
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Gives the output and the seconds. Bytecode is kept between runs, as it is in an installed copy."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(tmp_path_factory.mktemp("bytecode"))}

    def run(line):
        command, started = [sys.executable, "-m", "wargame", *shlex.split(line)], time.perf_counter()
        done = subprocess.run(command, env=os.environ | bytecode, capture_output=True, text=True, check=True)
        return done.stdout, time.perf_counter() - started

    return run


@pytest.mark.parametrize("edition", ATTACKS)
def test_odds(edition, run, figure):
    _, *runs = (run(f"odds -e {edition} {ATTACKS[edition]} --range 10") for _ in range(6))
    assert all("Needs" in output and "%" in output for output, _ in runs)
    figure(f"`wargame odds`, {edition}", statistics.median(seconds for _, seconds in runs), "s", under=0.7)


def test_two_jobs(run, figure):
    sim = "sim --teams orks astra-militarum --players random random --seed 1 --json"
    run(f"{sim} --games 2 --jobs 2")
    (one, alone), (two, together) = (run(f"{sim} --games 160 --jobs {jobs}") for jobs in (1, 2))
    games = json.loads(one)["games"]
    assert len(games) == 160
    assert json.loads(two)["games"] == games
    figure("`sim`, 160 random games, one job", alone, "s")
    figure("`sim --jobs 2`, against one job", alone / together, "times", over=1.8)
