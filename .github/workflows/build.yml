name: Test and release

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    # The whole suite drives Debian's tools, so it runs in Debian.
    name: Test on Linux
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: make test

  build:
    name: Test and build for ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The image, and not the runner, decides which C library the binary and the wheel need.
          - { os: ubuntu-latest, name: linux-x86_64, container: "rust:1.95-bookworm" }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - if: runner.os == 'Linux'
        run: sh scripts/install-packages.sh libclang-dev python3-venv
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Run the tests that need no other program or font
        run: |
          cargo test --release --locked --lib
          cargo test --release --locked --doc
          cargo test --release --locked --test suite -- release:: text:: solvers::
      - name: Build the binary with link-time optimisation, try it and pack it
        run: |
          cargo build --profile dist --locked
          target/dist/sudolens scan samples/newspaper.jpg
          mkdir sudolens
          cp "target/dist/sudolens${{ matrix.suffix }}" README.md LICENSE-* sudolens
          tar czf "sudolens-${{ matrix.name }}.tar.gz" sudolens
      - name: Build the wheel, and try it
        run: |
          python3 -m venv target/python
          export PATH="$PWD/target/python/bin:$PWD/target/python/Scripts:$PATH"
          pip install --constraint scripts/requirements.txt maturin pillow
          maturin build --release --out .
          pip install sudolens-*.whl
          python python/tests/installed.py samples/newspaper.jpg
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: |
            sudolens-*.tar.gz
            sudolens-*.whl
          if-no-files-found: error

  attach:
    name: Attach the binaries and wheels to the release
    # A platform that fails holds back only its own files.
    if: ${{ !cancelled() && github.event_name == 'release' && needs.test.result == 'success' }}
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-{x86_64,arm64}"
          merge-multiple: true
      - run: gh release upload "$TAG" sudolens-*.tar.gz sudolens-*.whl --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
