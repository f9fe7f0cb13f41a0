name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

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
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - name: Test
        run: ./dev test
        env:
          # Only the Linux runners can be given OpenGL 3.3, so elsewhere the tests that draw are left out.
          LEDGE_NO_OPENGL: ${{ runner.os != 'Linux' && '1' || '' }}

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, as a program needs a C library at least as new as the one that it was built with.
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.target }}
      - run: ./dev package ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ledge-${{ matrix.target }}
          path: target/dist/ledge-*
          if-no-files-found: error
