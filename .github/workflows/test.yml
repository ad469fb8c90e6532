# The whole test suite, on the systems that .ci/run cannot reach.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        # Tests of hooks need Git's own sh on the PATH.
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go test -timeout 80m ./...
      - name: The installer
        if: ${{ !cancelled() && runner.os == 'Windows' }}
        run: |
          go build -o "$RUNNER_TEMP/programs/" ./cmd/git-nuif ./packaging/setup
          go test ./packaging -run Installer -programs "$RUNNER_TEMP/programs"
