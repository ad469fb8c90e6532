# Checks the Unreal content of each merge request, and publishes its diff as Markdown and as a
# page that draws the graphs. The merge request links to both. Add this job to .gitlab-ci.yml.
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
    - (cd /tmp && go install github.com/git-nuif/git-nuif/cmd/git-nuif@latest)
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
