# Checks the Unreal content of each merge request, and publishes its diff as Markdown and as a
# page that draws the graphs. The merge request links to both. Add this job to .gitlab-ci.yml,
# and set the project's CI/CD variables NUIF_SOURCE and NUIF_COMMIT: git-nuif is built from that commit and no other.
content:
  image: golang:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  variables:
    GIT_DEPTH: "0"
    # git-nuif downloads the LFS content that it needs.
    GIT_LFS_SKIP_SMUDGE: "1"
  before_script:
    - apt-get update -qq && apt-get install -qq git-lfs
    - |
      if [ -z "$NUIF_SOURCE" ] || ! expr "x$NUIF_COMMIT" : 'x[0-9a-f]\{40\}$' >/dev/null; then
        echo "Set NUIF_SOURCE to the Git URL of your copy of git-nuif, and NUIF_COMMIT to a full commit id in it." >&2
        exit 1
      fi
      source=$(mktemp -d)
      git init -q "$source"
      git -C "$source" fetch -q --depth 1 -- "$NUIF_SOURCE" "$NUIF_COMMIT"
      git -C "$source" checkout -q --detach "$NUIF_COMMIT"
      go install -C "$source" ./cmd/git-nuif
  script:
    - mkdir -p nuif-review
    - git nuif diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" HEAD --format markdown > nuif-review/diff.md
    - git nuif diff "$CI_MERGE_REQUEST_DIFF_BASE_SHA" HEAD --format html > nuif-review/diff.html
    - git nuif check "$CI_MERGE_REQUEST_DIFF_BASE_SHA..HEAD" --report nuif-review
  artifacts:
    when: always
    expose_as: Content review
    paths: [nuif-review/]
    reports:
      junit: nuif-review/junit.xml
