# Keeps a pull request open that turns the waiting changesets into versions, changelogs and a frozen schema.
# It publishes nothing: a maintainer does that after merging, as CONTRIBUTING.md describes.
name: Release pull request

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: write

concurrency: release

jobs:
  version:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: npm run check:api
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          title: Release
          commit: Release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
