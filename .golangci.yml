version: "2"

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - makezero
    - mirror
    - misspell
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      # Which folder may import which. The first four are the public API, and know nothing of Git, files or terminals.
      rules:
        core:
          files: ["${base-path}/core/**"]
          list-mode: lax
          allow: [github.com/git-nuif/git-nuif/core]
          deny: &only-listed
            - { pkg: github.com/git-nuif/git-nuif, desc: this folder may import only the packages that its rule lists }
        textform:
          files: ["${base-path}/textform/**"]
          list-mode: lax
          allow: [github.com/git-nuif/git-nuif/core, github.com/git-nuif/git-nuif/textform]
          deny: *only-listed
        graphdiff:
          files: ["${base-path}/graphdiff/**", "!$test"]
          list-mode: lax
          allow: [github.com/git-nuif/git-nuif/core, github.com/git-nuif/git-nuif/graphdiff]
          deny: *only-listed
        merge:
          files: ["${base-path}/merge/**", "!$test"]
          list-mode: lax
          allow: [github.com/git-nuif/git-nuif/core, github.com/git-nuif/git-nuif/graphdiff, github.com/git-nuif/git-nuif/merge]
          deny: *only-listed
        lfs:
          files: ["${base-path}/lfs/**", "!$test"]
          list-mode: lax
          allow: [github.com/git-nuif/git-nuif/internal/git$]
          deny: *only-listed
        internal:
          files: ["${base-path}/internal/**"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/hooks, desc: hooks are built on the internal packages }
            - { pkg: github.com/git-nuif/git-nuif/cmd, desc: nothing imports a command }
        # The groups of internal/, from the lowest up. Each rule names the groups that may not import one.
        below-git:
          files: ["${base-path}/internal/base/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/git, desc: a group imports only from the groups below it }
        below-unreal:
          files: ["${base-path}/internal/{base,git}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/unreal, desc: a group imports only from the groups below it }
        below-repo:
          files: ["${base-path}/internal/{base,git,unreal}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/repo, desc: a group imports only from the groups below it }
        below-view:
          files: ["${base-path}/internal/{base,git,unreal,repo}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/view, desc: a group imports only from the groups below it }
        below-inspect:
          files: ["${base-path}/internal/{base,git,unreal,repo,view}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/inspect, desc: a group imports only from the groups below it }
            - { pkg: github.com/git-nuif/git-nuif/internal/edit, desc: a group imports only from the groups below it }
            - { pkg: github.com/git-nuif/git-nuif/internal/assets, desc: a group imports only from the groups below it }
            - { pkg: github.com/git-nuif/git-nuif/internal/screenshot, desc: a group imports only from the groups below it }
            - { pkg: github.com/git-nuif/git-nuif/internal/setup, desc: a group imports only from the groups below it }
        below-merging:
          files: ["${base-path}/internal/{base,git,unreal,repo,view,inspect,edit,assets,screenshot,setup}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/merging, desc: a group imports only from the groups below it }
        below-check:
          files: ["${base-path}/internal/{base,git,unreal,repo,view,inspect,edit,assets,screenshot,setup,merging}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/check, desc: a group imports only from the groups below it }
        below-testing:
          files: ["${base-path}/internal/{base,git,unreal,repo,view,inspect,edit,assets,screenshot,setup,merging,check}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/internal/testing, desc: a group imports only from the groups below it }
        hooks:
          files: ["${base-path}/hooks/**"]
          list-mode: lax
          deny:
            - { pkg: github.com/git-nuif/git-nuif/cmd, desc: nothing imports a command }
        one-git:
          files: ["${base-path}/{cmd,hooks,lfs,internal}/**", "!$test", "!${base-path}/internal/{git,testing,setup,base/memory,unreal/editor,view/terminal}/**"]
          list-mode: lax
          deny:
            - { pkg: os/exec, desc: only internal/git runs git }
        public-api:
          files: ["${base-path}/core/**", "${base-path}/textform/**", "${base-path}/graphdiff/**", "${base-path}/merge/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: os/exec, desc: the public API runs no program }
            - { pkg: github.com/go-git, desc: the public API knows nothing of Git }
            - { pkg: github.com/charmbracelet, desc: the public API knows nothing of terminals }
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration
  exclusions:
    presets: [std-error-handling]
    rules:
      # These are deprecated only for other programs.
      - linters: [staticcheck]
        text: for git-nuif's own use
      # Tests build their fixtures with the text form.
      - path: _test\.go
        linters: [depguard]
        text: git-nuif/(textform|internal/testing/fixture)

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
