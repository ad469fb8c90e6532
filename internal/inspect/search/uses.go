package search

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
	"github.com/git-nuif/git-nuif/internal/unreal/cpp"
	"github.com/git-nuif/git-nuif/textform/code"
)

// Use is one place that uses a name.
type Use struct {
	Path string `json:"path"`
	// Graph is the graph that the use is in or, outside graphs, the object.
	Graph string `json:"graph"`
	// How is one word, such as call, read, write, bind, override or define.
	How string `json:"kind"`
	// Name is the internal name, and Owner the class or the table that has it, where that is known.
	Name  string `json:"name"`
	Owner string `json:"owner,omitempty"`
	// Code is the line of the code view, for a use in a graph.
	Code string `json:"code,omitempty"`
	// Unreachable marks a use in a node that is disabled, or that nothing leads to.
	Unreachable bool `json:"unreachable,omitempty"`
}

// Kinds returns the words that a use's How can be.
func Kinds() []string {
	return strings.Fields("call read write bind override define value extend inherit implement type row tag actor use")
}

// Account says what the use is: its kind, its name and its code.
func (u Use) Account() string {
	account := u.How + " " + u.Name
	if u.Owner != "" && !isAboutClass(u.How) && u.How != "inherit" {
		account = u.How + " " + u.Owner + "." + u.Name
	}
	if u.Unreachable {
		account += " (unreachable)"
	}
	if u.Code != "" {
		account += ": " + u.Code
	}
	return account
}

// A package's uses are cached as lines of these fields, parted by tabs. The first two are the
// name and the editor's name as [fold] gives them, so that a search splits only the lines that it wants.
const (
	fieldKey = iota
	fieldShownKey
	fieldHow
	fieldName
	fieldOwner
	fieldGraph
	fieldCode
	fieldUnreachable
	fieldCount
)

var usesTable = product{"uses", writeUses}

// fold returns a name without what the editor adds to it or takes from it.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || unicode.IsControl(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func writeUses(w *bytes.Buffer, doc *core.Document, s *schema.Schema) error {
	titles := title.New(doc)
	writer, lines, written := code.New(doc, titles, s), map[core.Ref]code.Line{}, map[core.Ref]bool{}
	var object core.Ref
	var graph, text, unreachable string
	// told holds what the current object has named. A class that it names in a more telling way needs no "type".
	told := map[string]bool{}
	seen := map[[4]string]bool{}
	refs.EachMention(doc, titles, s, func(m refs.Mention) {
		if m.How == "" {
			return
		}
		if m.Object != object {
			object, text, unreachable = m.Object, "", ""
			clear(told)
			home := writer.Home(object)
			if graph = writer.Title(home); home == core.None || home == object {
				graph = placeOf(typed.Of(doc, object), titles)
			} else if !written[home] {
				written[home] = true
				for _, line := range writer.Graph(home) {
					for _, node := range line.Nodes {
						if known, found := lines[node]; !found || known.Comment || known.Unreachable {
							lines[node] = line
						}
					}
				}
			}
			const longestCode = 200
			if text = plaintext.Clip(strings.TrimSuffix(lines[object].Text(), ":"), longestCode); lines[object].Unreachable || typed.Of(doc, object).Node().IsDisabled() {
				unreachable = "1"
			}
		}
		if m.How == "type" && told[m.Name] {
			return
		}
		owner := ""
		if o := typed.Of(doc, m.Owner); o.Exists() {
			owner = o.ShortName()
		}
		told[m.Name], told[owner] = true, m.How != "value"
		// One line of code may have a use many times, and so may a level.
		id := [...]string{m.How + " " + owner, m.Name, graph, text}
		if seen[id] && (m.How == "type" || text == "") {
			return
		}
		seen[id] = true
		shown := cmp.Or(nodetable.FunctionTitle(m.Name), title.Words(nodetable.EventName(title.Member(core.Name(m.Name)))))
		for _, field := range [...]string{fold(m.Name), fold(shown), m.How, m.Name, owner, graph, text} {
			w.WriteString(plaintext.Line(field))
			w.WriteByte('\t')
		}
		w.WriteString(unreachable + "\n")
	})
	return nil
}

