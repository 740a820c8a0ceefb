name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep the samples' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - if: runner.os == 'Linux'
        run: .ci/lint && .ci/wheel
      - run: uv run pytest

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            program: dist/wargame/wargame
          - os: windows-latest
            program: dist/wargame/wargame-cli.exe
          - os: macos-latest
            program: dist/wargame/Wargame.app/Contents/MacOS/wargame
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - if: runner.os == 'Linux'
        run: sudo .ci/tools
      - run: uv run --group package pyinstaller --noconfirm build.spec
      - name: Play each edition, and draw the battle
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          for edition in kill-team shadow-war 40k-third; do
            "$PROGRAM" sim -e "$edition" --games 2 --jobs 2 --seed 1 --record "build/$edition"
            "$PROGRAM" render "build/$edition/game-1.json" -o "build/$edition/game-1.png"
          done
      - if: runner.os == 'Linux'
        run: .ci/package dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: wargame-${{ runner.os }}
          path: dist/wargame-*
          if-no-files-found: error
          compression-level: 0
