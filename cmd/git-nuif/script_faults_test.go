package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// tracedVariable is set for a run under strace, which counts one thread's calls.
const tracedVariable = "NUIF_TEST_TRACED"

func init() {
	if os.Getenv(tracedVariable) != "" {
		runtime.LockOSThread()
	}
}

// A fault strikes one system call. Every write ends in fsync and then a rename,
// and every child process starts with three pipes.
type fault struct {
	calls, effect string
	stride        int
}

var (
	killAtWrite = fault{"/^rename", "signal=KILL", 1}
	killAtChild = fault{"pipe2", "signal=KILL", 3}
	fullDisk    = fault{"fsync", "error=ENOSPC", 1}
)

// A state is a digest of each file that a user would miss, and of the index.
type state map[string]string

// A trial runs one command again and again on fresh copies of the current folder.
type trial struct {
	ts            *testscript.TestScript
	args          []string
	dir, saved    string
	before, after state
}

// scriptSurvives runs git-nuif with a kill before each of its writes, with a disk
// that is full at each, and three times at once. No file may be left half
// written, and running it again must end as if nothing had happened. With
// -children it is also killed at each git that it starts; with -alone it has no rivals.
func scriptSurvives(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: survives [-children | -alone] ARGS...")
	}
	faults, rivals := []fault{killAtWrite, fullDisk}, true
	switch args[0] {
	case "-children":
		faults, args = append(faults, killAtChild), args[1:]
	case "-alone":
		rivals, args = false, args[1:]
	}
	t := &trial{ts: ts, args: args, dir: ts.MkAbs("."), saved: ts.MkAbs(".") + ".saved"}
	t.before = t.state()
	ts.Check(ts.Exec("cp", "-a", t.dir, t.saved))
	defer os.RemoveAll(t.saved)
	ts.Check(ts.Exec("git-nuif", args...))
	if t.after = t.state(); maps.Equal(t.before, t.after) {
		ts.Fatalf("the command changes nothing")
	}
	for _, f := range faults {
		n := 1
		for t.strike(f, n) {
			n += f.stride
		}
		// A command that only removes and renames needs no room.
		if n == 1 && f != fullDisk {
			ts.Fatalf("%v never struck", f)
		}
	}
	if rivals {
		t.reset()
		ts.Check(ts.Exec("sh", append([]string{"-c", `for i in 1 2 3; do git-nuif "$@" & done; wait`, "sh"}, args...)...))
		t.checkAndRepeat("three at once")
	}
}

func (t *trial) reset() {
	t.ts.Check(errors.Join(os.RemoveAll(t.dir), exec.Command("cp", "-a", t.saved, t.dir).Run()))
}

// strike reports whether the command got as far as the nth call.
func (t *trial) strike(f fault, n int) bool {
	t.reset()
	log := t.saved + ".log"
	when := fmt.Sprintf("%s:%s:when=%d", f.calls, f.effect, n)
	err := t.ts.Exec("strace", append([]string{"-o", log, "-E", tracedVariable + "=1", "-e", "trace=" + f.calls, "-e", "inject=" + when, "git-nuif"}, t.args...)...)
	if calls := t.ts.ReadFile(log); !strings.Contains(calls, "INJECTED") && !strings.Contains(calls, "killed by SIGKILL") {
		t.ts.Check(err)
		return false
	}
	if f == fullDisk && err == nil && !maps.Equal(t.state(), t.after) {
		t.ts.Fatalf("%s: the command failed and did not say so", when)
	}
	t.checkAndRepeat(when)
	return true
}

func (t *trial) checkAndRepeat(what string) {
	now := t.state()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(now)), slices.Collect(maps.Keys(t.before))) {
		// Git writes its configuration a key at a time, and each state must parse.
		if now[name] != t.before[name] && now[name] != t.after[name] && name != ".git/config" {
			t.ts.Fatalf("%s: %s is neither as it was nor as it should be", what, name)
		}
	}
	if !maps.Equal(now, t.after) {
		// It may find that recovering from the first run left it nothing to do.
		_ = t.ts.Exec("git-nuif", t.args...)
		now = t.state()
	}
	for name := range t.after {
		if now[name] != t.after[name] {
			t.ts.Fatalf("%s: after a second run %s is not as it should be", what, name)
		}
	}
}

func (t *trial) state() state {
	t.ts.Check(t.ts.Exec("git", "ls-files", "--stage"))
	s := state{"the index": t.ts.ReadFile("stdout")}
	t.ts.Check(fs.WalkDir(os.DirFS(t.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) || err == nil && (entry.IsDir() || !matters(name)) {
			return nil
		}
		data, err := os.ReadFile(filepath.Join(t.dir, name))
		info, statErr := entry.Info()
		if err = errors.Join(err, statErr); err == nil {
			if name == ".git/config" {
				data = []byte(strings.Join(slices.Compact(slices.Sorted(strings.Lines(string(data)))), ""))
			}
			s[name] = fmt.Sprintf("%v %x", info.Mode(), sha256.Sum256(data))
		}
		return err
	}))
	return s
}

func matters(name string) bool {
	if temporary, _ := path.Match(".nuif-*.tmp", path.Base(name)); temporary {
		return false
	}
	inside, ok := strings.CutPrefix(name, ".git/")
	return !ok || inside == "config" || strings.HasPrefix(inside, "hooks/") || strings.HasPrefix(inside, "info/")
}
