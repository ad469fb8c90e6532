package assets

import (
	"fmt"
	"path"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Codes of this package's errors and notes.
const (
	CodeNoProject        diag.Code = "assets.no-project"
	CodeWhichProject     diag.Code = "assets.which-project"
	CodeUnknownAsset     diag.Code = "assets.unknown-asset"
	CodeSettingMalformed diag.Code = "assets.setting-malformed"
	CodeSettingIgnored   diag.Code = "assets.setting-ignored"
	CodeNotSeen          diag.Code = "assets.not-seen"
	CodeCustomManager    diag.Code = "assets.custom-manager"
	CodeContentMissing   diag.Code = "assets.content-missing"
	CodeUnreadable       diag.Code = "assets.unreadable"
	CodeNotRegistered    diag.Code = "assets.not-registered"
	CodeDuplicateID      diag.Code = "assets.duplicate-id"
)

// A Note is something that limits an answer.
type Note struct {
	Code    diag.Code `json:"code"`
	File    string    `json:"file,omitempty"`
	Line    int       `json:"line,omitempty"`
	Message string    `json:"message"`
	Remedy  string    `json:"remedy,omitempty"`
	// Files are all that a note about many is about.
	Files []string `json:"files,omitempty"`
}

func (n Note) String() string {
	return (&diag.Error{Code: n.Code, File: n.File, Line: n.Line, Message: n.Message, Remedy: n.Remedy}).Summary()
}

func noteAt(code diag.Code, at ini.Pos, format string, args ...any) Note {
	return Note{Code: code, File: at.File, Line: at.Line, Message: fmt.Sprintf(format, args...)}
}

func (m *Model) noteOn(node index.NodeID, code diag.Code, format string, args ...any) {
	m.Notes = append(m.Notes, noteAt(code, ini.Pos{File: m.file(node).Path}, format, args...))
}

func (m *Model) noteUnknownHeaders() {
	var missing, unreadable []string
	var problem string
	for _, n := range m.Graph.Nodes[:m.Graph.Files] {
		switch n.Package.State {
		case index.Missing:
			missing = append(missing, n.Package.Path)
		case index.Unreadable:
			if unreadable = append(unreadable, n.Package.Path); problem == "" {
				problem = n.Package.Problem
			}
		case index.Known:
		}
	}
	if len(missing) > 0 {
		m.Notes = append(m.Notes, Note{Code: CodeContentMissing, Files: missing,
			Message: fmt.Sprintf("the content of %s is not in this clone, so classes and references there are not known (first: %s)",
				plaintext.Count(len(missing), "package"), missing[0]),
			Remedy: "download it with `git nuif assets list --fetch`"})
	}
	if len(unreadable) > 0 {
		m.Notes = append(m.Notes, Note{Code: CodeUnreadable, Files: unreadable,
			Message: fmt.Sprintf("%s cannot be read, so classes and references there are not known (first: %s: %s)",
				plaintext.Count(len(unreadable), "package"), unreadable[0], problem)})
	}
}

// noteGap records something that could not be read, and may need any package.
func (m *Model) noteGap(what string, e *diag.Error) {
	m.gaps = append(m.gaps, what)
	m.Notes = append(m.Notes, Note{Code: e.Code, File: e.File, Line: e.Line, Message: e.Message, Remedy: e.Remedy})
}

// noteUnreadSubmodules passes over those of another project.
func (m *Model) noteUnreadSubmodules(layout *project.Layout) {
	for _, unread := range m.snap.Unread() {
		if owner := layout.Owner(unread.File); owner == nil || owner == m.Project {
			m.noteGap("the submodule "+unread.File, unread)
		}
	}
}

// noteIgnoredContent names the first package that is in use and on disk, and that Git ignores, as teams do with bought packs and plugins.
func (m *Model) noteIgnoredContent() {
	for node := index.NodeID(m.Graph.Files); int(node) < len(m.Graph.Nodes); node++ {
		name := m.name(node)
		if m.find(name) != noNode || strings.HasSuffix(name, "_BuiltData") {
			continue
		}
		files := m.Project.Files(name)
		if plugin, inside, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/"); len(files) == 0 {
			files = []string{path.Join(m.Project.Dir, "Plugins", plugin, "Content", inside+".uasset")}
		}
		for _, file := range files {
			if m.snap.Ignored(file) {
				m.noteGap("content that Git ignores", diag.New(CodeNotSeen, "is in use and ignored by Git, so what it needs is not known").In(file).
					WithRemedy("commit it, or list what it needs in assets.keep"))
				return
			}
		}
	}
}
