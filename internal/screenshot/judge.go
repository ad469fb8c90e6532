package screenshot

import (
	"fmt"
	"image"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Shot is the content of an image file and of the sidecar beside it.
type Shot struct {
	Path  string
	Image []byte
	// Sidecar is nil when there is none.
	Sidecar []byte
}

// Status is the verdict on one image.
type Status string

// Only Passed is a success.
const (
	Passed           Status = "passed"
	Different        Status = "different"
	SizeDiffers      Status = "size-differs"
	ConditionsDiffer Status = "conditions-differ"
	// New is an incoming image with no ground truth.
	New Status = "new"
	// Missing is a ground truth with no incoming image.
	Missing    Status = "missing"
	Unreadable Status = "unreadable"
)

// Code is the diagnostic code of a verdict other than Passed.
func (s Status) Code() diag.Code { return diag.Code("screenshot." + s) }

// Result is the verdict on one image, with the evidence.
type Result struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Problem says which file is Unreadable, and why.
	Problem    *diag.Error `json:"problem,omitempty"`
	Approved   *Picture    `json:"approved,omitempty"`
	Incoming   *Picture    `json:"incoming,omitempty"`
	Delta      *Picture    `json:"delta,omitempty"`
	Mismatches []Mismatch  `json:"mismatches,omitempty"`
	// Unrecorded lists the ground truth's conditions that the capture lacks.
	Unrecorded []string    `json:"unrecordedConditions,omitempty"`
	Settings   Settings    `json:"settings,omitzero"`
	Difference *Difference `json:"difference,omitempty"`
}

// Picture is one of a result's images.
type Picture struct {
	Path   string `json:"path,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// File names a copy inside a report's folder.
	File string `json:"file,omitempty"`
	// Data is the encoded image, if it was kept.
	Data []byte `json:"-"`
}

// Size returns the width and height, as in 1920x1080.
func (p *Picture) Size() string { return fmt.Sprintf("%dx%d", p.Width, p.Height) }

// Options adjust Judge.
type Options struct {
	Overrides Overrides
	// KeepPassing keeps the pictures of an image that passes. Those of any
	// other are always kept.
	KeepPassing bool
}

// Judge compares a capture with its ground truth. Either may be nil, not both.
// Settings come from the ground truth alone, so that a capture cannot loosen
// its own test.
func Judge(name string, approved, incoming *Shot, o Options) Result {
	r := Result{Name: name}
	if err := r.judge(approved, incoming, o); err != nil {
		return unreadable(name, err)
	}
	if r.Status == Passed && !o.KeepPassing {
		r.Approved.Data, r.Incoming.Data = nil, nil
	}
	return r
}

func unreadable(name string, err error) Result {
	return Result{Name: name, Status: Unreadable, Problem: diag.From(err)}
}

func (r *Result) judge(approved, incoming *Shot, o Options) error {
	var a, b opened
	var errA, errB error
	var both sync.WaitGroup
	both.Go(func() { a, errA = approved.open() })
	b, errB = incoming.open()
	both.Wait()
	r.Approved, r.Incoming = a.picture, b.picture
	switch {
	case errA != nil:
		return errA
	case errB != nil:
		return errB
	case approved == nil:
		r.Status = New
		return nil
	case incoming == nil:
		r.Status = Missing
		return nil
	}

	var err error
	if r.Settings, err = o.Overrides.Apply(a.settings); err != nil {
		return err
	}
	r.Mismatches, r.Unrecorded = compareConditions(a.sidecar, b.sidecar)
	if a.image.Bounds() != b.image.Bounds() {
		r.Status = SizeDiffers
		return nil
	}

	r.Difference = Compare(a.image, b.image, r.Settings)
	switch {
	case len(r.Mismatches) > 0:
		r.Status = ConditionsDiffer
	case r.Difference.Within(r.Settings):
		r.Status = Passed
	default:
		r.Status = Different
	}
	if r.Status != Passed || o.KeepPassing {
		r.Delta = &Picture{Width: a.picture.Width, Height: a.picture.Height}
		r.Delta.Data, err = r.Difference.delta(a.image)
	}
	r.Difference.marks = nil
	return err
}

type opened struct {
	image    image.Image
	picture  *Picture
	sidecar  sidecar
	settings Settings
}

func (s *Shot) open() (o opened, err error) {
	if s == nil {
		return o, nil
	}
	if o.sidecar, err = parseSidecar(s.Sidecar); err == nil {
		o.settings, err = o.sidecar.settings()
	}
	if err != nil {
		return o, diag.New(Unreadable.Code(), "%w", err).In(SidecarPath(s.Path))
	}
	if o.image, err = Decode(s.Image); err != nil {
		return o, diag.New(Unreadable.Code(), "%w", err).In(s.Path)
	}
	o.picture = &Picture{Path: s.Path, Width: o.image.Bounds().Dx(), Height: o.image.Bounds().Dy(), Data: s.Image}
	return o, nil
}
