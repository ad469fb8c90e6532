#!/bin/sh
# Runs every test; arguments go to `go test`. The tests build git-lfs themselves
# where it is missing. Those of HTML pages need a Chromium, which this installs
# when it runs as root on Debian; without one they are skipped, or fail under CI.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")"

has() { command -v "$1" >/dev/null 2>&1; }

if [ -z "${NUIF_CHROMIUM:-}" ] && ! has chromium && ! has chromium-browser && ! has google-chrome &&
	has apt-get && [ "$(id -u)" = 0 ]; then
	echo "Installing Chromium for the tests of HTML pages"
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends chromium >/dev/null
fi

exec go test "$@" ./...
