package journal

import (
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Latest stands for the record that was done or undone last.
const Latest = 0

// Find returns the record with a number. For Latest it is the one that Undo, or
// with undone Redo, would take.
func (j *Journal) Find(number int, undone bool) (*Record, error) {
	records, err := j.Records()
	if err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(r Record) bool {
		return number == Latest && (r.Undone != undone || !j.concerns(r)) || number != Latest && r.Number != number
	})
	switch {
	case len(records) > 0:
		r := slices.MaxFunc(records, func(a, b Record) int { return a.Turn - b.Turn })
		return &r, nil
	case number != Latest:
		return nil, diag.Refuse(Nothing, "there is no record %d", number).WithRemedy("see `git nuif undo --list`")
	case undone:
		return nil, diag.Refuse(Nothing, "there is nothing to redo")
	}
	return nil, diag.Refuse(Nothing, "there is nothing to undo")
}

// Undo gives a record's files their earlier bytes. It refuses when any has changed since.
func (j *Journal) Undo(number int) (*Record, error) { return j.turn(number, true) }

// Redo takes an Undo back.
func (j *Journal) Redo(number int) (*Record, error) { return j.turn(number, false) }

func (j *Journal) turn(number int, undone bool) (*Record, error) {
	r, err := j.Find(number, !undone)
	if err != nil {
		return nil, err
	}
	state := "done"
	if r.Undone {
		state = "undone"
	}
	if r.Undone == undone {
		return nil, diag.Refuse(Nothing, "record %d is already %s", r.Number, state)
	}
	records, err := j.Records()
	if err != nil {
		return nil, err
	}
	r.Undone = undone
	_, r.Turn = next(records)
	when := fmt.Sprintf("since `%s` was %s", r.Command, state)
	if err := j.expect(r, when, "take the later change back first, or choose another record from `git nuif undo --list`"); err != nil {
		return nil, err
	}
	if err := j.secureObjects(r); err != nil {
		return nil, err
	}
	if err := j.land(r); err != nil {
		return nil, err
	}
	return r, j.refreshSwapped(r)
}