// placeOf names an object that is in no graph: a placed actor's parts go by the actor.
func placeOf(o typed.Object, titles *title.Titles) string {
	for _, outer := range o.Doc.Lineage(o.Ref) {
		if titles.Kind(outer) == title.KindActor {
			return titles.Object(outer)
		}
	}
	return titles.Object(o.Ref)
}

// query is a name, and the class or the table that must have it.
type query struct {
	// whole is all that was typed, which may be a tag or a class.
	whole, owner, member string
	// name is whole as it was typed.
	name string
	// class is whole without the letter that C++ puts before a class's name.
	class string
}

func parseQuery(name string) query {
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	if strings.HasPrefix(name, "/") {
		name = name[strings.LastIndexAny(name, "/.")+1:]
	}
	q := query{name: name, whole: fold(name), class: fold(classOf(name))}
	if at := strings.LastIndex(strings.ReplaceAll(name, "::", ".:"), "."); at > 0 {
		q.owner, q.member = name[:at], fold(strings.TrimLeft(name[at:], ".:"))
	}
	return q
}

// classOf returns a class's name as packages have it: Actor for AActor, and BP_Door for BP_Door_C.
func classOf(name string) string {
	if len(name) > 2 && strings.IndexByte("AUFI", name[0]) >= 0 && unicode.IsUpper(rune(name[1])) {
		return name[1:]
	}
	return strings.TrimSuffix(name, "_C")
}

func (q query) names(fields []string, key string) bool {
	return key != "" && (fields[fieldKey] == key || fields[fieldShownKey] == key)
}

func isAboutClass(how string) bool { return how == "type" || how == "extend" || how == "implement" }

// family holds each class's parent and interfaces, by folded name.
type family map[string][]string

// descends reports whether a class is another, extends it or implements it.
func (f family) descends(class, from string) bool {
	seen := map[string]bool{}
	for waiting := []string{class}; len(waiting) > 0; waiting = waiting[1:] {
		if waiting[0] == from {
			return true
		}
		if !seen[waiting[0]] {
			seen[waiting[0]], waiting = true, append(waiting, f[waiting[0]]...)
		}
	}
	return false
}

// Uses finds every use of a name: Member, Class.Member, Class::Member, a class or a gameplay tag.
// It also returns why some packages were not searched.
func (l *Library) Uses(name string, scope Scope) (uses []Use, unread []*diag.Error, err error) {
	q := parseQuery(name)
	if q.whole == "" {
		return nil, nil, diag.New(diag.Usage, "expected a name")
	}
	// A class's parent may lie outside the pathspecs.
	files, texts, unread, err := l.list(Scope{Revision: scope.Revision, Staged: scope.Staged})
	if err != nil {
		return nil, nil, err
	}
	wanted := files
	if len(scope.Pathspecs) > 0 {
		if wanted, _, unread, err = l.list(scope); err != nil {
			return nil, nil, err
		}
	}
	classes, definers := family{}, map[string][]string{}
	queries, faults := l.withRenames(q, texts, classes)
	unread = append(unread, faults...)
	l.expect(usesTable, files)
	rows, problems := make([][][]string, len(files)), make([]error, len(files))
	_ = pipeline.Each(len(files), 0, func(i int) error {
		problems[i] = l.with(usesTable, files[i], func(table []byte, _ *buffers) { rows[i] = candidates(queries, table) })
		return nil
	})
	for _, row := range slices.Concat(rows...) {
		switch owner := fold(row[fieldOwner]); row[fieldHow] {
		case "extend", "implement":
			classes[owner] = append(classes[owner], row[fieldKey])
		case "define":
			definers[row[fieldKey]] = append(definers[row[fieldKey]], owner)
		}
	}
	l.addNativeParents(classes, texts)
	queries = slices.DeleteFunc(queries, func(other query) bool { return !q.admits(other, classes) })
	for i, f := range files {
		if _, found := slices.BinarySearchFunc(wanted, f.Path, func(f file, name string) int { return strings.Compare(f.Path, name) }); !found {
			continue
		}
		if problems[i] != nil {
			unread = append(unread, l.unreadable(f, problems[i]))
		}
		start := len(uses)
		for _, row := range rows[i] {
			owner, how := fold(row[fieldOwner]), ""
			for _, q := range queries {
				how = cmp.Or(how, q.how(row, classes, fold(strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)))))
			}
			if how == "define" && row[fieldCode] != "" && slices.ContainsFunc(definers[row[fieldKey]], func(c string) bool { return c != owner && classes.descends(owner, c) }) {
				how = "override"
			}
			if how != "" {
				uses = append(uses, Use{f.Path, row[fieldGraph], how, row[fieldName], row[fieldOwner], l.enums.String(row[fieldCode]), row[fieldUnreachable] != ""})
			}
		}
		slices.SortStableFunc(uses[start:], func(a, b Use) int { return cmp.Or(strings.Compare(a.Graph, b.Graph), strings.Compare(a.Code, b.Code)) })
	}
	return uses, unread, nil
}

