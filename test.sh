#!/bin/sh
# Runs every test; arguments go to `go test`. The tests build git-lfs themselves
# where it is missing. Those of HTML pages need a Chromium, and those of kills and
# full disks need strace. This installs both when it runs as root on Debian.
# Without them those tests are skipped; under CI a missing Chromium fails.
set -eu
CDPATH='' cd -- "$(dirname -- "$0")"

has() { command -v "$1" >/dev/null 2>&1; }

missing=
[ -n "${NUIF_CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome || missing=chromium
has strace || missing="$missing strace"
if [ -n "$missing" ] && has apt-get && [ "$(id -u)" = 0 ]; then
	echo "Installing for the tests: $missing"
	apt-get update -qq
	# shellcheck disable=SC2086 # It is a list of words.
	DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
fi

exec go test "$@" ./...
