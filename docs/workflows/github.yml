# Checks the Unreal content of each pull request, and publishes its diff: as Markdown
# in the run's summary, and as a page that draws the graphs in the artifact "nuif-review".
# Save it as .github/workflows/content.yml, and set the repository's variables NUIF_SOURCE and
# NUIF_COMMIT: git-nuif is built from that commit and no other.
name: Content

on: pull_request

permissions:
  contents: read

concurrency:
  group: content-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      # git-nuif downloads the LFS content that it needs.
      GIT_LFS_SKIP_SMUDGE: 1
    steps:
      # HEAD is the pull request merged into its base, and HEAD^1 is that base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - name: Install git-nuif
        env:
          # Use a secret for a URL that holds a token.
          NUIF_SOURCE: ${{ secrets.NUIF_SOURCE || vars.NUIF_SOURCE }}
          NUIF_COMMIT: ${{ vars.NUIF_COMMIT }}
        run: |
          if [ -z "$NUIF_SOURCE" ] || ! expr "x$NUIF_COMMIT" : 'x[0-9a-f]\{40\}$' >/dev/null; then
            echo "Set NUIF_SOURCE to the Git URL of your copy of git-nuif, and NUIF_COMMIT to a full commit id in it." >&2
            exit 1
          fi
          source=$(mktemp -d)
          git init -q "$source"
          git -C "$source" fetch -q --depth 1 -- "$NUIF_SOURCE" "$NUIF_COMMIT"
          git -C "$source" checkout -q --detach "$NUIF_COMMIT"
          go install -C "$source" ./cmd/git-nuif
      - name: Check
        run: git nuif check HEAD^1..HEAD --github --report "$RUNNER_TEMP/review"
      - name: Diff
        if: ${{ !cancelled() }}
        run: |
          mkdir -p "$RUNNER_TEMP/review"
          git nuif diff HEAD^1 HEAD --format markdown | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/review/diff.md"
          git nuif diff HEAD^1 HEAD --format html > "$RUNNER_TEMP/review/diff.html"
        shell: bash
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: nuif-review
          path: ${{ runner.temp }}/review
