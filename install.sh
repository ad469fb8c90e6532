#!/bin/sh
# Builds git-nuif and installs it as $PREFIX/bin/git-nuif, with its manual pages. PREFIX defaults to ~/.local.
set -eu

if ! command -v go >/dev/null 2>&1; then
	echo "install.sh: building git-nuif needs Go; get it from https://go.dev/dl" >&2
	exit 2
fi

prefix="${PREFIX:-$HOME/.local}"
mkdir -p -- "$prefix/bin"
prefix=$(CDPATH='' cd -- "$prefix" && pwd)
bin="$prefix/bin"
program="$bin/git-nuif$(go env GOEXE)"

CDPATH='' cd -- "$(dirname -- "$0")"
# The tag leaves out a Markdown parser that would be set up at every start.
CGO_ENABLED=0 go build -tags urfave_cli_no_docs -trimpath -ldflags '-s -w' -o "$program" ./cmd/git-nuif
# Git answers "git nuif --help" with the manual page.
"$program" manual "$prefix/share/man/man1" || echo "install.sh: the manual pages were not installed" >&2
echo "Installed $program"

case ":$PATH:" in
*":$bin:"*) ;;
*) echo "Git looks for it on the PATH, so add $bin to that." ;;
esac
echo "Next, in a clone of your project: git nuif install"
