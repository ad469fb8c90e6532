package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/git-nuif/git-nuif/internal/diag"
	"github.com/git-nuif/git-nuif/internal/snapshot"
)

// DefaultTimeout is how long one call of a check may take.
const DefaultTimeout = 5 * time.Minute

// Options tune a run. The zero value suits a hook.
type Options struct {
	// Jobs is how many files are judged at once; 0 is one for each processor.
	Jobs int
	// Timeout limits each call of a check; 0 is DefaultTimeout.
	Timeout time.Duration
}

// task is the checks of one file, or with no file one Whole check.
type task struct {
	file   *File
	checks []int
}

// Run runs checks over a scope. Its error is an interruption or a configuration
// that cannot be read; whatever goes wrong in a check is a finding.
func Run(ctx context.Context, scope *Scope, checks []Check, options Options) (*Result, error) {
	result := &Result{Checks: make([]Outcome, len(checks))}
	for i, c := range checks {
		result.Checks[i] = Outcome{Name: c.Name, About: c.About, Findings: []Finding{}}
	}
	var mu sync.Mutex
	var workers errgroup.Group
	workers.SetLimit(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0)))
	for _, t := range plan(scope, checks) {
		workers.Go(func() error {
			for _, i := range t.checks {
				start := time.Now()
				findings := call(ctx, scope, &checks[i], t.file, cmp.Or(options.Timeout, DefaultTimeout))
				mu.Lock()
				outcome := &result.Checks[i]
				outcome.Calls++
				outcome.Duration += time.Since(start)
				outcome.Findings = append(outcome.Findings, findings...)
				mu.Unlock()
			}
			if t.file != nil {
				t.file.Release()
			}
			return ctx.Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	for i := range result.Checks {
		outcome := &result.Checks[i]
		if len(outcome.Findings) == 0 {
			continue
		}
		settings, err := scope.Config()
		if err != nil {
			return nil, err
		}
		outcome.Findings = applyPolicy(outcome.Findings, settings.Check, scope.CI)
		slices.SortFunc(outcome.Findings, compareFindings)
	}
	return result, nil
}

func plan(scope *Scope, checks []Check) []task {
	var tasks []task
	for _, f := range scope.Files {
		t := task{file: f}
		for i := range checks {
			if c := &checks[i]; c.File != nil && (!f.Moved || c.Moves) && c.selects(f.Path) {
				t.checks = append(t.checks, i)
			}
		}
		if len(t.checks) > 0 {
			tasks = append(tasks, t)
		}
	}
	for i := range checks {
		if c := &checks[i]; c.Whole != nil && (scope.Complete() ||
			slices.ContainsFunc(scope.Files, func(f *File) bool { return c.selects(f.Path) }) ||
			slices.ContainsFunc(scope.Removed, func(e snapshot.Entry) bool { return c.selects(e.Path) })) {
			tasks = append(tasks, task{checks: []int{i}})
		}
	}
	return tasks
}

// call runs a check once. Go cannot stop a call that is out of time, so it is left behind.
func call(ctx context.Context, scope *Scope, c *Check, file *File, timeout time.Duration) []Finding {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	pass := &Pass{Scope: scope, Context: ctx, check: c.Name}
	if file != nil {
		pass.file = file.Path
	}
	ended := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				ended <- diag.New(Crashed, "%s crashed: %v", c.Name, cause).WithRemedy("please report it")
			}
		}()
		if file != nil {
			ended <- c.File(pass, file)
		} else {
			ended <- c.Whole(pass)
		}
	}()
	var err error
	select {
	case err = <-ended:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		pass.Report(Finding{Code: TimedOut, Message: fmt.Sprintf("%s did not end within %v", c.Name, timeout),
			Remedy: "give it longer with `git nuif check --timeout`"})
	} else if err != nil {
		pass.Report(findingOf(err, pass))
	}
	return pass.reported()
}

// findingOf words an error that a check returned.
func findingOf(err error, pass *Pass) Finding {
	e := diag.From(err)
	// An error in a stored file names it as REV:PATH.
	f := Finding{Code: e.Code, File: strings.TrimPrefix(e.File, pass.Tip+":"), Line: e.Line, Message: e.Message, Remedy: e.Remedy}
	switch {
	case e.Code != snapshot.ContentMissing:
	case pass.Network == snapshot.Offline:
		f.Severity, f.Message = Warning, "not checked, because the LFS content is not in this clone"
		f.Remedy = "run `git lfs fetch` to have it checked"
	default:
		f.Message, f.Detail = "not checked, because the LFS content could not be downloaded", e.Message
		f.Remedy = "have its author run `git lfs push --all`"
	}
	return f
}
