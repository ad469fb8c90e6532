package assets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
	"github.com/git-nuif/git-nuif/internal/view/table"
)

// The statuses of an UnusedRow.
const (
	statusUnused    = "unused"
	statusUncertain = "uncertain"
)

// An UnusedRow is a package that nothing known needs.
type UnusedRow struct {
	// Status is "unused", or "uncertain" if a package that could not be read may need it.
	// For one that itself could not be read it is "content missing" or "unreadable".
	Status  string `json:"status"`
	Package string `json:"package"`
	Class   string `json:"class,omitempty"`
	Bytes   int64  `json:"bytes"`
	File    string `json:"file"`
}

// Cells makes it a table.Row.
func (r UnusedRow) Cells() []table.Cell {
	return []table.Cell{table.Text("status", r.Status), table.Text("file", r.File), table.Text("class", r.Class), table.Bytes("bytes", r.Bytes)}
}

// Unused reports the packages that no primary asset, setting or line of code leads to, in the game or in the editor.
func (m *Model) Unused() *Report[UnusedRow] {
	w := m.newWalk()
	used := w.search(m.withTranslations(w, m.usedRoots()), along(index.Any))
	blind := 0
	for node := range index.NodeID(m.Graph.Files) {
		if m.isUnknown(node) && (w.has(node) || m.mayBePrimary(node)) {
			blind++
		}
	}
	var rows []UnusedRow
	counts, bytes := map[string]int{}, map[string]int64{}
	for node := range index.NodeID(m.Graph.Files) {
		if w.has(node) {
			continue
		}
		row := UnusedRow{m.status(m.name(node)), m.name(node), m.className(node), m.file(node).Size, m.file(node).Path}
		if row.Status == "" {
			if row.Status = statusUnused; blind+len(m.gaps) > 0 {
				row.Status = statusUncertain
			}
		}
		rows = append(rows, row)
		counts[row.Status]++
		bytes[row.Status] += row.Bytes
	}
	summary := []string{fmt.Sprintf("%s (%s); %d in use.", plaintext.Count(counts[statusUnused], "unused package"), plaintext.Size(bytes[statusUnused]), len(used))}
	if n := counts[statusUncertain]; n > 0 {
		unread := m.gaps
		if blind > 0 {
			unread = append([]string{plaintext.Count(blind, "package")}, unread...)
		}
		summary = append(summary, fmt.Sprintf("%d more (%s) are uncertain: nothing known needs them, but %s that could not be read may.",
			n, plaintext.Size(bytes[statusUncertain]), strings.Join(unread, " or ")))
	}
	if n := len(rows) - counts[statusUnused] - counts[statusUncertain]; n > 0 {
		summary = append(summary, fmt.Sprintf("Not judged, for want of a header: %s.", plaintext.Count(n, "package")))
	}
	if len(rows) > 0 {
		summary = append(summary, "A name that code puts together at run time is not seen; list such folders in assets.keep.")
	}
	return NewReport(m, rows, summary...)
}

// mayBePrimary reports whether a scan looks at a package whose header is not known.
func (m *Model) mayBePrimary(node index.NodeID) bool { return len(m.unexamined[node]) > 0 }

func (m *Model) usedRoots() []index.NodeID {
	var roots []index.NodeID
	root := func(node index.NodeID, _ cause) { roots = append(roots, node) }
	m.eachSettingRoot(root)
	m.eachNamed(slices.Concat(m.codeMentions(), m.settings.editorMentions), root)
	// A header does not say which classes of C++ a package uses, so one that became a Blueprint may be needed anywhere.
	for _, r := range m.core.Targets() {
		if from := redirect.PackageOf(r.From); r.Kind != redirect.Package && (isScript(from) || !strings.HasPrefix(from, "/") || m.find(from) != m.find(redirect.PackageOf(r.To))) {
			roots = append(roots, m.findAll([]string{redirect.PackageOf(r.To)})...)
		}
	}
	// A redirect may hold on one platform only, and the others then load the package with the old name.
	for old := range m.renamed {
		if m.isFile(old) && len(m.Graph.Referrers(old)) > 0 {
			roots = append(roots, old)
		}
	}
	// Code that names a folder usually loads from it by a name that it puts together.
	for _, named := range slices.Concat(m.codeMentions(), m.settings.gameMentions) {
		if strings.Count(strings.TrimRight(named.path, "/"), "/") > 1 {
			roots = append(roots, m.below(strings.TrimRight(named.path, "/"))...)
		}
	}
	for _, named := range m.settings.otherFolders {
		roots = append(roots, m.below(strings.TrimRight(named.path, "/"))...)
	}
	for _, name := range m.declared.Keep {
		roots = append(roots, m.named(contentPath(name))...)
	}
	for _, p := range slices.Concat(m.Primaries, m.duplicates) {
		// A label that only sorts packages into chunks does not need them.
		if p.Node != noNode && m.isLabel[p.Node] && !p.Rules.Cook.includes(false) {
			roots = append(roots, p.Node)
		} else {
			roots = append(roots, m.held(p, everyBundle)...)
		}
	}
	return roots
}

// withTranslations adds /Mount/L10N/Culture/Path for each /Mount/Path that roots lead to. Nothing refers to those.
func (m *Model) withTranslations(w *walk, roots []index.NodeID) []index.NodeID {
	searched := false
	for _, mount := range m.Project.Mounts {
		for _, node := range m.below(mount.Name + "/L10N") {
			if !searched {
				w.search(roots, along(index.Any))
				searched = true
			}
			_, rest, _ := strings.Cut(m.name(node)[len(mount.Name+"/L10N/"):], "/")
			if source := m.find(mount.Name + "/" + rest); source != noNode && w.has(source) {
				roots = append(roots, node)
			}
		}
	}
	return roots
}
