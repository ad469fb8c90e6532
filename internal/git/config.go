package git

import (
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
		out, err := r.Output("config", "--list", "-z")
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
	out, err := r.Output("config", string(scope), "-z", "--get-regexp", ".")
	if err != nil && ExitCode(err) != 1 {
		return nil, err
	}
	return parseConfig(out), nil
}

func parseConfig(out []byte) Config {
	config := Config{}
	for _, entry := range Fields(out) {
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
	_, err := r.Output(append([]string{"config", string(scope)}, args...)...)
	return err
}

// Pager is the shell command that Git would page with, or "" for none.
func (r *Repo) Pager() string {
	pager, err := r.Line("var", "GIT_PAGER")
	if err != nil || pager == "cat" {
		return ""
	}
	return pager
}
