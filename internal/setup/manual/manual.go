// Package manual turns the commands' help into manual pages, so that the two cannot drift apart.
package manual

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/release"
)

// A Page is one manual page of section 1, in roff.
type Page struct {
	Name string // such as "git-nuif-diff"
	Text string
}

// Pages returns the program's page, which `git nuif --help` shows, and one for each command.
func Pages(app *cli.App) []Page {
	var top roff
	top.start(app.Name, app.Usage)
	top.section("SYNOPSIS")
	top.verbatim(app.UsageText)
	top.section("COMMANDS")
	var pages []Page
	category := ""
	for _, command := range app.VisibleCommands() {
		if command.Category == "" {
			continue
		}
		if command.Category != category {
			category = command.Category
			top.macro(".SS", category)
		}
		name := app.Name + "-" + command.Name
		top.item(name+"(1)", command.Usage)

		var page roff
		page.start(name, command.Usage)
		page.command(app.HelpName, command, ".SH")
		page.section("SEE ALSO")
		page.text(app.Name + "(1)")
		pages = append(pages, Page{name, page.String()})
	}
	top.section("DESCRIPTION")
	top.prose(app.Description)
	return append([]Page{{app.Name, top.String()}}, pages...)
}

type roff struct{ strings.Builder }

func (r *roff) start(name, about string) {
	fmt.Fprintf(r, ".TH %q 1 \"\" \"git-nuif %s\" \"git-nuif Manual\"\n", strings.ToUpper(name), release.Number)
	r.section("NAME")
	r.text(name + " - " + about)
}

// command writes a command and those below it. heading is .SH for the page's own command.
func (r *roff) command(parent string, c *cli.Command, heading string) {
	name, own := parent+" "+c.Name, heading == ".SH"
	synopsis := c.UsageText
	if synopsis == "" {
		synopsis = strings.TrimSpace(name + " [OPTIONS] " + c.ArgsUsage)
	}
	if own {
		r.section("SYNOPSIS")
		r.verbatim(synopsis)
		r.section("DESCRIPTION")
	} else {
		r.macro(heading, c.Name+": "+c.Usage)
		r.verbatim(synopsis)
	}
	description := c.Description
	if before, _, found := strings.Cut(description, "Exit status"); found && !own {
		description = before
	}
	r.prose(description)
	if own && len(c.VisibleFlags()) > 0 {
		r.section("OPTIONS")
	}
	for _, flag := range c.VisibleFlags() {
		spelling, usage, _ := strings.Cut(flag.String(), "\t")
		r.item(spelling, usage)
	}
	if own && len(c.VisibleCommands()) > 0 {
		r.section("COMMANDS")
	}
	for _, sub := range c.VisibleCommands() {
		r.command(name, sub, ".SS")
	}
}

func (r *roff) section(title string) { r.macro(".SH", title) }

func (r *roff) macro(name, argument string) {
	r.WriteString(name + " " + strings.ReplaceAll(escape(argument), `"`, `\(dq`) + "\n")
}

func (r *roff) item(term, text string) {
	r.WriteString(".TP\n\\fB" + escape(term) + "\\fR\n")
	r.text(text)
}

// prose fills paragraphs, and keeps the lines of one that has an indented line.
func (r *roff) prose(text string) {
	for paragraph := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n\n") {
		if paragraph == "" {
			continue
		}
		if !strings.HasSuffix(r.String(), ".SH DESCRIPTION\n") {
			r.WriteString(".PP\n")
		}
		if strings.Contains("\n"+paragraph, "\n ") {
			r.verbatim(paragraph)
		} else {
			r.text(paragraph)
		}
	}
}

func (r *roff) verbatim(text string) {
	r.WriteString(".nf\n")
	r.text(text)
	r.WriteString(".fi\n")
}

func (r *roff) text(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, ".") {
			r.WriteString(`\&`)
		}
		r.WriteString(escape(line) + "\n")
	}
}

// escape keeps what a reader would copy into a shell from becoming typographer's marks.
func escape(text string) string {
	var b strings.Builder
	for _, c := range text {
		switch {
		case c == '\\':
			b.WriteString(`\e`)
		case c == '-':
			b.WriteString(`\-`)
		case c == '\'':
			b.WriteString(`\(aq`)
		case c == '`':
			b.WriteString(`\(ga`)
		case c > '~':
			fmt.Fprintf(&b, `\[u%04X]`, c)
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}
