package assets

import (
	"path"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// readConfiguration reads the project's descriptor and its .ini files.
func (m *Model) readConfiguration() error {
	entries, err := m.snap.List()
	if err != nil {
		return err
	}
	game, engine, editor := &ini.Config{}, &ini.Config{}, &ini.Config{}
	game.ApplyDefaults(builtIn.File, engineDefaults)
	own := map[string]*ini.Config{"defaultgame.ini": game, "defaultengine.ini": engine, "defaulteditor.ini": editor}
	others := &settings{}
	for _, e := range entries {
		file, ok := m.Project.ConfigFile(e.Path)
		if !ok || file.Platform != "" && file.Branch == "" {
			continue
		}
		text, err := m.snap.ReadText(e.Path)
		if err != nil {
			return diag.From(err).In(e.Path)
		}
		name := strings.ToLower(path.Base(e.Path))
		if c := own[name]; c != nil && file.Platform == "" && (file.Plugin == "" || m.Project.File == "") {
			c.Apply(e.Path, text)
			continue
		}
		var c ini.Config
		c.Apply(e.Path, text)
		others.readMentions(&c, false, strings.Contains(name, "editor"))
		m.noteOtherLayer(file, &c)
	}
	var faults []*ini.Error
	if m.settings, faults = readSettings(game, engine, editor); len(faults) > 0 {
		return malformed(faults)
	}
	s := m.settings
	for _, c := range []*ini.Config{game, engine, editor} {
		s.readMentions(c, true, c == editor)
	}
	s.gameMentions, s.editorMentions = append(s.gameMentions, others.gameMentions...), append(s.editorMentions, others.editorMentions...)
	s.otherFolders = others.otherFolders
	m.Notes = append(s.notes, m.Notes...)
	if custom := s.customManager; custom.path != "" {
		note := noteAt(CodeCustomManager, custom.source, "the Asset Manager is the project's own %s, and what its code does is not seen", custom.path)
		note.Remedy = "declare its scan paths and dynamic assets under [assets] in " + config.FileName
		m.Notes = append(m.Notes, note)
	}
	m.core = m.snap.Redirects(m.Project)
	for _, fault := range m.core.Faults {
		m.noteGap("the redirect at "+fault.String(), diag.New(CodeSettingIgnored, "a redirect cannot be read, so it is not applied: %s", fault.Reason).In(fault.File).At(fault.Line, 0))
	}
	m.readDescriptor()
	return nil
}

func (m *Model) readDescriptor() {
	if m.Project.File == "" {
		return
	}
	d, err := project.ReadDescriptor(m.Project.File, m.snap.ReadText)
	if err != nil {
		m.noteGap(m.Project.File, diag.From(err).In(m.Project.File).WithRemedy("correct it, since it says where the project's plugins are"))
		return
	}
	for _, plugin := range d.Plugins {
		// A game feature is switched on while the game runs.
		if dir, ok := m.Project.Path("/" + plugin.Name); ok && !plugin.Enabled && !within(dir, path.Join(m.Project.Dir, "Plugins", "GameFeatures")) {
			m.settings.neverCook = append(m.settings.neverCook, mention{"/" + plugin.Name, "a disabled plugin", ini.Pos{File: m.Project.File}})
		}
	}
}

func malformed(faults []*ini.Error) error {
	first, more := faults[0], ""
	for _, fault := range faults[1:] {
		more += "\n" + plaintext.Line(fault.Error())
	}
	return diag.New(CodeSettingMalformed, "%s", first.Reason+more).In(first.File).At(first.Line, 0).
		WithRemedy("correct it, or save the Asset Manager's settings again in the editor")
}
