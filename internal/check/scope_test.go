package check

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func wantFiles(t *testing.T, s *Scope, want string) {
	t.Helper()
	var got []string
	for _, f := range s.Files {
		switch {
		case f.Moved:
			got = append(got, f.Old.Path+">"+f.Path)
		case f.Old.Path != "":
			got = append(got, "~"+f.Path)
		default:
			got = append(got, "+"+f.Path)
		}
	}
	for _, e := range s.Removed {
		got = append(got, "-"+e.Path)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("%s has %q, want %q", s.Name, got, want)
	}
}

func TestAChangeAnswersOnlyForItsOwnBlobs(t *testing.T) {
	repo := repoWith(t, 0, "")
	for _, name := range []string{"a", "b", "c"} {
		repo.Write(name, name)
	}
	repo.Git("add", ".")
	first := must(Staged(repo.Repo, snapshot.Offline))
	wantFiles(t, first, "+a +b +c")
	if files := must(must(first.Before()).List()); len(files) != 0 {
		t.Errorf("before the first commit there are %v", files)
	}
	root := repo.CommitAll("root")
	repo.Git("branch", "trunk")
	wantFiles(t, must(Pushed(repo.Repo, snapshot.Offline, root, root, root+"^@")), "+a +b +c")

	repo.Write("a", "edited")
	repo.Git("mv", "b", "moved")
	wantFiles(t, must(Staged(repo.Repo, snapshot.Offline)), "b>moved -b")
	topic := repo.CommitAll("topic")

	repo.Git("switch", "-q", "trunk")
	repo.Write("theirs", "new on trunk")
	repo.Git("rm", "-q", "c")
	repo.CommitAll("trunk")
	wantFiles(t, must(Range(repo.Repo, snapshot.Offline, "trunk.."+topic)), "~a b>moved -b")

	repo.Git("switch", "-q", "-")
	repo.Git("merge", "-q", "--no-commit", "trunk")
	repo.Write("slipped", "in with the merge")
	repo.Git("add", ".")
	wantFiles(t, must(Staged(repo.Repo, snapshot.Offline)), "+slipped")
	merge := repo.CommitAll("merge")
	wantFiles(t, must(Pushed(repo.Repo, snapshot.Offline, merge, merge, merge+"^@")), "+slipped")
	wantFiles(t, must(Range(repo.Repo, snapshot.Offline, "trunk...")), "~a b>moved +slipped -b")
	wantFiles(t, must(Pushed(repo.Repo, snapshot.Offline, "a known tip", merge, "--all")), "")
	wantFiles(t, must(Revision(repo.Repo, snapshot.Offline, "trunk")), "+a +b +theirs")
}
