package layouts

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// sample is one layout's bytes, spelled out in testdata/bytes, whose README has the notation.
type sample struct {
	kind, name, release string
	words               []string
}

func readSamples(t testing.TB) (samples []sample) {
	files, _ := filepath.Glob("testdata/bytes/*.txt")
	parts := map[string][]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(strings.ReplaceAll(string(text), "\n  ", " ")) {
			heading, spelled, _ := strings.Cut(line, ": ")
			var words []string
			for _, word := range strings.Fields(spelled) {
				if part, isPart := parts[word]; isPart {
					words = append(words, part...)
				} else {
					words = append(words, word)
				}
			}
			switch h := append(strings.Fields(heading), "5.4"); {
			case len(h) == 1 || h[0] == "#":
			case h[0] == "part":
				parts[h[1]] = words
			default:
				samples = append(samples, sample{h[0], h[1], h[2], words})
			}
		}
	}
	return samples
}

// declaredLayouts returns the names of each case in the switches that choose a layout.
func declaredLayouts(t *testing.T) (cases [][]string) {
	files, _ := filepath.Glob("*.go")
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(source, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				results := n.Type.Results
				return results != nil && slices.Contains([]string{"archive.Layout", "archive.Codec"}, types.ExprString(results.List[0].Type))
			case *ast.CaseClause:
				var names []string
				for _, label := range n.List {
					if comparison, ok := label.(*ast.BinaryExpr); ok {
						label = comparison.Y
					}
					if name, err := strconv.Unquote(types.ExprString(label)); err == nil && len(name) > 1 {
						names = append(names, name)
					}
				}
				if names != nil {
					cases = append(cases, names)
				}
			}
			return true
		})
	}
	return cases
}

func TestEachLayoutHasASample(t *testing.T) {
	samples, cases := readSamples(t), declaredLayouts(t)
	if len(cases) < len(samples)/2 {
		t.Fatalf("found only %d layouts", len(cases))
	}
	for _, names := range cases {
		if !slices.ContainsFunc(samples, func(s sample) bool { return slices.Contains(names, s.name) }) {
			t.Errorf("testdata/bytes has no sample of %s", names[0])
		}
	}
}

func TestLayoutsReadAndWriteSpelledBytes(t *testing.T) {
	cases := declaredLayouts(t)
	for _, s := range readSamples(t) {
		names := []string{s.name}
		if at := slices.IndexFunc(cases, func(names []string) bool { return slices.Contains(names, s.name) }); at >= 0 && s.kind != "export" {
			names = cases[at]
		}
		for _, name := range names {
			t.Run(name+"/"+s.release, func(t *testing.T) { s.check(t, core.Name(name)) })
		}
	}
}

func (s sample) layout(name core.Name) archive.Layout {
	switch s.kind {
	case "struct":
		return members(nativeStruct(name), "Value")
	case "property":
		return members(simpleProperty(name), "Value")
	case "untagged":
		return untaggedLayout(name)
	case "section":
		return map[core.Name]archive.Layout{"ImportData": sourceFiles, "Defaults": classDefaults, "Tags": properties}[name]
	}
	return classLayout(name)
}

func (s sample) spelled(t testing.TB) *speller {
	p := newSpeller()
	for _, word := range s.words {
		p.spell(t, word)
	}
	return p
}

// pass reads data with the sample's layout and tables. If that fits, it must write the same bytes.
func (s sample) pass(t *testing.T, name core.Name, p *speller, data []byte) (core.Value, error) {
	// A release from before the table of engines has no custom versions.
	saved := core.Versions{UE4: 490}
	if engine, listed := versions.EngineNamed(s.release); listed {
		saved = engine.Versions()
	}
	source := &archive.Source{Tables: &p.tables, Objects: p.objects, File: bytes.NewReader(data)}
	for _, entry := range p.tables.Names {
		source.Names = append(source.Names, core.Name(entry))
	}
	for _, path := range p.tables.SoftPaths {
		source.SoftPaths = append(source.SoftPaths, path)
	}
	codec := archive.Struct("", s.layout(name))

	reader := archive.NewReader(data, source)
	reader.SetVersions(saved)
	reader.Self = p.tables.Exports[0]
	read := codec(reader, nil)
	if !reader.OK() || reader.Left() > 0 {
		return nil, fmt.Errorf("%w, with %d of %d bytes left", reader.Failure(), reader.Left(), len(data))
	}

	writer := archive.NewWriter(archive.NewSink(p.objects, p.tables), saved)
	writer.Self = reader.Self
	if codec(writer, read); !writer.OK() || !bytes.Equal(writer.Bytes(), data) {
		t.Errorf("%s %s: %v\n got %x\nwant %x", name, s.release, writer.Failure(), writer.Bytes(), data)
	}
	return read, nil
}

