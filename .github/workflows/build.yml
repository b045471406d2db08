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
      - uses: actions/checkout@v4
      - run: make test

  build:
    name: Test and build for ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, so that the binary needs no newer C library.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: runner.os == 'Linux'
        run: sh scripts/install-packages.sh libclang-dev
      - name: Run the tests that need no other program or font
        run: |
          cargo test --release --locked --lib
          cargo test --release --locked --doc
          cargo test --release --locked --test suite -- release:: text:: solvers::
      - name: Pack the binary
        run: |
          cargo build --release --locked
          mkdir sudolens
          cp "target/release/sudolens${{ matrix.suffix }}" README.md LICENSE-* sudolens
          tar czf "sudolens-${{ matrix.name }}.tar.gz" sudolens
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: sudolens-${{ matrix.name }}.tar.gz

  attach:
    name: Attach the binaries to the release
    if: github.event_name == 'release'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: "*-{x86_64,arm64}"
          merge-multiple: true
      - run: gh release upload "$TAG" sudolens-*.tar.gz --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
