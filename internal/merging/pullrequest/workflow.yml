# Merges the base branch into pull requests whose Unreal packages conflict, or comments with the conflicts.
# Set the repository's variables NUIF_SOURCE and NUIF_COMMIT: git-nuif is built from that commit and no other.
# GitHub starts no pull_request workflow for a conflicted pull request, hence the events below.
# Only the default branch is checked out, and nothing from it is run. Add no step that checks out a pull request.
name: Merge packages

on:
  push:
    branches: ["**"]
  pull_request_target:
    types: [opened, reopened, synchronize]
  issue_comment:
    types: [created]
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

jobs:
  merge:
    # A push to a branch of this repository has its own event.
    if: >-
      (github.event.action != 'synchronize' || github.event.pull_request.head.repo.full_name != github.repository) &&
      (github.event_name != 'issue_comment' ||
      (github.event.issue.pull_request && startsWith(github.event.comment.body, '/nuif merge') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association)))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: git-nuif-merge-${{ github.event.issue.number || github.event.pull_request.number || github.ref }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          # LFS content is downloaded only for the packages that need merging.
          lfs: false
        env:
          GIT_LFS_SKIP_SMUDGE: 1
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
      - run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git nuif install
          git nuif pull-request --github
        env:
          GITHUB_TOKEN: ${{ github.token }}
