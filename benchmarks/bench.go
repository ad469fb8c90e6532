package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

const module = "github.com/git-nuif/git-nuif"

// bench runs programs in a scratch folder, with none of the developer's Git settings.
type bench struct {
	options
	scratch string
	env     []string
}

func newBench(scratch string, o options) (b *bench, err error) {
	b = &bench{options: o, scratch: scratch, env: os.Environ()}
	settings, err := gittest.Environment(filepath.Join(scratch, "home"))
	if err != nil {
		return nil, err
	}
	for name, value := range settings {
		b.env = append(b.env, name+"="+value)
	}
	for i := range b.corpora {
		if b.corpora[i], err = filepath.Abs(b.corpora[i]); err != nil {
			return nil, err
		}
	}
	if b.program == "" {
		b.program, err = b.compile("cmd/git-nuif")
	} else {
		b.program, err = filepath.Abs(b.program)
	}
	return b, err
}

// compile builds a program of the checkout as a release is built.
func (b *bench) compile(pkg string) (string, error) {
	program := filepath.Join(b.scratch, filepath.Base(pkg)+".exe")
	cmd := exec.Command("go", "build", "-tags=urfave_cli_no_docs", "-trimpath", "-ldflags=-s -w", "-o", program, module+"/"+pkg)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build %s: %w\n%s", pkg, err, out)
	}
	return program, nil
}

// command is a run of a program.
type command struct {
	args []string
	// dir is the scratch folder when it is empty.
	dir   string
	stdin io.Reader
	// stdout is a pipe that is drained, as by Git, when it is nil.
	stdout io.Writer
	// prints is what the output must hold, so that no failure is timed as a result.
	prints string
	// mayRefuse allows the status 1.
	mayRefuse bool
}

func line(args ...string) command { return command{args: args} }

func (c command) in(dir string) command { c.dir = dir; return c }

func (c command) printing(text string) command { c.prints = text; return c }

// timing is the time on the clock, and that of all cores for a process and its children.
type timing struct{ clock, processor time.Duration }

func (t timing) plus(u timing) timing { return timing{t.clock + u.clock, t.processor + u.processor} }

func (t timing) minus(u timing) timing { return timing{t.clock - u.clock, t.processor - u.processor} }

func (b *bench) start(c command) (*os.ProcessState, timing, error) {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = cmp.Or(c.dir, b.scratch), b.env, c.stdin, c.stdout, &stderr
	if c.stdout == nil {
		cmd.Stdout = io.Discard
	}
	started := time.Now()
	err := cmd.Run()
	clock, state := time.Since(started), cmd.ProcessState
	if err != nil && (!c.mayRefuse || state.ExitCode() != 1) {
		return nil, timing{}, fmt.Errorf("%v: %w\n%s", c.args, err, &stderr)
	}
	return state, timing{clock, state.UserTime() + state.SystemTime()}, nil
}

// do runs commands in order, and checks what they print.
func (b *bench) do(commands ...command) error {
	for _, c := range commands {
		if _, err := b.output(c); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) output(c command) ([]byte, error) {
	var out bytes.Buffer
	c.stdout = &out
	_, _, err := b.start(c)
	if err == nil && !bytes.Contains(out.Bytes(), []byte(c.prints)) {
		err = fmt.Errorf("%v did not print %q", c.args, c.prints)
	}
	return out.Bytes(), err
}

// race checks each command once, which also warms the caches, and then runs them
// in turns, so that a busy machine slows all alike. It returns the median of each.
func (b *bench) race(rounds int, commands ...command) ([]timing, error) {
	if err := b.do(commands...); err != nil {
		return nil, err
	}
	clocks, processors := make([][]time.Duration, len(commands)), make([][]time.Duration, len(commands))
	for range max(rounds, 1) {
		for i, c := range commands {
			_, t, err := b.start(c)
			if err != nil {
				return nil, err
			}
			clocks[i], processors[i] = append(clocks[i], t.clock), append(processors[i], t.processor)
		}
	}
	medians := make([]timing, len(commands))
	for i := range medians {
		medians[i] = timing{median(clocks[i]), median(processors[i])}
	}
	return medians, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
