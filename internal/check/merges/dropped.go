package merges

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
)

// judgeDropped looks at a commit's conflicts. Continuing a rebase runs no hook, so
// those of a rebase are looked at when it is pushed.
func judgeDropped(p *check.Pass) error {
	switch p.Kind {
	case check.InIndex:
		m, contested, err := contestedInIndex(p.Scope)
		if err != nil {
			return err
		}
		return judgeContested(p, m, contested)
	case check.InCommits:
		rebases, err := rebasesIn(p.Scope)
		for _, m := range rebases {
			var contested []remerge.Versions
			if contested, err = m.Contested(p.Repo); err == nil {
				err = judgeContested(p, m, contested)
			}
			if err != nil {
				break
			}
		}
		return err
	case check.InWorkTree, check.InRevision:
	}
	return nil
}

func contestedInIndex(s *check.Scope) (remerge.MergeEvent, []remerge.Versions, error) {
	if m, found := remerge.UnderWay(s.Repo); found {
		contested, err := m.Contested(s.Repo)
		return m, contested, err
	}
	if len(s.Parents) > 1 || !slices.ContainsFunc(s.Files, func(f *check.File) bool { return project.IsPackage(f.Path) }) && !squashing(s.Repo) {
		// A merge that has not stopped has had no conflict.
		return remerge.MergeEvent{}, nil, nil
	}
	resolved, err := remerge.InIndex(s.Repo)
	// Git remembers a conflict for long. A merge or rebase that has ended was judged as such.
	return remerge.MergeEvent{}, slices.DeleteFunc(resolved, func(v remerge.Versions) bool { return remerge.IsPast(s.Repo, v) }), err
}

func judgeContested(p *check.Pass, m remerge.MergeEvent, contested []remerge.Versions) error {
	if len(contested) == 0 {
		return nil
	}
	r, err := readerOf(p.Scope)
	if err != nil {
		return err
	}
	stops := openStops(p.Scope)
	j := judge{Pass: p, reader: r, history: m.History(r), event: m, written: resolutions(p.Repo), label: remerge.Labels(p.Repo, contested)}
	for _, v := range contested {
		if v.Kept.ID == "" {
			// It is deleted, or Git itself still refuses it.
			continue
		}
		findings := j.findings(v)
		if len(findings) == 0 {
			continue
		}
		severity, again := check.Warning, ""
		if !stops.passed(v) {
			severity, again = check.Error, ", or commit again to keep it as it is"
			if m.Result != "" {
				again = " and commit, or push again to keep it as it is"
			}
		}
		for _, f := range findings {
			f.File, f.Severity, f.Remedy = v.Path, severity, f.Remedy+again
			p.Report(f)
		}
	}
	return stops.save()
}

// judge holds what the packages of one event share.
type judge struct {
	*check.Pass
	reader  *history.Reader
	history *ancestry.History
	event   remerge.MergeEvent
	written map[[2]string]journal.Content
	label   remerge.Labeller
}

func (j judge) findings(v remerge.Versions) (findings []check.Finding) {
	p, m := j.Pass, j.event
	content, resolved := j.written[[2]string{v.Path, v.Theirs.ID}]
	if content != "" && holds(j.reader, v.Kept, content) {
		// Whatever it lacks went with a choice that someone made.
		return nil
	}
	c := remerge.Open(j.reader, j.history, v)
	defer c.Close()
	if c.MovedTo != "" && resolved {
		return nil
	}
	name := plaintext.Path(p.Repo.Suggest(v.Path))
	if m.Result != "" {
		after, err := p.After()
		if err != nil {
			return nil
		}
		if e, err := after.Stat(cmp.Or(c.MovedTo, v.Path)); err != nil || !c.StillLacks(git.Entry{Path: e.Path, ID: e.ID}) {
			return nil
		}
	}
	for _, side := range []struct {
		name   threeway.Side
		commit string
		remerge.Loss
	}{{threeway.Ours, m.Ours, c.Ours}, {threeway.Theirs, m.Theirs, c.Theirs}} {
		if side.Edits == 0 || side.Final && (c.Unchosen() || resolved) {
			continue
		}
		f := check.Finding{Code: Dropped, Detail: side.Summary,
			Message: "drops edits of " + remerge.Whose(side.name, j.label(side.commit, v.Path, side.Loss)) + " that conflicted with nothing",
			Remedy:  "bring them back with `" + command("remerge --apply", m) + " " + name + "`"}
		if side.Final {
			f.Message, f.Remedy = strings.TrimSuffix(f.Message, " that conflicted with nothing"), "list them with `git nuif remerge "+name+"` and make them again in the editor"
		}
		findings = append(findings, f)
	}
	if m.Result == "" && c.Unchosen() && !resolved {
		findings = append(findings, check.Finding{Code: Unchosen, Detail: conflictsOf(c),
			Message: "has " + plaintext.Count(len(c.Conflicts), "conflict") + " in which nobody chose, so ours was kept",
			Remedy:  "choose with `git checkout -m -- " + name + "` and then `git nuif resolve " + name + "`"})
	}
	return findings
}

func conflictsOf(c *remerge.Case) string {
	const named = 3
	var places []string
	for _, conflict := range c.Conflicts[:min(named, len(c.Conflicts))] {
		if conflict.Whole {
			return conflict.Message
		}
		places = append(places, conflict.Words.Place)
	}
	if len(c.Conflicts) > named {
		places = append(places, "...")
	}
	return strings.Join(places, ", ")
}

// resolutions returns what each `resolve` since the stop wrote in place of a conflict, by that
// conflict's stage of theirs. Choosing ours throughout leaves no other trace.
func resolutions(repo *git.Repo) map[[2]string]journal.Content {
	written := map[[2]string]journal.Content{}
	j, err := journal.Open(repo)
	if err != nil {
		return written
	}
	defer j.Close()
	records, _ := j.Records()
	// A record's time has whole seconds.
	since := repo.StoppedAt().Truncate(time.Second)
	for _, r := range slices.Backward(records) {
		if r = j.Local(r); r.Undone || r.Index == nil || r.Time.Before(since) {
			continue
		}
		after := map[string]journal.Content{}
		for _, f := range r.Files {
			after[f.Path] = f.After
		}
		for _, e := range r.Index.Before {
			if e.Stage == git.Theirs {
				written[[2]string{e.Path, e.ID}] = after[e.Path]
			}
		}
	}
	return written
}

// holds reports whether a version has some content.
func holds(r *history.Reader, e git.Entry, content journal.Content) bool {
	hash := func(f *snapshot.File) (lfs.Pointer, error) { return lfs.PointerTo(f.Reader()) }
	found, err := snapshot.Once(hash)(r.OpenVersion(e))
	return err == nil && string(content) == found.OID
}

func squashing(repo *git.Repo) bool {
	_, err := os.Stat(filepath.Join(repo.GitDir, "SQUASH_MSG"))
	return err == nil
}
