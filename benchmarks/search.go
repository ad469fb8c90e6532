package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
)

const searchedPackages = 10_000

// search looks for a call in a project that is made of the corpus's packages, over and over.
func (b *bench) search() ([]comparison, error) {
	repo, err := b.largeProject()
	if err != nil {
		return nil, err
	}
	const name = "PrintString"
	grep, uses := line(b.program, "grep", name).in(repo).printing(name), line(b.program, "uses", name).in(repo).printing(name)
	converter := "diff.nuif.textconv='" + filepath.ToSlash(b.program) + "' textconv --code --"
	// Each of these runs once: the first because it fills the cache, and Git because it takes so long.
	_, first, err := b.start(grep)
	if err != nil {
		return nil, err
	}
	_, byGit, err := b.start(line("git", "-c", converter, "grep", "--textconv", name).in(repo))
	if err != nil {
		return nil, err
	}
	again, err := b.race(b.rounds, grep, uses)
	if err != nil {
		return nil, err
	}
	second := timing{clock: time.Second}
	return []comparison{
		{fmt.Sprintf("a first grep, %d packages", searchedPackages), "git grep --textconv", first, byGit, 0.1},
		{"a second grep", "one second", again[0], second, 1},
		{"a second uses", "one second", again[1], second, 1},
	}, nil
}

func (b *bench) largeProject() (string, error) {
	files, err := b.files(anyPackage, 1, math.MaxInt64)
	if err != nil {
		return "", err
	}
	repo, err := b.newRepository()
	if err != nil {
		return "", err
	}
	for n := range searchedPackages {
		from := files[n%len(files)].path
		if err := copyRenamed(from, filepath.Join(repo, "Content", fmt.Sprint(n/len(files)), fmt.Sprint(n, filepath.Ext(from))), n); err != nil {
			return "", err
		}
	}
	if err := os.WriteFile(filepath.Join(repo, ".gitattributes"), []byte("*.u* -text diff=nuif\n"), 0o666); err != nil {
		return "", err
	}
	return repo, b.commitAll(repo)
}

// copyRenamed gives a copy a package name of its own, since the cache would know equal content again.
func copyRenamed(from, to string, n int) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		return err
	}
	root := doc.Object(core.Root)
	renamed := root
	renamed.Fields = root.Fields.WithValue(core.HeaderName, core.String(fmt.Sprint("/Game/", n)))
	if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Replace(root, renamed)...) }); err != nil {
		return err
	}
	// A package with data of unknown layout may not be written with another name, and is then copied as it is.
	if encoded, err := codec.EncodeBytes(doc); err == nil {
		data = encoded
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}
