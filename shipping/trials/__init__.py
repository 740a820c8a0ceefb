"""Tries a built program as a player would, on Linux. `.ci/package` and `.ci/wheel` run these."""
