package editor

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
)

//go:embed verify.py
var script string

// Target is a package to verify, and what the editor said of it.
type Target struct {
	// Name is the package's, such as /Game/BP_Door, and Asset the path of its main object.
	Name  string `json:"name"`
	Asset string `json:"asset"`
	// Level names the package itself if that is a level, or an external actor's level.
	Level string `json:"level"`
	// File is its path from the project's folder, with forward slashes.
	File string `json:"-"`

	Errors   []string `json:"-"`
	Warnings []string `json:"-"`
	// Stop is the crash or the hang that came while the editor had it in hand.
	Stop *diag.Error `json:"-"`
	// Saving means that the editor may have written the file, and Done that it went on to the next.
	Saving bool `json:"-"`
	Done   bool `json:"-"`
}

// Job is the work for one project's editor. Its paths are absolute.
type Job struct {
	Program, Project string
	// Script is where the script for the editor is written.
	Script  string
	Targets []*Target
	Save    bool
	// Timeout bounds the editor's start, and then each package.
	Timeout time.Duration
}

// Command is the program and its arguments.
func (j Job) Command() []string {
	return []string{j.Program, j.Project, "-run=pythonscript", "-script=" + filepath.ToSlash(j.Script), "-EnablePlugins=PythonScriptPlugin",
		"-unattended", "-nullrhi", "-nosplash", "-nosound",
		// A source control plugin would lock or stage what is saved.
		"-SCCProvider=None",
		"-stdout", "-FullStdOutLogOutput", "-UTF8Output"}
}

// WriteScript writes the script that Command names.
func (j Job) WriteScript() error {
	job, err := json.Marshal(struct {
		Save    bool      `json:"save"`
		Targets []*Target `json:"targets"`
	}{j.Save, j.Targets})
	if err != nil {
		return err
	}
	// As hexadecimal digits, no name of a package can be taken for code.
	return atomicfile.WriteFile(j.Script, fmt.Appendf(nil, "import json\nJOB = json.loads(bytearray.fromhex(\"%x\").decode(\"utf-8\"))\n%s", job, script))
}

// Run fills in each target, and copies the editor's output to log. After a package
// that crashes or hangs the editor, it starts the editor again for the rest.
func (j Job) Run(ctx context.Context, log io.Writer) error {
	for len(j.Targets) > 0 {
		r := &reader{targets: j.Targets, current: -1}
		stop, err := j.runOnce(ctx, r, log)
		switch {
		case err != nil:
			return err
		case r.current < 0:
			return stop.In(j.Project)
		case !j.Targets[r.current].Done:
			j.Targets[r.current].Stop = stop
		}
		j.Targets = j.Targets[r.current+1:]
	}
	return nil
}

// runOnce returns what to say if the editor ended before its work did. Its
// exit status cannot tell: a commandlet fails on any error in the project's log.
func (j Job) runOnce(outer context.Context, r *reader, log io.Writer) (stop *diag.Error, err error) {
	if err := j.WriteScript(); err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(outer)
	defer kill()
	command := j.Command()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	keepSpelling(cmd)
	output, input := io.Pipe()
	// The editor's helpers, such as its cache server, inherit the output and outlive it.
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = filepath.Dir(j.Project), input, input, 2*time.Second
	if err := cmd.Start(); err != nil {
		if pathErr, ok := errors.AsType[*os.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, diag.New(NotFound, "cannot be started: %w", err).In(j.Program).WithRemedy(setItYourself)
	}
	go func() {
		_ = cmd.Wait()
		_ = input.Close()
	}()
	watchdog := time.AfterFunc(j.Timeout, kill)
	defer watchdog.Stop()
	for lines, end := bufio.NewReader(output), error(nil); end == nil; {
		var line string
		line, end = lines.ReadString('\n')
		_, _ = io.WriteString(log, line)
		if r.read(line) {
			watchdog.Reset(j.Timeout)
		}
	}
	doing := "before it reached the first package"
	if r.current >= 0 {
		doing = "on this package"
	}
	switch {
	case outer.Err() != nil:
		return nil, errors.New("interrupted")
	case ctx.Err() != nil:
		return diag.New(Hung, "the editor was stopped after %v %s", j.Timeout, doing).WithRemedy("if it is only slow, give a longer --timeout"), nil
	}
	stop = diag.New(Crashed, "the editor ended (%v) %s", cmd.ProcessState, doing)
	if r.lastWords != "" {
		stop.Message += ": " + r.lastWords
	}
	if r.current < 0 {
		return stop.WithRemedy("see that the project opens in that editor, with its C++ built"), nil
	}
	return stop.WithRemedy("open it in the editor; if it crashes there too, take one side's version of it"), nil
}
