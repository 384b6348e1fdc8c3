# Builds the wheel of a release. It carries the Node that builds it, so that must be a supported one.
name: Wheel

on:
  push:
    tags: ["episodekit@*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: npm run package -- wheel --out wheels
      - uses: actions/upload-artifact@v6
        with:
          name: wheel
          path: wheels/*.whl
