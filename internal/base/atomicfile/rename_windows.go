package atomicfile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// rename lifts the target's read-only attribute, which blocks a rename on Windows,
// and waits out the moment for which virus scanners hold a new file.
func rename(from, to string) (err error) {
	if info, statErr := os.Stat(to); statErr == nil && info.Mode().Perm()&0o200 == 0 {
		if err := os.Chmod(to, 0o666); err != nil {
			return err
		}
		defer func() {
			if err != nil {
				_ = os.Chmod(to, info.Mode().Perm())
			}
		}()
	}
	for delay := 10 * time.Millisecond; ; delay *= 2 {
		err = os.Rename(from, to)
		if err == nil || !heldOpen(to, err) || delay > 500*time.Millisecond {
			return err
		}
		time.Sleep(delay)
	}
}

// heldOpen also takes "access denied" on an existing file for a sharing
// violation, because that is how MoveFileEx reports an open target.
func heldOpen(path string, err error) bool {
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return true
	}
	if _, renaming := errors.AsType[*os.LinkError](err); !renaming || !errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return false
	}
	_, statErr := os.Stat(path)
	return statErr == nil
}
