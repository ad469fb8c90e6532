package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/table"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

const assetNaming = "An ASSET is Type:Name, a package such as /Game/Maps/Arena, a file, or a name that only one package has."

func assetsCommand() *cli.Command {
	recursive := func(usage string) cli.Flag {
		return &cli.BoolFlag{Name: "recursive", Aliases: []string{"r"}, Usage: usage}
	}
	return &cli.Command{
		Usage:       "ask what ships, in which chunk and at what size; check out only some assets",
		Description: assets.Prediction + "\n" + assetNaming,
		Subcommands: []*cli.Command{
			assetQuestion("list", "", "list the primary assets", assetsList, assetTypeFlag()),
			assetQuestion("show", "ASSET", "show a primary asset with its rules and bundles", assetsShow,
				recursive("add what each bundle's packages load")),
			assetQuestion("refs", "ASSET", "list what a package refers to, and what refers to it", assetsRefs,
				&cli.BoolFlag{Name: "uses", Usage: "only what it refers to"},
				&cli.BoolFlag{Name: "used-by", Usage: "only what refers to it"},
				&cli.BoolFlag{Name: "hard", Usage: "hard references, and a level's actors"},
				&cli.BoolFlag{Name: "soft", Usage: "soft references"},
				&cli.BoolFlag{Name: "editor-only", Usage: "references that the game does not have"},
				recursive("follow references to any depth")),
			assetQuestion("why", "ASSET", "show the chain that pulls a package into the game and its chunks", assetsWhy,
				&cli.IntFlag{Name: "chunk", Value: assets.AnyChunk, DefaultText: "all", Usage: "ask only about chunk `N`"}),
			assetQuestion("unused", "", "list the packages that nothing needs", assetsUnused),
			assetQuestion("chunks", "[N...]", "list the chunks, or the packages of some", assetsChunks),
			assetsSizeCommand(),
			assetsLoadCommand(),
			assetsUnloadCommand(),
		},
	}
}

func assetTypeFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "type", Aliases: []string{"t"}, Usage: "the primary assets of `TYPE`; may be repeated"}
}

func assetFlags(own ...cli.Flag) []cli.Flag {
	return append(own, &cli.StringFlag{Name: "project", Usage: "the project's `NAME` or folder, where there are several"},
		jsonFlag(), &cli.BoolFlag{Name: "csv", Usage: "print CSV"})
}

// assetAsker is a subcommand's context, with the model that it asks.
type assetAsker struct {
	*cli.Context
	repo  *git.Repo
	model *assets.Model
	// subject is set for a subcommand that takes exactly one ASSET.
	subject assets.Subject
}

func assetQuestion(name, arguments, usage string, answer func(assetAsker) error, flags ...cli.Flag) *cli.Command {
	flags = append(flags, &cli.StringFlag{Name: "rev", Usage: "ask about `REV` and not the work tree"},
		&cli.BoolFlag{Name: "fetch", Usage: "first download all of the project's LFS content that this clone lacks"})
	return &cli.Command{Name: name, ArgsUsage: arguments, Usage: usage, Flags: assetFlags(flags...), Before: oneAssetFormat,
		Action: func(c *cli.Context) (err error) {
			one := arguments == "ASSET"
			if one && c.NArg() != 1 {
				return usageError(c, "name one asset")
			} else if arguments == "" && c.NArg() > 0 {
				return usageError(c, "%s takes no arguments", name)
			}
			a := assetAsker{Context: c}
			if a.repo, err = repoOf(c); err != nil {
				return err
			}
			if a.model, err = a.open(c.String("rev"), c.String("project")); err == nil && one {
				a.subject, err = a.model.Subject(c.Args().First(), a.repo.Prefix)
			}
			if err != nil {
				return err
			}
			return answer(a)
		}}
}

func oneAssetFormat(c *cli.Context) error {
	if wantsJSON(c) && c.Bool("csv") {
		return usageError(c, "choose one of --json and --csv")
	}
	return nil
}

func (a assetAsker) open(rev, project string) (*assets.Model, error) {
	snap, err := sourceOf(a.Context, snapshot.Offline).At(rev)
	if err != nil {
		return nil, err
	}
	model, err := assets.Open(snap, project, a.repo.Prefix)
	if err == nil && a.Bool("fetch") {
		return model.Fetch()
	}
	return model, err
}

