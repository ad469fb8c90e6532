# Merges the base branch into pull requests whose Unreal packages conflict, or comments with the conflicts.
# GitHub starts no pull_request workflow for a conflicted pull request, so this runs on a push, or on
# the comment "/nuif merge". Only the default branch is checked out, and nothing from it is run.
name: Merge packages

on:
  push:
    branches: ["**"]
  issue_comment:
    types: [created]
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

jobs:
  merge:
    if: >-
      github.event_name != 'issue_comment' ||
      (github.event.issue.pull_request && startsWith(github.event.comment.body, '/nuif merge') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association))
    runs-on: ubuntu-latest
    timeout-minutes: 30
    concurrency: git-nuif-merge-${{ github.event.issue.number || github.ref }}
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
      - run: go install github.com/git-nuif/git-nuif/cmd/git-nuif@latest
        working-directory: ${{ runner.temp }}
      - run: |
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git nuif install
          git nuif pull-request --github
        env:
          GITHUB_TOKEN: ${{ github.token }}
