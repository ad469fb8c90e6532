package reports

import (
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
)

// WriteAnnotations prints the findings as workflow commands of GitHub Actions.
// GitHub shows only ten of a kind for each step, so the first file of every
// cause comes before any cause's second.
func (r *Report) WriteAnnotations(w io.Writer) error {
	message := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var firsts, others strings.Builder
	for _, cause := range check.Causes(r.Findings()) {
		for i, f := range cause.All {
			out := &others
			if i == 0 {
				out = &firsts
			}
			fmt.Fprintf(out, "::%s title=%s", f.Severity, property.Replace(plaintext.Line(f.Check)))
			if f.File != "" {
				fmt.Fprintf(out, ",file=%s,line=%d", property.Replace(plaintext.Line(f.File)), max(f.Line, 1))
			}
			fmt.Fprintf(out, "::%s\n", message.Replace(strings.TrimSpace(plaintext.Line(f.Text())+"\n"+plaintext.Line(f.Remedy))))
		}
	}
	_, err := io.WriteString(w, firsts.String()+others.String())
	return err
}
