package partial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/lfs"
)

// LoadOptions tune a load.
type LoadOptions struct {
	// Soft follows soft references too.
	Soft bool
	// Examine is the size of the largest file that is downloaded only to learn whether it is of a type.
	Examine int64
	// Progress is told of each batch before it is downloaded.
	Progress func(files int, bytes int64)
}

// mostForOneID keeps a mistyped id from downloading a whole game: labels are scanned for everywhere.
const mostForOneID = 50

// A loader downloads in rounds: only a package's content says what it refers to.
type loader struct {
	Request
	LoadOptions
	*workTree
	// tried has each object that was asked for, with the reason why some did not arrive.
	tried   map[lfs.Pointer]error
	batches int
	// passedOver are the files that were too large or too many to look at.
	passedOver map[string]bool
}

// Load downloads and checks out what some assets need, and adds them to the list.
// With none named it does so for the whole list, which a pull may have left behind.
func Load(repo *git.Repo, request Request, options LoadOptions) (*Outcome, error) {
	m, saved, err := request.begin(repo)
	if err != nil {
		return nil, err
	}
	l := &loader{Request: request, LoadOptions: options, tried: map[lfs.Pointer]error{}}
	if l.workTree, err = openWorkTree(repo); err != nil {
		return nil, err
	}
	for {
		l.passedOver = map[string]bool{}
		entries, unknownErr := l.entries(m, saved)
		wanted, unknown := wants(m, entries)
		needed := m.Needs(wanted)
		if !l.fetch(slices.Concat(needed, l.toExamine(m, slices.Concat(l.Assets, unknown)))) {
			if err := l.whyNot(unknownErr, wanted); err != nil {
				return nil, err
			}
			saved.replace(m, merged(saved.of(m), entries))
			outcome := l.checkOut(m, wanted, needed, unknown)
			return outcome, l.finish("assets load", saved)
		}
		if m, err = request.open(repo); err != nil {
			return nil, err
		}
	}
}

// entries returns what the request names as far as the model knows, and an error for the rest.
func (l *loader) entries(m *assets.Model, saved *list) (entries []Loaded, unknown error) {
	if len(l.Assets)+len(l.Types) == 0 {
		return saved.of(m), nil
	}
	names, unknown := l.names(m, l.repo.Prefix)
	for _, name := range names {
		entries = append(entries, Loaded{m.Project.Dir, name, l.Bundles, l.Soft})
	}
	return entries, unknown
}

// names returns the full name of each asset of a request, and an error for the first that the model lacks.
func (r Request) names(m *assets.Model, dir string) (names []string, unknown error) {
	fail := func(err error) {
		if unknown == nil {
			unknown = err
		}
	}
	for _, text := range r.Assets {
		s, err := m.Subject(text, dir)
		if err == nil {
			err = m.NeedFile(s)
		}
		if fail(err); err == nil {
			names = append(names, m.Name(s))
		}
	}
	for _, kind := range r.Types {
		found, err := m.OfType(kind)
		fail(err)
		for _, p := range found {
			names = append(names, p.ID.String())
		}
	}
	return names, unknown
}

// toExamine returns the files that may turn out to be what was asked for, the likeliest first and alone.
func (l *loader) toExamine(m *assets.Model, names []string) []*index.Package {
	var likely, possible []*index.Package
	var sought []string
	for _, name := range names {
		if id, err := assets.ParseID(name); err == nil && m.Primary(id) == nil {
			likely, sought = append(likely, m.Namesakes(id)...), append(sought, id.Type)
		}
	}
	if len(l.Types)+len(sought) == 0 {
		return nil
	}
	for _, files := range [][]*index.Package{likely, m.Prerequisites()} {
		if len(l.untried(files)) > 0 {
			return files
		}
	}
	types := slices.Concat(l.Types, sought)
	slices.Sort(types)
	for _, kind := range slices.Compact(types) {
		candidates := m.Candidates(kind)
		affordable := len(candidates) <= mostForOneID || slices.Contains(l.Types, kind)
		for _, pkg := range candidates {
			if affordable && pkg.Size <= l.Examine {
				possible = append(possible, pkg)
			} else {
				l.passedOver[pkg.Path] = true
			}
		}
	}
	return possible
}

// untried returns the objects that are still to be asked for, by the store that lacks them.
func (l *loader) untried(files []*index.Package) map[*lfs.Store][]lfs.Pointer {
	pointers := map[*lfs.Store][]lfs.Pointer{}
	for _, pkg := range files {
		if _, tried := l.tried[pkg.Pointer()]; pkg.OID == "" || tried {
			continue
		}
		if store, err := l.storeOf(pkg.Path); err == nil && !store.Has(pkg.Pointer()) {
			pointers[store] = append(pointers[store], pkg.Pointer())
		}
	}
	return pointers
}