// printAssets keeps standard output to the rows in CSV, so notes always go to standard error.
func printAssets[R table.Row](c *cli.Context, report *assets.Report[R], err error) error {
	switch {
	case err != nil:
		return err
	case wantsJSON(c):
		return writeJSON(os.Stdout, report)
	case c.Bool("csv"):
		err = table.WriteCSV(os.Stdout, report.Rows)
		if report.Prediction != "" {
			fmt.Fprintln(os.Stderr, report.Prediction)
		}
	default:
		err = terminal.Page(func(w *bufio.Writer) error { return report.WriteText(w) })
	}
	for _, note := range report.Notes {
		fmt.Fprintln(os.Stderr, "note:", plaintext.Line(note.String()))
	}
	return err
}

func assetsList(a assetAsker) error {
	report, err := a.model.List(a.StringSlice("type"))
	return printAssets(a.Context, report, err)
}

func assetsShow(a assetAsker) error {
	report, err := a.model.Show(a.subject, a.Bool("recursive"))
	return printAssets(a.Context, report, err)
}

func assetsRefs(a assetAsker) error {
	q := assets.RefsQuery{Uses: a.Bool("uses"), UsedBy: a.Bool("used-by"), Recursive: a.Bool("recursive")}
	for flag, kinds := range map[string]index.Kind{"hard": index.Hard | index.Owned, "soft": index.Soft, "editor-only": index.EditorOnly} {
		if a.Bool(flag) {
			q.Kinds |= kinds
		}
	}
	return printAssets(a.Context, a.model.Refs(a.subject, q), nil)
}

func assetsWhy(a assetAsker) error {
	report, err := a.model.Why(a.subject, a.Int("chunk"))
	return printAssets(a.Context, report, err)
}

func assetsUnused(a assetAsker) error { return printAssets(a.Context, a.model.Unused(), nil) }

func assetsChunks(a assetAsker) error {
	if a.NArg() == 0 {
		return printAssets(a.Context, a.model.Chunks(), nil)
	}
	var chunks []int
	for _, text := range a.Args().Slice() {
		n, err := strconv.Atoi(text)
		if err != nil {
			return usageError(a.Context, "%q is not a chunk's number", text)
		}
		chunks = append(chunks, n)
	}
	return printAssets(a.Context, a.model.Members(chunks), nil)
}

type sizeOptions struct {
	by, since, html string
	hard            bool
}

func assetsSizeCommand() *cli.Command {
	o := &sizeOptions{}
	return assetQuestion("size", "[ASSET...]", "show bytes on disk, or how they changed", o.run, assetTypeFlag(),
		&cli.StringFlag{Name: "by", Destination: &o.by, Usage: "one row for each `GROUP`: asset, bundle, type, chunk or package", DefaultText: "asset; chunk with --since"},
		&cli.BoolFlag{Name: "hard", Destination: &o.hard, Usage: "count only what a hard load brings into memory"},
		&cli.StringFlag{Name: "since", Destination: &o.since, Usage: "show the change since `REV`"},
		&cli.StringFlag{Name: "html", Destination: &o.html, Usage: "also write a treemap to `FILE`"})
}

func (o *sizeOptions) run(a assetAsker) error {
	q := assets.SizeQuery{By: assets.ByAsset, Assets: a.Args().Slice(), Dir: a.repo.Prefix, Types: a.StringSlice("type"), Hard: o.hard}
	if a.IsSet("by") {
		q.By = assets.Grouping(o.by)
	} else if a.IsSet("since") && a.NArg()+len(q.Types) == 0 {
		q.By = assets.ByChunk
	}
	if o.html != "" {
		treemap, err := a.model.Treemap(q)
		if err == nil {
			err = saveReport(o.html, treemap.Write)
		}
		if err != nil {
			return err
		}
	}
	if !a.IsSet("since") {
		report, err := a.model.Size(q)
		return printAssets(a.Context, report, err)
	}
	before, err := a.open(o.since, a.String("project"))
	if diag.Is(err, assets.CodeWhichProject) || err == nil && before.Project.Dir != a.model.Project.Dir {
		before, err = a.open(o.since, a.model.Project.Name)
	}
	if err != nil && !diag.Is(err, assets.CodeNoProject) {
		return err
	}
	report, err := a.model.Growth(before, q)
	return printAssets(a.Context, report, err)
}
