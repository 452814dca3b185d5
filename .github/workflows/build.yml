name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, program: build/linux/frozen/Stepglass/stepglass }
          - { os: windows-latest, program: build/windows/frozen/Stepglass/stepglass-cli.exe }
          - { os: macos-latest, program: build/macos/frozen/Stepglass.app/Contents/MacOS/stepglass }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      UV_PYTHON: "3.12"
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Check everything, and build
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Test and build
        if: runner.os != 'Linux'
        run: |
          uv run --locked pytest
          uv run --locked --group bundle python .ci/bundle/build.py
      - name: Let the bundle check itself
        run: ${{ matrix.program }} self-check
      - uses: actions/upload-artifact@v4
        with:
          name: Stepglass-${{ runner.os }}
          path: dist/Stepglass-*
