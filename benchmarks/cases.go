package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	changedPackages = 200
	revisions       = 100
	// converted starts the text of every package that textconv could read.
	converted = "package saved by engine"
)

// small converts a Blueprint of the usual size, start-up included.
func (b *bench) small() ([]comparison, error) {
	f, err := b.blueprint(25 * kilobyte)
	if err != nil {
		return nil, err
	}
	const usualPeer, timesFaster = 400 * time.Millisecond, 30
	row := comparison{
		work:   fmt.Sprintf("textconv, a %d KB Blueprint", f.size/kilobyte),
		beside: "UAssetAPI to JSON, assumed", theirs: timing{clock: usualPeer}, most: 1.0 / timesFaster,
	}
	commands := []command{b.textconv(f.path)}
	if len(b.peer) > 0 {
		commands = append(commands, line(append(slices.Clone(b.peer), f.path)...))
	}
	times, err := b.race(3*b.rounds, commands...)
	if err != nil {
		return nil, err
	}
	if row.ours = times[0]; len(b.peer) > 0 {
		row.beside, row.theirs = "the peer", times[1]
	}
	return []comparison{row}, nil
}

func (b *bench) textconv(path string) command {
	return line(b.program, "textconv", path).printing(converted)
}

// large converts each package above 200 KB. A program's start-up is its time for an empty file.
func (b *bench) large() ([]comparison, error) {
	files, err := b.files(anyPackage, 200*kilobyte, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	empty := filepath.Join(b.scratch, "empty.uasset")
	if err := os.WriteFile(empty, nil, 0o666); err != nil {
		return nil, err
	}
	row := comparison{work: fmt.Sprintf("textconv, %d packages above 200 KB", len(files)), beside: "gzip -1", most: 1}
	asCode := comparison{work: "the same with text --code", beside: row.beside, most: 1.5}
	for _, f := range files {
		t, err := b.race(b.rounds, b.textconv(f.path), line(b.program, "textconv", empty), gzip(f.path), gzip(empty),
			line(b.program, "text", "--code", f.path).printing(converted))
		if err != nil {
			return nil, err
		}
		row.ours, row.theirs = row.ours.plus(t[0].minus(t[1])), row.theirs.plus(t[2].minus(t[3]))
		asCode.ours, asCode.theirs = asCode.ours.plus(t[4].minus(t[1])), row.theirs
	}
	return []comparison{row, asCode}, nil
}

func gzip(paths ...string) command { return line(append([]string{"gzip", "-1", "-c"}, paths...)...) }

// diff has Git compare two commits, each package in which is one save apart.
func (b *bench) diff() ([]comparison, error) {
	saves, err := b.files("histories/*/*.u*", 1, math.MaxInt64)
	if err != nil {
		return nil, err
	}
	var pairs [][2]string
	for i := 1; i < len(saves); i++ {
		if filepath.Dir(saves[i-1].path) == filepath.Dir(saves[i].path) {
			pairs = append(pairs, [2]string{saves[i-1].path, saves[i].path})
		}
	}
	if len(pairs) < changedPackages {
		return nil, fmt.Errorf("the corpus's histories have %d changes, and %d are needed", len(pairs), changedPackages)
	}
	idle, err := b.compile("benchmarks/idle")
	if err != nil {
		return nil, err
	}
	var rows []comparison
	for _, storage := range [...]struct{ name, attributes string }{{"without LFS", ""}, {"with LFS", " filter=lfs"}} {
		repo, err := b.changedRepository(pairs, "*.uasset -text diff=nuif"+storage.attributes+"\n")
		if err != nil {
			return nil, err
		}
		with := func(converter, arguments string) command {
			setting := "diff.nuif.textconv='" + filepath.ToSlash(converter) + "' " + arguments
			return line("git", "-c", setting, "diff", "HEAD~", "HEAD").in(repo)
		}
		t, err := b.race((b.rounds+1)/2, with(b.program, "textconv --").printing("+file blake3"), with(b.program, "--version"), with(idle, "textconv --"))
		if err != nil {
			return nil, err
		}
		work := fmt.Sprintf("git diff, %d packages, %s", changedPackages, storage.name)
		rows = append(rows, comparison{work, "git-nuif --version in its place", t[0], t[1], 1.5}, comparison{work, "an empty Go program", t[0], t[2], 1.5})
	}
	return rows, nil
}

// merge adds up the merges whose base has about a megabyte.
func (b *bench) merge() ([]comparison, error) {
	bases, err := b.files("merges/*/base.u*", 600*kilobyte, 1500*kilobyte)
	if err != nil {
		return nil, err
	}
	row := comparison{work: fmt.Sprintf("merge-file, %d of about 1 MB", len(bases)), beside: "gzip -1 of the inputs", most: 2.5}
	var each []comparison
	for _, base := range bases {
		ours, theirs := sibling(base.path, "ours"), sibling(base.path, "theirs")
		t, err := b.race(b.rounds, b.mergeFile(base.path, ours, theirs), gzip(base.path, ours, theirs))
		if err != nil {
			return nil, err
		}
		row.ours, row.theirs = row.ours.plus(t[0]), row.theirs.plus(t[1])
		each = append(each, comparison{"of those, " + filepath.Base(filepath.Dir(base.path)), row.beside, t[0], t[1], 4})
	}
	const slowest = 5
	slices.SortFunc(each, func(x, y comparison) int {
		return cmp.Compare(quotient(y.ours.clock, y.theirs.clock), quotient(x.ours.clock, x.theirs.clock))
	})
	return append([]comparison{row}, each[:min(slowest, len(each))]...), nil
}

func (b *bench) mergeFile(base, ours, theirs string) command {
	c := line(b.program, "merge-file", "--base", base, "--ours", ours, "--theirs", theirs, "--output", "merged"+filepath.Ext(base))
	c.mayRefuse = true
	return c
}

// log lists the history of a Blueprint, in each revision of which one node moves.
func (b *bench) log() ([]comparison, error) {
	var rows []comparison
	for _, size := range [...]int64{25 * kilobyte, 200 * kilobyte} {
		f, err := b.blueprint(size)
		if err != nil {
			return nil, err
		}
		repo, err := b.history(f.path, revisions)
		if err != nil {
			return nil, err
		}
		t, err := b.race(b.rounds, line(b.program, "log", historyPath).in(repo).printing("Revision 0"),
			line("git", "log", "-p", "--binary", "--no-textconv", "--", historyPath).in(repo).printing("GIT binary patch"))
		if err != nil {
			return nil, err
		}
		rows = append(rows, comparison{fmt.Sprintf("log, %d revisions of %d KB", revisions, f.size/kilobyte), "git log -p --binary", t[0], t[1], 1})
	}
	first, err := b.firstEntry()
	return append(rows, first), err
}

// firstEntry is how long a person waits for the start of a large package's history.
func (b *bench) firstEntry() (comparison, error) {
	const patience = 60 * time.Millisecond
	f, err := b.blueprint(1000 * kilobyte)
	if err != nil {
		return comparison{}, err
	}
	repo, err := b.history(f.path, revisions)
	if err != nil {
		return comparison{}, err
	}
	t, err := b.race(b.rounds, line(b.program, "log", "-n", "1", historyPath).in(repo).printing("Revision"))
	if err != nil {
		return comparison{}, err
	}
	return comparison{fmt.Sprintf("log -n 1, %d KB", f.size/kilobyte), "the target", t[0], timing{clock: patience}, 1}, nil
}
