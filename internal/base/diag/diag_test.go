package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
)

func TestSummary(t *testing.T) {
	for want, err := range map[string]error{
		"a.toml:3:7: bad key; fix it [x.y]":       fmt.Errorf("load: %w", New("x.y", "bad key").In("a.toml").At(3, 7).WithRemedy("fix it")),
		"read base: bad [x.y]":                    fmt.Errorf("read base: %w", New("x.y", "bad")),
		"A: file does not exist [file.not-found]": &fs.PathError{Op: "open", Path: "A", Err: fs.ErrNotExist},
		"odd [general.failed]":                    errors.New("odd"),
	} {
		if got := From(err).Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRefusalKeepsItsStatusAndCause(t *testing.T) {
	err := fmt.Errorf("wrapped: %w", Refuse("x.y", "%w", fs.ErrClosed).In("A"))
	if From(err).Status != Refused || !errors.Is(err, fs.ErrClosed) || !Is(err, "x.y") || Is(err, Failed) {
		t.Fatalf("got %#v", From(err))
	}
}
