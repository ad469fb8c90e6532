package registry

import (
	"cmp"
	"maps"
	"os"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Merge returns the text of two branches' registries combined. A number that
// both changed becomes the larger. One that a single side changed is that side's,
// so a reverted upgrade stays reverted. base is nil if both added the file.
//
// If the sides moved to different engine releases, the text has conflict markers
// around the release and the error is a [Conflict].
func Merge(base, ours, theirs *Registry) (string, error) {
	if base == nil {
		base = New()
	}
	merged := union(ours, theirs)
	merged.comments = mergeComments(base, ours, theirs)
	merged.UE4 = mergeNumber(base.UE4, ours.UE4, theirs.UE4)
	merged.UE5 = mergeNumber(base.UE5, ours.UE5, theirs.UE5)
	merged.Licensee = mergeNumber(base.Licensee, ours.Licensee, theirs.Licensee)
	for id, larger := range merged.Custom {
		was, inBase := base.Custom[id]
		if !inBase {
			continue
		}
		our, inOurs := ours.Custom[id]
		their, inTheirs := theirs.Custom[id]
		if inOurs && inTheirs {
			if our.Name == was.Name {
				our.Name = their.Name
			}
			merged.Custom[id] = Custom{Name: our.Name, Latest: mergeNumber(was.Latest, our.Latest, their.Latest)}
		} else if larger.Latest == was.Latest {
			delete(merged.Custom, id)
		}
	}
	switch {
	case ours.Engine == theirs.Engine:
		merged.Changelist = mergeNumber(base.Changelist, ours.Changelist, theirs.Changelist)
	case ours.Engine == base.Engine:
		merged.Engine, merged.Changelist = theirs.Engine, theirs.Changelist
	case theirs.Engine != base.Engine:
		conflict := "<<<<<<< ours\n" + ours.engineLines() + "=======\n" + theirs.engineLines() + ">>>>>>> theirs\n"
		return merged.format(conflict), diag.Refuse(Conflict, "one side moved to engine %s and the other to %s", ours.Engine, theirs.Engine).
			WithRemedy("keep the newer release between the markers and stage the file, or abort the merge")
	}
	return merged.Format(), nil
}

// MergeFiles is Git's merge driver: it replaces the file ours. name is what messages call it.
// If a side cannot be read, ours stays as it is.
func MergeFiles(base, ours, theirs, name string) error {
	read := func(file string) (*Registry, error) {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		text, err := plaintext.Decode(data)
		if err != nil {
			return nil, err
		}
		return Parse(name, text)
	}
	// The base is empty when both sides added the file, and has markers after a criss-cross that conflicted.
	ancestor, _ := read(base)
	our, ourErr := read(ours)
	their, theirErr := read(theirs)
	if err := cmp.Or(ourErr, theirErr); err != nil {
		return diag.Refuse(Conflict, "one side cannot be read (%s), so ours was kept", diag.From(err).Message).In(name).
			WithRemedy("compare with `git diff MERGE_HEAD -- FILE`, and add what is missing")
	}
	text, conflict := Merge(ancestor, our, their)
	if err := atomicfile.WriteFile(ours, []byte(text)); err != nil || conflict == nil {
		return err
	}
	return diag.From(conflict).In(name)
}

func mergeNumber[N cmp.Ordered](base, ours, theirs N) N {
	switch base {
	case ours:
		return theirs
	case theirs:
		return ours
	}
	return max(ours, theirs)
}

// mergeComments keeps each line that neither side removed.
func mergeComments(base, ours, theirs *Registry) map[string][]string {
	merged := map[string][]string{}
	maps.Copy(merged, theirs.comments)
	maps.Copy(merged, ours.comments)
	for key := range merged {
		was, our, their := base.comments[key], ours.comments[key], theirs.comments[key]
		kept := slices.DeleteFunc(slices.Clone(our), func(line string) bool { return slices.Contains(was, line) && !slices.Contains(their, line) })
		added := slices.DeleteFunc(slices.Clone(their), func(line string) bool { return slices.Contains(was, line) || slices.Contains(our, line) })
		merged[key] = append(kept, added...)
	}
	return merged
}
