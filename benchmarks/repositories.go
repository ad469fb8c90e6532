package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
)

func (b *bench) newRepository() (string, error) {
	repo, err := os.MkdirTemp(b.scratch, "repo-")
	if err != nil {
		return "", err
	}
	return repo, b.do(line("git", "init", "-q").in(repo))
}

func (b *bench) commitAll(repo string) error {
	return b.do(line("git", "add", "-A").in(repo), line("git", "commit", "-qm", "Save").in(repo))
}

// changedRepository commits the first of some pairs of files, and then the second.
// It takes them evenly from the list.
func (b *bench) changedRepository(pairs [][2]string, attributes string) (string, error) {
	repo, err := b.newRepository()
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(repo, ".gitattributes"), []byte(attributes), 0o666); err != nil {
		return "", err
	}
	for version := range 2 {
		for n := range changedPackages {
			if err := copyFile(pairs[n*len(pairs)/changedPackages][version], filepath.Join(repo, fmt.Sprint(n, ".uasset"))); err != nil {
				return "", err
			}
		}
		if err := b.commitAll(repo); err != nil {
			return "", err
		}
	}
	return repo, nil
}

const historyPath = "Content/BP.uasset"

// history returns a packed repository, each commit of which moves a node of a Blueprint.
func (b *bench) history(blueprint string, commits int) (string, error) {
	repo, err := b.newRepository()
	if err != nil {
		return "", err
	}
	stream, w := io.Pipe()
	defer stream.Close()
	go func() { _ = w.CloseWithError(writeHistory(w, blueprint, commits)) }()
	load := line("git", "fast-import", "--quiet").in(repo)
	load.stdin = stream
	return repo, b.do(load, line("git", "repack", "-adfq").in(repo), line("git", "checkout", "-qf", "main").in(repo))
}

func writeHistory(w io.Writer, blueprint string, commits int) error {
	data, err := os.ReadFile(blueprint)
	if err != nil {
		return err
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		return err
	}
	const position = "NodePosX"
	var placed []core.Ref
	for o := range doc.Exports() {
		if o.Fields.Get(position) != nil {
			placed = append(placed, o.Ref)
		}
	}
	if len(placed) == 0 {
		return fmt.Errorf("%s has no node to move", blueprint)
	}
	var content bytes.Buffer
	for n := range commits {
		node := doc.Object(placed[n%len(placed)])
		moved := node
		moved.Fields = node.Fields.WithValue(position, core.Int32(int32(node.Fields.Int(position)+16)))
		if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Replace(node, moved)...) }); err != nil {
			return err
		}
		content.Reset()
		if err := codec.Encode(&content, doc); err != nil {
			return err
		}
		const commit = "commit refs/heads/main\ncommitter Designer <designer@example.com> %d +0000\ndata <<.\nRevision %d\n.\nM 644 inline %s\ndata %d\n%s\n"
		if _, err := fmt.Fprintf(w, commit, 1_700_000_000+n, n, historyPath, content.Len(), content.Bytes()); err != nil {
			return err
		}
	}
	return nil
}
