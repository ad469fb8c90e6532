package screenshot

import (
	"fmt"
	"strings"
)

// Headline gives the verdict in one line. Capture conditions come first, since
// they explain whatever the pixels show.
func (r Result) Headline() string {
	var causes []string
	for _, m := range r.Mismatches {
		causes = append(causes, fmt.Sprintf("%s is %s, approved with %s", m.Condition, m.Incoming, m.Approved))
	}
	if len(causes) > 0 {
		causes[0] = "capture conditions differ: " + causes[0]
	}
	switch r.Status {
	case Passed:
		if r.Difference != nil && r.Difference.Changed == 0 {
			return "no pixel changed"
		}
		return "within tolerance"
	case Different:
		if r.Difference != nil && r.Difference.GlobalError > r.Settings.MaxGlobalError {
			return "too much of the image differs"
		}
		return "too much of one region differs"
	case SizeDiffers:
		causes = append(causes, fmt.Sprintf("sizes differ: approved %s, incoming %s", r.Approved.Size(), r.Incoming.Size()))
	case New:
		return "it has no ground truth yet"
	case Missing:
		return "the ground truth has no incoming image"
	case Unreadable:
		if r.Problem != nil {
			return r.Problem.Summary()
		}
	case ConditionsDiffer:
	}
	return strings.Join(causes, "; ")
}

// Details gives the measurements, a line each.
func (r Result) Details() []string {
	var lines []string
	if d := r.Difference; d != nil {
		local := fmt.Sprintf("local error %.4f (allowed %g)", d.LocalError, r.Settings.MaxLocalError)
		if w := d.WorstRegion; d.Differing > 0 {
			local += fmt.Sprintf(", in %dx%d at %d,%d", w.Width, w.Height, w.X, w.Y)
		}
		lines = append(lines,
			fmt.Sprintf("global error %.4f (allowed %g)", d.GlobalError, r.Settings.MaxGlobalError),
			local,
			fmt.Sprintf("%d of %d pixels changed: %d beyond tolerance, %d anti-aliasing, %d within tolerance",
				d.Changed, d.Pixels, d.Differing, d.AntiAliased, d.Tolerated()),
			fmt.Sprintf("worst difference %.3g of 255", d.Worst))
	}
	if len(r.Unrecorded) > 0 {
		lines = append(lines, "conditions that only the approved image records: "+strings.Join(r.Unrecorded, ", "))
	}
	return lines
}

// Tolerated counts the pixels that changed within the tolerance.
func (d *Difference) Tolerated() int { return d.Changed - d.Differing - d.AntiAliased }
