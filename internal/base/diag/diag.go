// Package diag is the error that users see: what happened, to which file, and
// what to do next, under a code that scripts can rely on.
//
// Each package declares its own codes as constants, spelled "area.cause", and
// lists them in docs/diagnostics.md.
package diag

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
)

// Code names a kind of failure. A published code never changes its meaning.
type Code string

// Codes that belong to no single area.
const (
	Failed        Code = "general.failed"
	Usage         Code = "general.usage"
	Internal      Code = "general.internal"
	NoTransaction Code = "general.no-transaction"
	FileNotFound  Code = "file.not-found"
	FileAccess    Code = "file.access"
)

// Status is the program's exit status.
type Status int

// The exit statuses of every command.
const (
	OK        Status = 0
	Refused   Status = 1 // a conflict, a refusal or a failed check
	CannotRun Status = 2
)

// Error is a diagnostic. Its JSON form is part of the program's interface.
type Error struct {
	Code    Code   `json:"code"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
	Remedy  string `json:"remedy,omitempty"`
	Status  Status `json:"status"`

	cause error
}

// New reports that something could not be done. The format may use %w.
func New(code Code, format string, args ...any) *Error {
	cause := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: cause.Error(), Status: CannotRun, cause: cause}
}

// Refuse reports a conflict, a refusal or a failed check.
func Refuse(code Code, format string, args ...any) *Error {
	e := New(code, format, args...)
	e.Status = Refused
	return e
}

// In returns a copy of e that names a file.
func (e *Error) In(file string) *Error {
	c := *e
	c.File = file
	return &c
}

// At returns a copy of e that names a line and a column. Both count from 1; 0 is unknown.
func (e *Error) At(line, column int) *Error {
	c := *e
	c.Line, c.Column = line, column
	return &c
}

// WithRemedy returns a copy of e that says what to do next.
func (e *Error) WithRemedy(format string, args ...any) *Error {
	c := *e
	c.Remedy = fmt.Sprintf(format, args...)
	return &c
}

// Error gives "file:line:column: message", without the remedy.
func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
		if e.Column > 0 {
			place += ":" + strconv.Itoa(e.Column)
		}
	}
	return place + ": " + e.Message
}

// Summary is the whole diagnostic on one line. The remedy is on it because Git
// GUIs often show no more than the first line of a failure.
func (e *Error) Summary() string {
	s := e.Error()
	if e.Remedy != "" {
		s += "; " + e.Remedy
	}
	return s + " [" + string(e.Code) + "]"
}

func (e *Error) Unwrap() error { return e.cause }

// From gives any error the form of a diagnostic.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		if e.File == "" && err.Error() != e.Message {
			// The wrapping words are all that says where it happened.
			c := *e
			c.Message = err.Error()
			return &c
		}
		return e
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		if errors.Is(e, fs.ErrNotExist) {
			return New(FileNotFound, "%w", fs.ErrNotExist).In(e.Path)
		}
		return New(FileAccess, "cannot %s: %w", e.Op, e.Err).In(e.Path)
	}
	if errors.Is(err, core.ErrNoTransaction) {
		return New(NoTransaction, "internal error: %w", err).WithRemedy("please report it")
	}
	return New(Failed, "%w", err)
}

// Is reports whether err is, or wraps, a diagnostic with the given code.
func Is(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}

// Recover, when deferred, turns a panic into an error of code [Internal].
func Recover(err *error) {
	if cause := recover(); cause != nil {
		*err = New(Internal, "internal error: %v", cause).WithRemedy("please report it")
	}
}
