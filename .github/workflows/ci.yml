name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The real data files are no part of the repository. Without CI, their tests are skipped.
      - name: Run every check
        if: runner.os == 'Linux'
        run: env -u CI .ci/run
      - name: Run the tests
        if: runner.os != 'Linux'
        run: env -u CI python packaging/start.py --test
      - name: Build the bundle
        run: python packaging/start.py --bundle
      - name: Start it
        run: dist/forecastdesk/forecastdesk --journal trial.fdesk add 45 --series Rain --kind rain
      # An artifact would lose the links and the permission to execute.
      - name: Pack it
        run: tar -czf bundle.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: forecastdesk-${{ runner.os }}
          path: bundle.tar.gz
