// Command benchmarks measures git-nuif beside the programs that it should keep
// up with, and prints the ratios. Run it inside the checkout:
//
//	go run ./benchmarks [-peer COMMAND] [CORPUS...]
//
// A corpus is a folder with packages/ENGINE/FILE, histories/NAME/N.EXT and
// merges/NAME/{base,ours,theirs}.EXT. Without one, packages are generated.
// docs/figures.md has the method and the results.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
)

type options struct {
	peer    []string
	corpora []string
	program string
	only    string
	rounds  int
}

// comparison is a row of the table.
type comparison struct {
	work, beside string
	ours, theirs timing
	// most is the target: how many times the other's time ours may take.
	most float64
}

func main() {
	var o options
	peer := flag.String("peer", "", "a `command`, split at spaces, that prints the package named after it as text")
	flag.StringVar(&o.program, "program", "", "measure this `file`, and do not build the checkout")
	flag.StringVar(&o.only, "only", "", "run only this `case`: small, large, diff, merge, log or search")
	flag.IntVar(&o.rounds, "rounds", 9, "how often each command runs")
	flag.Parse()
	o.peer, o.corpora = strings.Fields(*peer), flag.Args()
	if err := run(o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "benchmarks:", err)
		os.Exit(2)
	}
}

func run(o options, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "git-nuif-benchmarks-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b, err := newBench(scratch, o)
	if err != nil {
		return err
	}
	if len(b.corpora) == 0 {
		if err := b.generateCorpus(); err != nil {
			return err
		}
	}
	var rows []comparison
	for _, c := range []struct {
		name    string
		measure func() ([]comparison, error)
	}{{"small", b.small}, {"large", b.large}, {"diff", b.diff}, {"merge", b.merge}, {"log", b.log}, {"search", b.search}} {
		// The search takes minutes, so it runs only when it is named.
		if o.only != c.name && (o.only != "" || c.name == "search") {
			continue
		}
		measured, err := c.measure()
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		rows = append(rows, measured...)
	}
	if len(rows) == 0 {
		return fmt.Errorf("there is no case %q", o.only)
	}
	return writeTable(out, rows)
}

func writeTable(out io.Writer, rows []comparison) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "work\tms\tbeside\tms\tratio\ttarget\t\tratio of processor time")
	for _, row := range rows {
		ratio, verdict := quotient(row.ours.clock, row.theirs.clock), "met"
		if ratio > row.most {
			verdict = "MISSED"
		}
		processor := "-"
		if row.theirs.processor > 0 {
			processor = spell(quotient(row.ours.processor, row.theirs.processor))
		}
		fmt.Fprintf(w, "%s\t%.1f\t%s\t%.1f\t%s\t%s\t%s\t%s\n", row.work, quotient(row.ours.clock, time.Millisecond),
			row.beside, quotient(row.theirs.clock, time.Millisecond), spell(ratio), spell(row.most), verdict, processor)
	}
	return w.Flush()
}

func quotient(a, b time.Duration) float64 { return float64(a) / float64(b) }

func spell(ratio float64) string {
	if 0 < ratio && ratio < 0.1 {
		return fmt.Sprintf("1/%.0f", 1/ratio)
	}
	return fmt.Sprintf("%.2f", ratio)
}