// candidates returns the rows of a package's table that may answer a query, and those about its class.
func candidates(queries []query, table []byte) (rows [][]string) {
	for line := range bytes.Lines(table) {
		key, rest, _ := bytes.Cut(line, []byte{'\t'})
		shown, rest, _ := bytes.Cut(rest, []byte{'\t'})
		how, rest, _ := bytes.Cut(rest, []byte{'\t'})
		_, rest, _ = bytes.Cut(rest, []byte{'\t'})
		owner, _, _ := bytes.Cut(rest, []byte{'\t'})
		keep := string(how) == "extend" || string(how) == "implement"
		for _, q := range queries {
			keep = keep || string(how) == "tag" && bytes.HasPrefix(key, []byte(q.whole)) ||
				len(owner) >= len(q.class) && len(owner) <= 2*len(q.whole) && q.isClass(fold(string(owner)))
			for _, wanted := range [...]string{q.whole, q.class, q.member} {
				keep = keep || wanted != "" && (string(key) == wanted || string(shown) == wanted)
			}
		}
		if !keep {
			continue
		}
		if fields := strings.Split(strings.TrimSuffix(string(line), "\n"), "\t"); len(fields) == fieldCount {
			rows = append(rows, fields)
		}
	}
	return rows
}

func (q query) isClass(folded string) bool { return folded == q.whole || folded == q.class }

// how returns how a row uses what the query names, or "". own is the class of the row's package.
func (q query) how(row []string, classes family, own string) string {
	how, owner := row[fieldHow], fold(row[fieldOwner])
	switch {
	case isAboutClass(how) && q.isClass(row[fieldKey]):
		return how
	case isAboutClass(how):
		if how != "type" && (classes.descends(row[fieldKey], q.whole) || classes.descends(row[fieldKey], q.class)) {
			return "inherit"
		}
	case q.names(row, q.whole) || how == "tag" && strings.HasPrefix(row[fieldKey], q.whole+"."):
		return how
	case q.isClass(owner) && how != "define" && how != "value":
		return how
	case q.names(row, q.member):
		for _, class := range [...]string{fold(q.owner), fold(classOf(q.owner))} {
			// A call on a parent or an interface may reach the class's own version. Where the owner is not known, the use may be one.
			if how == "override" && owner != class && classes.descends(class, owner) {
				// Of the overrides of what the class inherits, only its own line's count.
				owner = own
			}
			if owner == "" || classes.descends(owner, class) || classes.descends(class, owner) {
				return how
			}
		}
	}
	return ""
}

// addNativeParents adds what the project's C++ headers declare.
func (l *Library) addNativeParents(classes family, texts []file) {
	parents := make([]map[string]string, len(texts))
	_ = pipeline.Each(len(texts), 0, func(i int) error {
		if strings.HasSuffix(texts[i].Path, ".h") {
			text, _ := l.readText(texts[i])
			parents[i] = cpp.Parents(text)
		}
		return nil
	})
	for _, declared := range parents {
		for class, parent := range declared {
			classes[fold(class)] = append(classes[fold(class)], fold(parent))
		}
	}
}
