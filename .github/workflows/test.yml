# Runs the tests on each system. `.ci/run` has the full set of checks, which needs Debian and root.
name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
      # With CI set, a test fails where it would skip, and only Linux as root has all that they need.
      - run: env -u CI cargo test --locked
      - name: Run the tests of the Windows build
        if: runner.os == 'Windows'
        run: |
          gcc -o target/debug/bot.exe examples/players/bot.c
          PATH=$PWD/target/debug:$PATH python -B -m unittest discover --start-directory tests/windows
