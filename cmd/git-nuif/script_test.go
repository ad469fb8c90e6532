package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

var update = flag.Bool("update", false, "rewrite the expected files inside scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"git-nuif": main})
}

// TestScript runs testdata/script/*.txtar; one alone is -run TestScript/NAME.
//
// A script starts in $WORK, outside any repository, with its own $HOME in which
// Git has an author and the LFS filter. $WORKURL is $WORK as a file: URL. Besides testscript's commands it has:
//
//	git ARGS...              short for "exec git ARGS..."
//	status N PROGRAM ARGS... run a program, which must exit with status N
//	replace FILE OLD NEW     replace text, which must be there; Go escapes work
//	fixture NAME FILE [OLD NEW]...  build one of internal/testing/fixture's packages, with text replaced
//	packages LIST            build packages that refer to each other; see internal/testing/assettest
//	truncate FILE N          keep the first N bytes, or with -N drop the last N
//	poke FILE OFFSET HEX     overwrite bytes
//	readonly FILE            the file must be read-only
//	hold FILE                keep the file open, as the editor does
//	picture FILE WxH BOX...  draw a grey PNG or JPEG; a BOX is X,Y,W,H,RRGGBB
//	capture NAME             set $NAME to the last standard output, trimmed
//	capped N ARGS...         "status N git-nuif ARGS..." under caps on memory and time
//	repeat FILE N TEXT       append TEXT N times, each time with its number in place of any ?
//	team NAME...             commit the current folder with LFS, push it to $WORK/origin.git, and clone that as $WORK/NAME
//	survives ARGS...         run git-nuif under kills, a full disk and rivals; needs strace
func TestScript(t *testing.T) {
	if err := gittest.ProvideLFS(); err != nil {
		t.Fatal(err)
	}
	runScripts(t, filepath.Join("testdata", "script"))
}

// TestWithoutGit has only git-nuif on the PATH. These are the scripts that run under Wine.
func TestWithoutGit(t *testing.T) {
	program, err := exec.LookPath("git-nuif")
	if err != nil {
		t.Fatal(err)
	}
	runScripts(t, filepath.Join("testdata", "without-git"), "PATH="+filepath.Dir(program))
}

func runScripts(t *testing.T, dir string, variables ...string) {
	testscript.Run(t, testscript.Params{
		Dir:           dir,
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, variables...)
			return setUpScript(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"git":      scriptGit,
			"fixture":  scriptFixture,
			"packages": scriptPackages,
			"status":   scriptStatus,
			"replace":  scriptReplace,
			"truncate": scriptTruncate,
			"poke":     scriptPoke,
			"readonly": scriptReadOnly,
			"hold":     scriptHold,
			"capture":  scriptCapture,
			"picture":  scriptPicture,
			"capped":   scriptCapped,
			"repeat":   scriptRepeat,
			"team":     scriptTeam,
			"survives": scriptSurvives,
		},
	})
}

func setUpScript(env *testscript.Env) error {
	// The home is outside $WORK, so that a script can make $WORK itself a repository.
	home, err := os.MkdirTemp("", "git-nuif-home-")
	if err != nil {
		return err
	}
	env.Defer(func() { _ = os.RemoveAll(home) })
	variables, err := gittest.Environment(home)
	for name, value := range variables {
		env.Setenv(name, value)
	}
	env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
	env.Setenv("WORKURL", gittest.URL(env.WorkDir))
	testdata, absErr := filepath.Abs("testdata")
	env.Setenv("TESTDATA", testdata)
	return errors.Join(err, absErr)
}

func scriptGit(ts *testscript.TestScript, negated bool, args []string) {
	if err := ts.Exec("git", args...); (err != nil) != negated {
		ts.Fatalf("git: unexpected result: %v", err)
	}
}

func scriptStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
