package terminal

import (
	"io"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// quickRun is how long a run may take without a bar, which would only flicker.
const quickRun = 200 * time.Millisecond

// Bar shows a run's progress.
type Bar struct {
	w        io.Writer
	verb     string
	showFrom time.Time
	progress *mpb.Progress
	bar      *mpb.Bar
}

// NewBar makes a bar that appears once the run turns out to be slow, or with always at once.
// verb stands before its counts, as in "Checking 3/80".
func NewBar(w io.Writer, verb string, always bool) *Bar {
	if always {
		return &Bar{w: w, verb: verb}
	}
	return &Bar{w: w, verb: verb, showFrom: time.Now().Add(quickRun)}
}

// Update shows how many of the tasks are done.
func (b *Bar) Update(done, total int) {
	if b.bar == nil {
		if time.Now().Before(b.showFrom) || done == total {
			return
		}
		b.progress = mpb.New(mpb.WithOutput(b.w), mpb.WithWidth(40), mpb.WithAutoRefresh())
		b.bar = b.progress.AddBar(int64(total),
			mpb.PrependDecorators(decor.CountersNoUnit(b.verb+" %d/%d")),
			mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))
	}
	b.bar.SetCurrent(int64(done))
}

// Close draws the bar for the last time.
func (b *Bar) Close() {
	if b.bar != nil {
		b.bar.Abort(false)
		b.progress.Wait()
	}
}
