package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// DefaultTimeout is how long one call of a check may take.
const DefaultTimeout = 5 * time.Minute

// Options tune a run. The zero value suits a hook.
type Options struct {
	// Jobs is how many files are judged at once; 0 is one for each processor.
	Jobs int
	// Timeout limits each call of a check; 0 is DefaultTimeout.
	Timeout time.Duration
	Shard   Shard
	// NoBaseline counts known findings like any other.
	NoBaseline bool
	// Log, if set, records each verdict, and supplies those that still hold.
	Log *Log
	// Progress is told how many tasks have ended, first with none. Calls do not overlap.
	Progress func(done, total int)
}

// runner is the state of one Run.
type runner struct {
	Options
	scope  *Scope
	checks []Check

	mu     sync.Mutex
	result Result
	done   int
}

// Run runs checks over a scope. Its error is an interruption, or a configuration
// or baseline that cannot be read; whatever goes wrong in a check is a finding.
func Run(ctx context.Context, scope *Scope, checks []Check, options Options) (*Result, error) {
	r := &runner{Options: options, scope: scope, checks: checks}
	for _, c := range checks {
		r.result.Checks = append(r.result.Checks, Outcome{Name: c.Name, About: c.About, Findings: []Finding{}})
	}
	tasks := plan(scope, checks, options.Shard)
	total := len(tasks)
	if r.Log != nil {
		if err := r.Log.begin(scope, checks); err != nil {
			return nil, err
		}
		tasks = r.resume(tasks)
	}
	prefetch(scope, tasks)
	r.advance(total-len(tasks), total)

	_ = pipeline.Each(len(tasks), r.Jobs, func(i int) error {
		r.perform(ctx, tasks[i])
		r.advance(1, total)
		return ctx.Err()
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := r.conclude(); err != nil {
		return nil, err
	}
	return &r.result, nil
}

// resume takes the verdicts that still hold from the log, and returns what is left to do.
func (r *runner) resume(tasks []task) (left []task) {
	for _, t := range tasks {
		t.checks = slices.DeleteFunc(t.checks, func(i int) bool {
			v, holds := r.Log.find(r.checks[i].Name, t.file)
			if holds {
				r.record(i, v)
				r.result.Checks[i].Resumed++
			}
			return holds
		})
		if len(t.checks) > 0 {
			left = append(left, t)
		}
	}
	return left
}

func (r *runner) perform(ctx context.Context, t task) {
	var verdicts []verdict
	for _, i := range t.checks {
		if ctx.Err() != nil {
			break
		}
		start := time.Now()
		findings := call(ctx, r.scope, &r.checks[i], t.file, cmp.Or(r.Timeout, DefaultTimeout))
		v := verdict{Check: r.checks[i].Name, Findings: findings, Duration: time.Since(start)}
		r.record(i, v)
		verdicts = append(verdicts, v)
	}
	if r.Log != nil && ctx.Err() == nil {
		r.Log.append(t.file, verdicts)
	}
	if t.file != nil {
		t.file.Release()
	}
}

func (r *runner) record(check int, v verdict) {
	r.mu.Lock()
	defer r.mu.Unlock()
	outcome := &r.result.Checks[check]
	outcome.Calls++
	outcome.Duration += v.Duration
	outcome.Findings = append(outcome.Findings, v.Findings...)
}

func (r *runner) advance(tasks, total int) {
	if r.Progress != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.done += tasks
		r.Progress(r.done, total)
	}
}

// conclude applies the team's policy and baseline. A hook that found nothing reads neither.
func (r *runner) conclude() error {
	if !r.scope.Complete() && len(r.result.Findings()) == 0 {
		return nil
	}
	settings, err := r.scope.Config()
	if err != nil {
		return err
	}
	var known Baseline
	if !r.NoBaseline {
		if known, err = loadBaseline(r.scope); err != nil {
			return err
		}
	}
	for i := range r.result.Checks {
		outcome := &r.result.Checks[i]
		outcome.Findings = Tidy(applyPolicy(outcome.Findings, settings.Check, r.scope.CI))
		fixed := known.setAside(outcome, r.scope)
		if r.scope.Complete() && r.Shard.Count <= 1 {
			outcome.Fixed = fixed
		}
	}
	return nil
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
		f.Message = "not checked, because the LFS content is not in this clone"
		// A CI job that checked nothing must not pass. A server's hook has no LFS objects to see.
		if !pass.CI || !pass.Complete() {
			f.Severity = Warning
		}
		f.Remedy = "run `git lfs fetch` to have it checked"
	default:
		f.Message, f.Detail = "not checked, because the LFS content could not be downloaded", e.Message
		f.Remedy = "have its author run `git lfs push --all`"
	}
	return f
}
