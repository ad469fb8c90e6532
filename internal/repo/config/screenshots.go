package config

import "errors"

// Screenshots is the [screenshots] section.
type Screenshots struct {
	// Approved is the folder of committed ground truths.
	Approved Path `toml:"approved"`
	// Incoming is the folder in which captures arrive.
	Incoming Path `toml:"incoming"`
}

func (s Screenshots) validate() error {
	return errors.Join(s.Approved.validate("screenshots.approved"), s.Incoming.validate("screenshots.incoming"))
}
