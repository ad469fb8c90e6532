package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Config is Git's configuration. Keys are spelled as Git prints them: section
// and name in lower case.
type Config map[string]string

// Bool reads a value as Git does; an absent one is false.
func (c Config) Bool(key string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(c[key]))
}

// Scope is a configuration file.
type Scope string

// The files that this program writes to.
const (
	Local  Scope = "--local"
	Global Scope = "--global"
)

// Config returns the configuration in force. It is read once.
func (r *Repo) Config() (Config, error) {
	r.configMu.Lock()
	defer r.configMu.Unlock()
	if r.config == nil {
		out, err := r.output("config", "--list", "-z")
		if err != nil {
			return nil, err
		}
		r.config = parseConfig(out)
	}
	return r.config, nil
}

// ConfigIn returns what one file sets.
func (r *Repo) ConfigIn(scope Scope) (Config, error) {
	// Unlike --list, this takes a file that does not exist for an empty one.
	out, err := r.output("config", string(scope), "-z", "--get-regexp", ".")
	if err != nil && exitCode(err) != 1 {
		return nil, err
	}
	return parseConfig(out), nil
}

func parseConfig(out []byte) Config {
	config := Config{}
	for _, entry := range splitFields(out) {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !hasValue {
			value = "true"
		}
		config[key] = value
	}
	return config
}

// SetConfig sets one key.
func (r *Repo) SetConfig(scope Scope, key, value string) error {
	return r.editConfig(scope, "--replace-all", key, value)
}

// UnsetConfig removes one key, which must be set.
func (r *Repo) UnsetConfig(scope Scope, key string) error {
	return r.editConfig(scope, "--unset-all", key)
}

func (r *Repo) editConfig(scope Scope, args ...string) error {
	r.configMu.Lock()
	defer r.configMu.Unlock()
	r.config = nil
	return r.run(append([]string{"config", string(scope)}, args...)...)
}

// Pager is the shell command that Git would page with, or "" for none.
func (r *Repo) Pager() string {
	pager, err := r.line("var", "GIT_PAGER")
	if err != nil || pager == "cat" {
		return ""
	}
	return pager
}

// RemoveSection removes a section such as "merge.binary", with all its keys.
func (r *Repo) RemoveSection(scope Scope, section string) error {
	return r.editConfig(scope, "--remove-section", section)
}

// File is the scope of any other configuration file.
func File(path string) Scope { return Scope("--file=" + path) }

// TypedSetting has Git read a key as "bool", "int" or "path". It is "" for one that is unset or invalid.
func (r *Repo) TypedSetting(kind, key string) string {
	value, _ := r.line("config", "--type="+kind, "--get", key)
	return value
}

// Switches is TypedSetting for several "bool" keys, in one process.
func (r *Repo) Switches(keys ...string) []string {
	pattern := strings.ToLower(strings.ReplaceAll(strings.Join(keys, "|"), ".", `\.`))
	out, _ := r.output("config", "-z", "--type=bool", "--get-regexp", "^("+pattern+")$")
	values := make([]string, len(keys))
	for _, field := range splitFields(out) {
		key, value, _ := strings.Cut(field, "\n")
		if at := slices.IndexFunc(keys, func(wanted string) bool { return strings.EqualFold(wanted, key) }); at >= 0 {
			values[at] = value
		}
	}
	return values
}

// Settings returns each value of a key, the strongest last.
func (r *Repo) Settings(key string) []string {
	out, _ := r.output("config", "-z", "--get-all", key)
	return splitFields(out)
}

// GlobalAttributesFile is the user's own attributes file, which need not exist.
func (r *Repo) GlobalAttributesFile() (string, error) {
	if path := r.GlobalPath("core.attributesFile"); path != "" {
		return path, nil
	}
	return r.UserFile("attributes")
}

// GlobalPath reads a path from the user's own configuration. It is "" when the key is unset.
func (r *Repo) GlobalPath(key string) string {
	path, _ := r.line("config", "--global", "--includes", "--type=path", key)
	return path
}

// UserFile locates a file of Git's folder in the user's home, which need not exist.
func (r *Repo) UserFile(name string) (string, error) {
	if dir := os.Getenv("XDG_CONFIG_HOME"); dir != "" {
		return filepath.Join(dir, "git", name), nil
	}
	// Git's home on Windows can differ from the user's profile, so Git expands it.
	return r.line("-c", "nuif.path=~/.config/git/"+name, "config", "--type=path", "nuif.path")
}

// ConfiguredHooks names the hooks that Git's configuration runs for an event. Before 2.54 there are none.
func (r *Repo) ConfiguredHooks(event string) []string {
	out, _ := r.line("hook", "list", event)
	return strings.Split(out, "\n")
}
