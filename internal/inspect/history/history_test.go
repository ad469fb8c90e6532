package history

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

const table = "Content/T.uasset"

func threeRevisions(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	for _, damage := range []string{"7", "8", "9"} {
		fixture.Table.With(t, "Damage = 7", "Damage = "+damage).Write(t, repo.Abs(table))
		repo.CommitAll("Set " + damage)
	}
	return repo
}

func readerOf(t *testing.T, repo *git.Repo, network snapshot.Network) *Reader {
	r, err := NewReader(snapshot.NewSource(repo, network), config.InForce)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func summaries(t *testing.T, r *Reader) (all []string) {
	for e, err := range r.Log(t.Context(), Query{Path: table}) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, e.Files[0].Summary)
	}
	return all
}

func TestGitStandsInForGoGit(t *testing.T) {
	repo := threeRevisions(t)
	repo.Git("config", "uploadpack.allowFilter", "true")
	partial := repo.Clone("--no-local", "--filter=blob:none")
	sparse := repo.Clone("--no-local")
	sparse.Git("sparse-checkout", "set", "Source")
	linked := filepath.Join(t.TempDir(), "linked")
	repo.Git("worktree", "add", "-q", "--detach", linked)
	second, err := git.Open(t.Context(), linked)
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	want := []string{"row Bow changed", "row Bow changed", "added"}
	for name, clone := range map[string]*git.Repo{"partial": partial.Repo, "sparse": sparse.Repo, "linked": second} {
		if got := summaries(t, readerOf(t, clone, snapshot.Download)); !slices.Equal(got, want) {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestShallowCloneBlamesNobodyForSure(t *testing.T) {
	shallow := threeRevisions(t).Clone("--no-local", "--depth=2")
	blame, err := readerOf(t, shallow.Repo, snapshot.Offline).Blame(t.Context(), "HEAD", table, ParseFocus("Damage"))
	if err != nil || len(blame.Lines) != 3 {
		t.Fatalf("%+v, %v", blame, err)
	}
	for _, line := range blame.Lines {
		if isBow := line.Path == "DT_Weapons/Bow/Damage"; line.OrEarlier == isBow {
			t.Errorf("%s: OrEarlier is %v", line.Path, line.OrEarlier)
		}
	}
}

// The editor gives pins new ids when it rebuilds a node.
func TestBlameFollowsAPinThroughNewIDs(t *testing.T) {
	const path = "B.uasset"
	repo := gittest.New(t)
	fixture.Blueprint.Write(t, repo.Abs(path))
	repo.CommitAll("Start")
	edited := fixture.Blueprint.With(t, "The door is locked", "Locked")
	edited.Write(t, repo.Abs(path))
	want := repo.CommitAll("Shorten the text")

	doc := edited.Document(t)
	renew := func(v core.Value) core.Value {
		s, _ := v.(*core.Struct)
		if field, hasID := map[core.Name]core.Name{"Pin": "Id", "PinLink": "Pin"}[s.Label()]; hasID {
			return s.WithValue(field, core.DeriveGUID(s.GUID(field).Append(nil)))
		}
		return v
	}
	objects := slices.Collect(doc.Objects())
	for i := range objects {
		objects[i].Fields, _ = core.Rewrite(objects[i].Fields, renew).(*core.Struct)
	}
	data, err := codec.EncodeBytes(core.NewDocument(doc.Header(), objects, doc.Storage()))
	if err != nil || os.WriteFile(repo.Abs(path), data, 0o666) != nil {
		t.Fatal("cannot write the rebuilt Blueprint:", err)
	}
	repo.CommitAll("Refresh all nodes")

	blame, err := readerOf(t, repo.Repo, snapshot.Offline).Blame(t.Context(), "HEAD", path, ParseFocus("Print String/InString"))
	if err != nil || len(blame.Lines) != 1 || blame.Lines[0].ID != want {
		t.Fatalf("%+v, %v", blame.Lines, err)
	}
}
