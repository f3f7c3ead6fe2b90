name: CI

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    env:
      CI: "" # or the tests would insist on Battlesnake's recorded turns, which are not in the repository
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
      - if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" .ci/run
      - if: runner.os != 'Linux'
        run: go test ./...

  build:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # with the tags
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - run: sudo -E env "PATH=$PATH" .ci/run release
        env:
          QUILL_SIGN_P12: ${{ secrets.QUILL_SIGN_P12 }}
          QUILL_SIGN_PASSWORD: ${{ secrets.QUILL_SIGN_PASSWORD }}
          QUILL_NOTARY_KEY: ${{ secrets.QUILL_NOTARY_KEY }}
          QUILL_NOTARY_KEY_ID: ${{ secrets.QUILL_NOTARY_KEY_ID }}
          QUILL_NOTARY_ISSUER: ${{ secrets.QUILL_NOTARY_ISSUER }}
      - uses: actions/upload-artifact@v5
        with:
          name: downloads
          path: dist
          if-no-files-found: error

  # Each download must start on the system that it is for.
  start:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 10
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: downloads
      - if: runner.os == 'Windows'
        run: |
          unzip -q lancade_*_windows_amd64.zip
          ./lancade.com version | grep -F "${GITHUB_REF_NAME#v}"
      - if: runner.os == 'macOS'
        run: |
          ditto -x -k lancade_*_macos_universal.zip .
          codesign --verify --deep --strict --verbose Lancade.app
          Lancade.app/Contents/MacOS/lancade version | grep -F "${GITHUB_REF_NAME#v}"

  publish:
    needs: [test, start]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v6
        with:
          name: downloads
          path: dist
      - run: |
          awk '/^## / { section++; next } section == 1' CHANGELOG.md >notes.md
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file notes.md --prerelease=${{ contains(github.ref_name, '-') }}