// fetch downloads one batch for each repository, and reports whether there was anything to ask for.
func (l *loader) fetch(files []*index.Package) bool {
	untried := l.untried(files)
	for store, pointers := range untried {
		slices.SortFunc(pointers, func(a, b lfs.Pointer) int { return strings.Compare(a.OID, b.OID) })
		batch := slices.Compact(pointers)
		var bytes int64
		for _, p := range batch {
			l.tried[p], bytes = nil, bytes+p.Size
		}
		if l.batches++; l.Progress != nil {
			l.Progress(len(batch), bytes)
		}
		if err := store.Fetch(batch...); err != nil {
			for _, p := range slices.DeleteFunc(batch, store.Has) {
				l.tried[p] = err
			}
		}
	}
	return len(untried) > 0
}

// whyNot returns the reason that the request cannot be met, if there is one.
func (l *loader) whyNot(unknown error, wanted []assets.Want) error {
	for _, failure := range l.tried {
		if failure != nil && (unknown != nil || len(wanted) == 0) {
			return diag.New(assets.CodeContentMissing, "the assets cannot be found, because a download failed: %w", failure)
		} else if failure != nil {
			return nil
		}
	}
	if unknown != nil && len(l.passedOver) > 0 {
		return diag.From(unknown).WithRemedy("check the id, name the asset's file, or examine more files with --type and --examine")
	} else if unknown != nil {
		return unknown
	}
	have := bundlesOf(wanted)
	for _, name := range l.Bundles {
		if name != assets.AllBundles && !slices.ContainsFunc(have, func(b string) bool { return strings.EqualFold(b, name) }) {
			missing := diag.New(assets.CodeUnknownAsset, "none of those assets has a bundle %q", name)
			if len(have) == 0 {
				return missing.WithRemedy("they have no bundles, so leave out --bundle")
			}
			return missing.WithRemedy("their bundles are: [%s]", strings.Join(have, ", "))
		}
	}
	return nil
}

func bundlesOf(wanted []assets.Want) (names []string) {
	for _, want := range wanted {
		if want.Primary != nil {
			for _, b := range want.Primary.Bundles {
				names = append(names, b.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// merged adds entries to a list. An asset that is loaded twice has what either asked for.
func merged(old, added []Loaded) []Loaded {
	place := map[string]int{}
	var all []Loaded
	for _, e := range slices.Concat(old, added) {
		if i, ok := place[e.Asset]; ok {
			all[i].Bundles = slices.Compact(slices.Sorted(slices.Values(slices.Concat(all[i].Bundles, e.Bundles))))
			all[i].Soft = all[i].Soft || e.Soft
		} else {
			place[e.Asset], all = len(all), append(all, e)
		}
	}
	return all
}

func (l *loader) checkOut(m *assets.Model, wanted []assets.Want, needed []*index.Package, unknown []string) *Outcome {
	var rows []FileRow
	for _, pkg := range needed {
		row := FileRow{Action: Failed, File: pkg.Path, Bytes: pkg.Size}
		switch {
		case l.staged[pkg.Path].Sparse:
			row.Reason = "the sparse checkout leaves it out"
		case l.tried[pkg.Pointer()] != nil:
			row.Reason = "not downloaded: " + l.tried[pkg.Pointer()].Error()
		case pkg.OID == "":
			continue
		default:
			if err := l.fill(pkg.Path, pkg.Pointer()); err != nil {
				row.Reason = reasonOf(err)
			} else {
				row.Action = WasLoaded
			}
		}
		rows = append(rows, row)
	}
	_, loaded := tally(rows, WasLoaded)
	report := newReport(m, rows, fmt.Sprintf("Loaded %s for %s; %d were here already.", loaded, plaintext.Count(len(wanted), "asset"), len(needed)-len(rows)))
	say := func(format string, args ...any) {
		report.Summary = append(report.Summary, fmt.Sprintf(format, args...))
	}
	var downloaded int64
	arrived := 0
	for p, failure := range l.tried {
		if failure == nil {
			arrived, downloaded = arrived+1, downloaded+p.Size
		}
	}
	if l.batches > 0 {
		say("Downloaded %s (%s) in %s.", plaintext.Count(arrived, "object"), plaintext.Size(downloaded), plaintext.Count(l.batches, "round"))
	}
	if n, words := tally(rows, Failed); n > 0 {
		say("%s could not be loaded, and what they refer to may be absent too.", words)
	}
	if have := bundlesOf(wanted); len(l.Bundles) == 0 && len(l.Assets)+len(l.Types) > 0 && len(have) > 0 {
		say("Bundles that --bundle would add: %s.", strings.Join(have, ", "))
	}
	for _, name := range unknown {
		report.Notes = append(report.Notes, assets.Note{Code: assets.CodeUnknownAsset, Message: name + " was loaded, and no longer exists", Remedy: "unload it"})
	}
	if n := len(l.passedOver) + l.failedToExamine(m); n > 0 {
		report.Notes = append(report.Notes, assets.Note{Code: NotExamined, Remedy: "raise --examine if one may be such an asset",
			Message: fmt.Sprintf("not examined: %s in scanned folders, above %s or not to be had", plaintext.Count(n, "file"), plaintext.Size(l.Examine))})
	}
	return report
}

func (l *loader) failedToExamine(m *assets.Model) (n int) {
	for _, kind := range l.Types {
		for _, pkg := range m.Candidates(kind) {
			if l.tried[pkg.Pointer()] != nil {
				n++
			}
		}
	}
	return n
}
