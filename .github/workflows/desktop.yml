name: Desktop

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  suite:
    name: Tests on Node ${{ matrix.node }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm test
      - run: npm run test:packages

  electron:
    name: Specs on Electron, ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Install the packages, and a browser to read reports in
        run: node .ci/before-tests.mjs
      - run: npm run build
      - run: node dist/main/cli.mjs install-electron
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' npm run test:e2e -- --project electron
      - if: runner.os != 'Linux'
        run: npm run test:e2e -- --project electron
      - if: failure()
        uses: actions/upload-artifact@v5
        with:
          name: failures-${{ runner.os }}
          path: test-results

  installers:
    name: Installers, ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm run dist
        env:
          COPPICE_MAINTAINER: ${{ vars.COPPICE_MAINTAINER || github.repository_owner }}
          COPPICE_HOMEPAGE: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-artifact@v5
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.deb
            release/*.AppImage
