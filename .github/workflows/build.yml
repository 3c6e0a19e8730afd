name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo test --locked --no-fail-fast
      - run: 'cargo test --locked --test cli -- --ignored systems::'

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With zig, the program asks for no newer C library than that of 2014.
          - { name: linux-x86_64, runner: ubuntu-24.04, options: --zig --compatibility manylinux2014 }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, options: --zig --compatibility manylinux2014 }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-arm64, runner: macos-15 }
          # Otherwise it would need Visual C++'s runtime, which Windows doesn't come with.
          - { name: windows-x86_64, runner: windows-2025, flags: -C target-feature=+crt-static }
          - { name: windows-arm64, runner: windows-11-arm, flags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      NAME: gifcast-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: pip install --constraint .ci/requirements.txt maturin
      - if: runner.os == 'Linux'
        run: pip install --constraint .ci/requirements.txt auditwheel ziglang

      - name: Build the wheel
        run: maturin build --release --out dist ${{ matrix.options }}
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - if: runner.os == 'Linux'
        run: auditwheel show dist/*.whl
      - name: Try the wheel
        run: |
          pip install --no-index dist/*.whl
          python .ci/try_package.py

      - name: Pack the plain program, which is the one in the wheel
        run: |
          python -m zipfile --extract dist/*.whl wheel
          mkdir "$NAME"
          cp wheel/*.data/scripts/gifcast* LICENSE-* "$NAME"
          chmod +x "$NAME"/gifcast*
          "$NAME/gifcast" play snake --demo --headless --ticks 20
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft a release, for a person to publish
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
