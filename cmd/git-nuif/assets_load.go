package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/assets/partial"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
)

func assetsLoadCommand() *cli.Command {
	var soft, list bool
	var examineMB float64
	return &cli.Command{
		Name: "load", ArgsUsage: "[ASSET...]", Usage: "download and check out what some assets need, in a clone with LFS pointers",
		Description: assetNaming + "\nWith no assets, it loads again all that are loaded, as is needed after a pull.",
		Before:      oneAssetFormat,
		Flags: assetFlags(assetTypeFlag(),
			&cli.StringSliceFlag{Name: "bundle", Aliases: []string{"b"}, Usage: "also the bundle `NAME`, or with * all; may be repeated"},
			&cli.BoolFlag{Name: "soft", Destination: &soft, Usage: "follow soft references too"},
			&cli.Float64Flag{Name: "examine", Destination: &examineMB, Value: 2, Usage: "to find a type's assets, download files of up to `MB` from its folders"},
			&cli.BoolFlag{Name: "list", Destination: &list, Usage: "only list the loaded assets"}),
		Action: inPartialCheckout(func(c *cli.Context, repo *git.Repo, request partial.Request) (*partial.Outcome, error) {
			if len(request.Assets)+len(request.Types) == 0 && (len(request.Bundles) > 0 || soft) {
				return nil, usageError(c, "name the assets to load, or a --type")
			}
			if list {
				report, err := partial.List(repo, request.Project)
				return nil, printAssets(c, report, err)
			}
			return partial.Load(repo, request, partial.LoadOptions{
				Soft: soft, Examine: int64(examineMB * 1e6),
				Progress: func(files int, bytes int64) {
					fmt.Fprintf(os.Stderr, "Downloading %s (%s)\n", plaintext.Count(files, "file"), plaintext.Size(bytes))
				},
			})
		}),
	}
}

func assetsUnloadCommand() *cli.Command {
	var o partial.UnloadOptions
	return &cli.Command{
		Name: "unload", ArgsUsage: "[ASSET...]", Usage: "turn files that no loaded asset holds back into LFS pointers",
		Description: assetNaming + "\nA file with changes is kept, and so is an object that the remote lacks.",
		Before:      oneAssetFormat,
		Flags: assetFlags(assetTypeFlag(),
			&cli.StringSliceFlag{Name: "bundle", Aliases: []string{"b"}, Usage: "only the bundle `NAME`; may be repeated"},
			&cli.BoolFlag{Name: "rest", Destination: &o.Rest, Usage: "also every other package that no loaded asset holds"},
			&cli.BoolFlag{Name: "drop", Destination: &o.Drop, Usage: "also free the LFS store's copies, after downloading each again as proof that the remote has it"}),
		Action: inPartialCheckout(func(c *cli.Context, repo *git.Repo, request partial.Request) (*partial.Outcome, error) {
			if len(request.Assets)+len(request.Types) == 0 && (!o.Rest || len(request.Bundles) > 0) {
				return nil, usageError(c, "name the assets to unload, a --type, or --rest")
			}
			return partial.Unload(repo, request, o)
		}),
	}
}

func inPartialCheckout(change func(*cli.Context, *git.Repo, partial.Request) (*partial.Outcome, error)) cli.ActionFunc {
	return func(c *cli.Context) error {
		repo, err := workTreeOf(c)
		if err != nil {
			return err
		}
		outcome, err := change(c, repo, partial.Request{
			Project: c.String("project"), Assets: c.Args().Slice(), Types: c.StringSlice("type"), Bundles: c.StringSlice("bundle"),
		})
		if outcome == nil {
			return err
		}
		if err := printAssets(c, outcome, err); err != nil || partial.Complete(outcome) {
			return err
		}
		return errRefused
	}
}
