package hooks

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/lfs"
)

func FuzzParseUpdates(f *testing.F) {
	f.Add([]byte("HEAD@{1 hour ago} 12ab refs/heads/main 0000\r\n\n"))
	f.Add([]byte("--all 12ab refs/heads/main\n"))
	f.Fuzz(func(t *testing.T, input []byte) {
		for _, hook := range []Name{PrePush, PreReceive} {
			updates, _ := parseUpdates(hook, input)
			for _, u := range updates {
				if strings.HasPrefix(u.new, "-") || strings.HasPrefix(u.old, "-") {
					t.Errorf("%+v would reach Git as an option", u)
				}
			}
		}
	})
}

// newProject is a repository under LFS whose registry allows the fixtures.
func newProject(b *testing.B) *gittest.Repo {
	repo := gittest.New(b)
	repo.TrackWithLFS()
	r := registry.New()
	r.SetEngine(registry.Release{Major: 5, Minor: 4})
	repo.Write(registry.FileName, r.Format())
	repo.Write("Game.uproject", "{}")
	fixture.Named("asset").Write(b, repo.Abs("Content/Meshes/SM_Door.uasset"))
	repo.CommitAll("start")
	return repo
}

// preCommit times all that the hook does after the program has started.
func preCommit(b *testing.B, root string) {
	for b.Loop() {
		repo, err := git.Open(b.Context(), root)
		if err != nil {
			b.Fatal(err)
		}
		var said strings.Builder
		if refused, err := Run(b.Context(), repo, Call{Hook: PreCommit}, &said); refused || err != nil || said.Len() > 0 {
			b.Fatal(err, said.String())
		}
		repo.Close()
	}
}

func BenchmarkCommitOfNoPackage(b *testing.B) {
	repo := newProject(b)
	repo.Write("Source/Door.cpp", "int door;\n")
	repo.Git("add", ".")
	preCommit(b, repo.Root)
}

func BenchmarkCommitOf1000Packages(b *testing.B) {
	for _, how := range []string{"added", "edited"} {
		b.Run(how, func(b *testing.B) {
			repo := newProject(b)
			stage := func(health int) {
				for i := range 1000 {
					name := fmt.Sprintf("%d/%d/BP_Door", i%20, i)
					fixture.Blueprint.With(b, "100.0", fmt.Sprintf("%d.0", health+i)).With(b, "/Game/BP_Door", "/Game/"+name).Write(b, repo.Abs("Content/"+name+".uasset"))
				}
				repo.Git("add", ".")
			}
			stage(1000)
			if how == "edited" {
				repo.Git("commit", "-m", "first")
				stage(2000)
			}
			preCommit(b, repo.Root)
		})
	}
}

// BenchmarkCommitOfAGigabyte has a package whose bulk data is a hole in the file, which reads as zeros.
func BenchmarkCommitOfAGigabyte(b *testing.B) {
	const size, endTag = 1 << 30, 4
	repo := newProject(b)
	data := fixture.Named("asset").Bytes(b)
	big, err := os.Create(b.TempDir() + "/big")
	if err != nil {
		b.Fatal(err)
	}
	defer big.Close()
	_, _ = big.Write(data[:len(data)-endTag])
	_, _ = big.WriteAt(data[len(data)-endTag:], size-endTag)
	store, err := lfs.OpenStore(repo.Repo)
	if err != nil {
		b.Fatal(err)
	}
	pointer, err := store.Put(io.NewSectionReader(big, 0, size))
	if err != nil {
		b.Fatal(err)
	}
	repo.Write("Content/Big.uasset", string(pointer.Bytes()))
	repo.Git("add", ".")
	preCommit(b, repo.Root)
}