func (s sample) check(t *testing.T, name core.Name) {
	p := s.spelled(t)
	read, err := s.pass(t, name, p, p.data)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(slices.Values(p.leaves("", read))), slices.Sorted(slices.Values(p.want)); !slices.Equal(got, want) {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func FuzzLayouts(f *testing.F) {
	samples := readSamples(f)
	spellers := make([]*speller, len(samples))
	for i, s := range samples {
		spellers[i] = s.spelled(f)
		f.Add(s.name+" "+s.release, spellers[i].data)
	}
	f.Fuzz(func(t *testing.T, which string, data []byte) {
		if i := slices.IndexFunc(samples, func(s sample) bool { return s.name+" "+s.release == which }); i >= 0 {
			_, _ = samples[i].pass(t, core.Name(samples[i].name), spellers[i], data)
		}
	})
}

// speller turns words into bytes and expected values, with none of the archive's code.
type speller struct {
	data    []byte
	want    []string
	tables  core.Tables
	objects *core.Document
	counter int
}

// mostValues keeps each made-up value within a signed byte.
const mostValues = 120

func newSpeller() *speller {
	p := &speller{counter: 1}
	var objects []core.Object
	for i := range core.Ref(mostValues + 2) {
		objects = append(objects, core.Object{Ref: core.Root + 1 + i, Name: core.Name(fmt.Sprint("Export", i+1))})
		p.tables.Exports = append(p.tables.Exports, core.Root+1+i)
	}
	p.objects = core.NewDocument(core.NewStruct(""), objects, core.Storage{})
	return p
}

func (p *speller) spell(t testing.TB, word string) {
	labels, stored, labelled := strings.Cut(word, "=")
	if !labelled {
		labels, stored = "", word
	}
	if _, err := strconv.Atoi(stored); err == nil {
		stored = "i32:" + stored
	}
	kind, given, _ := strings.Cut(stored, ":")
	for label := range strings.SplitSeq(labels, ",") {
		p.counter = (p.counter-1)%mostValues + 2
		value := p.store(t, kind, given)
		if label != "" {
			p.want = appendLeaf(p.want, label, value)
		}
	}
}

// store appends one value, and returns it as leaves would print it.
func (p *speller) store(t testing.TB, kind, given string) string {
	n, err := strconv.ParseInt(cmp.Or(given, strconv.Itoa(p.counter)), 0, 64)
	text, le := cmp.Or(given, fmt.Sprint("text", n)), binary.LittleEndian
	switch width := map[string]int{"u8": 1, "u16": 2, "i32": 4, "i64": 8, "ref": 4}[kind]; {
	case width > 0 && err == nil:
		p.data = append(p.data, le.AppendUint64(nil, uint64(n))[:width]...)
		if kind == "ref" {
			return fmt.Sprint("Export", n)
		}
	case kind == "bool" || kind == "bool8":
		p.store(t, map[string]string{"bool": "i32", "bool8": "u8"}[kind], fmt.Sprint(n%2))
		return fmt.Sprint(n%2 == 1)
	case kind == "f32":
		p.data, _ = binary.Append(p.data, le, float32(n))
	case kind == "f64":
		p.data, _ = binary.Append(p.data, le, float64(n))
	case kind == "guid":
		p.data, _ = binary.Append(p.data, le, [4]uint32{uint32(n), 2, 3, 4})
		return fmt.Sprintf("%08X000000020000000300000004", n)
	case kind == "str":
		p.data = append(le.AppendUint32(p.data, uint32(len(text)+1)), text+"\x00"...)
		return text
	case kind == "chars":
		p.data = append(le.AppendUint32(p.data, uint32(len(text))), text...)
		return text
	case kind == "name":
		if !slices.Contains(p.tables.Names, text) {
			p.tables.Names = append(p.tables.Names, text)
		}
		p.data = le.AppendUint64(p.data, uint64(slices.Index(p.tables.Names, text)))
		return text
	case kind == "path":
		p.data = le.AppendUint32(p.data, uint32(len(p.tables.SoftPaths)))
		p.tables.SoftPaths = append(p.tables.SoftPaths, core.SoftPath{Package: "/Game/P", Asset: core.Name(text)})
		return "/Game/P." + text
	case kind == "bytes":
		content := bytes.Repeat([]byte{byte(p.counter)}, int(n))
		p.data = append(p.data, content...)
		return fmt.Sprintf("%x", content)
	case kind == "here":
		p.data = le.AppendUint64(p.data, uint64(len(p.data)+8))
	case kind == "is":
		return given
	default:
		t.Fatalf("cannot spell %s:%s", kind, given)
	}
	return fmt.Sprint(n)
}

// leaves lists each plain value under the name of the nearest field.
func (p *speller) leaves(label string, v core.Value) (all []string) {
	var inside []core.Value
	switch v := v.(type) {
	case *core.Struct:
		for _, f := range v.Fields() {
			all = append(all, p.leaves(strings.TrimPrefix(f.Name.String(), "$"), f.Value)...)
		}
	case core.Text:
		inside = []core.Value{v.Parts}
	case *core.List:
		inside = v.Items()
	case *core.Set:
		inside = v.Items()
	case *core.Map:
		for _, e := range v.Entries() {
			inside = append(inside, e.Key, e.Value)
		}
	case *core.Payload:
		content, _ := io.ReadAll(v.Reader())
		return appendLeaf(nil, label, fmt.Sprintf("%x", content))
	case core.Int:
		return appendLeaf(nil, label, fmt.Sprint(v.N))
	case core.Float:
		return appendLeaf(nil, label, fmt.Sprint(v.Number()))
	case core.Ref:
		return appendLeaf(nil, label, p.objects.Object(v).Name.String())
	default:
		return appendLeaf(nil, label, fmt.Sprint(v))
	}
	for _, item := range inside {
		all = append(all, p.leaves(label, item)...)
	}
	return all
}

// appendLeaf leaves out zero values, as many layouts do.
func appendLeaf(leaves []string, label, value string) []string {
	if slices.Contains([]string{"", "0", "false", "None"}, value) {
		return leaves
	}
	return append(leaves, label+"="+value)
}
