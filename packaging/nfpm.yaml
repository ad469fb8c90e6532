# The Debian package. `go run ./packaging` sets the variables.
name: git-nuif
version: ${VERSION}
arch: ${ARCH}
maintainer: The git-nuif project
section: vcs
depends: ["git (>= 1:2.31)"]
recommends: [git-lfs]
description: |
  diff and merge Unreal Engine packages like source code
  A Git extension that shows, merges and checks .uasset and .umap files
  with no Unreal Engine installed.
umask: 0o022
contents:
  - { src: "${USR}", dst: /usr, type: tree, expand: true }
