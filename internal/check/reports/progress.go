package reports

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
	showFrom time.Time
	progress *mpb.Progress
	bar      *mpb.Bar
}

// NewBar makes a bar that appears once the run turns out to be slow, or with always at once.
func NewBar(w io.Writer, always bool) *Bar {
	if always {
		return &Bar{w: w}
	}
	return &Bar{w: w, showFrom: time.Now().Add(quickRun)}
}

// Update is the Progress of check.Options.
func (b *Bar) Update(done, total int) {
	if b.bar == nil {
		if time.Now().Before(b.showFrom) || done == total {
			return
		}
		b.progress = mpb.New(mpb.WithOutput(b.w), mpb.WithWidth(40), mpb.WithAutoRefresh())
		b.bar = b.progress.AddBar(int64(total),
			mpb.PrependDecorators(decor.CountersNoUnit("Checking %d/%d")),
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
