# The hooks read the index themselves, so they take no file names.
- id: git-nuif
  name: Unreal packages
  description: Refuse packages that are damaged, or newer than the team's engine and plugins. Builds git-nuif with Go.
  language: golang
  entry: git-nuif hook pre-commit
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"

- id: git-nuif-system
  name: Unreal packages
  description: The same, with the git-nuif that is already installed.
  language: system
  entry: git-nuif hook pre-commit
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: "3.2.0"
