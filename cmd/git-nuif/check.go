package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/catalog"
	"github.com/git-nuif/git-nuif/internal/check/reports"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type checkOptions struct {
	staged, list, github, resume, combine, writeBaseline, noBaseline, verbose bool
	rev, report, shard                                                        string
	jobs                                                                      int
	timeout                                                                   time.Duration
}

func checkCommand() *cli.Command {
	o := &checkOptions{}
	return &cli.Command{
		Usage:     "run named checks over the work tree, what is staged, a revision or a range",
		UsageText: "git nuif check [OPTIONS] [FILTER] [A..B]\ngit nuif check --combine [--report DIR] SHARD_REPORT...",
		Description: "FILTER is a check's name, a dotted prefix such as Versions, or a group such as Group:Smoke\n" +
			"or Group:Stress. Join several with +. Without one every check runs.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "staged", Destination: &o.staged, Aliases: []string{"cached"}, Usage: "check what the next commit would bring"},
			&cli.StringFlag{Name: "rev", Destination: &o.rev, Aliases: []string{"range"}, Usage: "check every file of a `REVISION`, or what a range A..B brings"},
			&cli.BoolFlag{Name: "list", Destination: &o.list, Usage: "show the checks and their groups, and run nothing"},
			&cli.StringFlag{Name: "report", Destination: &o.report, Usage: "write report.json, index.html and junit.xml to `DIR`"},
			&cli.BoolFlag{Name: "github", Destination: &o.github, Usage: "also print GitHub annotations"},
			&cli.BoolFlag{Name: "resume", Destination: &o.resume, Usage: "keep the last run's verdicts on what has not changed"},
			&cli.StringFlag{Name: "shard", Destination: &o.shard, Usage: "run part `I/N` of the work"},
			&cli.BoolFlag{Name: "combine", Destination: &o.combine, Usage: "make one report of the shards' reports, and run nothing"},
			&cli.BoolFlag{Name: "write-baseline", Destination: &o.writeBaseline, Usage: "accept the present findings, in " + check.BaselineFile},
			&cli.BoolFlag{Name: "no-baseline", Destination: &o.noBaseline, Usage: "fail on known findings too"},
			&cli.BoolFlag{Name: "ci", Usage: "judge as in CI (default: when the variable CI is set)"},
			&cli.BoolFlag{Name: "download", Usage: "fetch missing LFS content (default: with --rev, a range, or in CI)"},
			&cli.IntFlag{Name: "jobs", Destination: &o.jobs, Aliases: []string{"j"}, Usage: "check `N` files at once", DefaultText: "one for each processor"},
			&cli.DurationFlag{Name: "timeout", Destination: &o.timeout, Usage: "fail a check that takes longer than `TIME` for one file", Value: check.DefaultTimeout},
			&cli.BoolFlag{Name: "progress", Usage: "show a progress bar (default: in a terminal)"},
			&cli.BoolFlag{Name: "verbose", Destination: &o.verbose, Aliases: []string{"v"}, Usage: "list every check, and every file of a message"},
			jsonFlag(),
		},
		Action: o.run,
	}
}

func (o *checkOptions) run(c *cli.Context) error {
	if o.combine {
		if !c.Args().Present() {
			return usageError(c, "give the report of each shard")
		}
		report, err := reports.Combine(c.Args().Slice())
		if err != nil {
			return err
		}
		return o.present(c, report)
	}
	start := time.Now()
	options, err := o.runOptions(c)
	if err != nil {
		return err
	}
	filter, scope, err := o.scope(c)
	if err != nil {
		return err
	}
	if o.writeBaseline && (scope.Kind != check.InWorkTree || c.IsSet("shard")) {
		return usageError(c, "a baseline is written from the whole work tree")
	}
	all, groups, err := catalog.For(scope)
	if err != nil {
		return err
	}
	chosen, err := check.Select(all, filter, groups)
	switch {
	case err != nil:
		return err
	case o.list:
		listing := reports.List(all, chosen, groups)
		return emit(c, listing, listing.WriteText)
	}
	result, err := o.runChecks(c, scope, chosen, options)
	if err == nil && o.writeBaseline {
		err = writeBaseline(scope, result)
	}
	if err != nil {
		return err
	}
	return o.present(c, reports.New(scope, filter, options.Shard, result, time.Since(start)))
}

