name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The last release's tests come from the history.
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
        env:
          LETTERHALL_CASES: none