func (o *checkOptions) runOptions(c *cli.Context) (options check.Options, err error) {
	options = check.Options{Jobs: o.jobs, Timeout: o.timeout, NoBaseline: o.noBaseline}
	if options.Jobs < 0 || options.Timeout <= 0 {
		return options, usageError(c, "--jobs and --timeout must be above zero")
	}
	if c.IsSet("shard") {
		options.Shard, err = check.ParseShard(o.shard)
	}
	return options, err
}

// boolOr reads a switch whose default depends on the circumstances.
func boolOr(c *cli.Context, name string, otherwise bool) bool {
	if c.IsSet(name) {
		return c.Bool(name)
	}
	return otherwise
}

func (o *checkOptions) scope(c *cli.Context) (filter string, scope *check.Scope, err error) {
	var terms, revisions []string
	if c.IsSet("rev") {
		revisions = append(revisions, o.rev)
	}
	for _, arg := range c.Args().Slice() {
		if strings.Contains(arg, "..") {
			revisions = append(revisions, arg)
		} else {
			terms = append(terms, arg)
		}
	}
	if len(revisions) > 1 || len(revisions) == 1 && o.staged {
		return "", nil, usageError(c, "give only one of --staged, --rev and a range")
	}
	repo, err := repoOf(c)
	if err != nil {
		return "", nil, err
	}
	ci := boolOr(c, "ci", check.InCI())
	network := snapshot.Network(boolOr(c, "download", len(revisions) > 0 || ci && !o.staged))
	switch {
	case o.staged:
		scope, err = check.Staged(repo, network)
	case len(revisions) == 0:
		scope, err = check.WorkTree(repo, network)
	case strings.Contains(revisions[0], ".."):
		scope, err = check.Range(repo, network, revisions[0])
	default:
		scope, err = check.Revision(repo, network, revisions[0])
	}
	if err != nil {
		return "", nil, err
	}
	scope.CI = ci
	return strings.Join(terms, "+"), scope, nil
}

func (o *checkOptions) runChecks(c *cli.Context, scope *check.Scope, checks []check.Check, options check.Options) (*check.Result, error) {
	// A repository that cannot be written to can still be checked.
	if log, err := check.OpenLog(scope.Repo, options.Shard, o.resume); err == nil {
		defer log.Close()
		options.Log = log
	} else if o.resume {
		warn(err)
	}
	if boolOr(c, "progress", terminal.Is(os.Stderr)) {
		bar := terminal.NewBar(os.Stderr, "Checking", c.IsSet("progress"))
		defer bar.Close()
		options.Progress = bar.Update
	}
	return check.Run(c.Context, scope, checks, options)
}

func writeBaseline(scope *check.Scope, result *check.Result) error {
	baseline, err := check.Accept(scope, result)
	if err == nil {
		err = journal.WriteFile(scope.Repo.Context(), scope.Repo.Abs(check.BaselineFile), "check --write-baseline", journal.Bytes(baseline.Bytes()))
	}
	if err == nil {
		fmt.Fprintf(os.Stderr, "Wrote %s. Commit it, and only new findings fail.\n", scope.Repo.Display(check.BaselineFile))
	}
	return err
}

func (o *checkOptions) present(c *cli.Context, report *reports.Report) (err error) {
	// The verdict is printed even if the report cannot be saved.
	var saveErr error
	if dir := o.report; dir != "" {
		saveErr = report.Save(dir)
	}
	annotations := os.Stdout
	switch {
	case !wantsJSON(c):
		err = report.WriteText(os.Stdout, terminal.Colour(), o.verbose)
	case saveErr == nil:
		err, annotations = writeJSON(os.Stdout, report), os.Stderr
	}
	if saveErr != nil {
		return saveErr
	}
	if err == nil && o.github {
		err = report.WriteAnnotations(annotations)
	}
	return cmp.Or(err, refuseUnless(report.Passed))
}
