package title

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// mostShown is how many members of a container Shown names.
const mostShown = 6

// ShownAt is Shown for an object, or for a value inside it. It is "" for what the Document does not have.
func (t *Titles) ShownAt(ref core.Ref, path core.Path) string {
	o := t.doc.Object(ref)
	switch {
	case !o.Exists():
		return ""
	case len(path) == 0 && t.Kind(ref) == KindObject:
		return t.Mention(ref, nil)
	case len(path) == 0:
		return string(t.Kind(ref)) + " " + t.name(ref)
	}
	f, holder := path.Find(o.Fields), path[:len(path)-1].Find(o.Fields).Value
	switch last := path[len(path)-1]; {
	case f.Value == nil && (last.Kind != core.StepField || holder == nil && len(path) > 1 && path[1].Kind != core.StepField):
		return ""
	case len(path) == 3 && path[0].Name == core.FieldPins && typed.IsPinDefault(last.Name):
		return t.shownPinValue(typed.PinOf(holder))
	case last.Name == typed.FieldPinLinks && typed.IsBlank(f.Value):
		return "no wire"
	}
	return t.Shown(f)
}

// Shown returns a field's value as the editor shows it: an asset by its name, a number rounded,
// a wire by where it leads. It leaves out IDs and bytes, so two values can read alike.
func (t *Titles) Shown(f core.Field) string {
	if flags, named := typed.FlagNames(f); named {
		return cmp.Or(flags, "none")
	} else if files := typed.SourceFilesIn(f); files != nil {
		return fileNames(files)
	} else if typed.IsImported(f.Value) {
		return t.imported()
	} else if query := typed.QueryDescription(f.Value); query != "" {
		return query
	}
	switch v := f.Value.(type) {
	case nil:
		return "(default)"
	case core.Ref:
		return t.name(v)
	case core.SoftPath:
		return cmp.Or(v.Sub[strings.LastIndexByte(v.Sub, '.')+1:], strings.TrimSuffix(v.Asset.String(), "_C"), "None")
	case core.Name:
		if _, enumerator, is := strings.Cut(v.String(), "::"); is && !strings.HasPrefix(enumerator, typed.EnumeratorPrefix) {
			return Words(enumerator)
		}
		if strings.HasPrefix(string(v), typed.BoundEventPrefix) {
			return "a name that the editor made"
		}
		return Member(v)
	case core.Text:
		return cmp.Or(quoted(v.Source()), t.Value(v))
	case core.Float:
		return rounded(v.Number())
	case core.GUID:
		return "an ID that the editor made"
	case *core.Payload, *core.Opaque:
		return "data that only the editor can show"
	case *core.List:
		if isLongRun(v) {
			return strconv.Itoa(v.Len()) + " elements"
		}
		return t.listed(v.Len(), v.Slice(0, min(v.Len(), mostShown)))
	case *core.Set:
		return t.listed(len(v.Items()), v.Items()[:min(len(v.Items()), mostShown)])
	case *core.Map:
		var entries []string
		for _, e := range v.Entries()[:min(len(v.Entries()), mostShown)] {
			entries = append(entries, cmp.Or(t.keyName(e.Key), "an entry")+": "+t.inner(core.Field{Value: e.Value}))
		}
		return some(len(v.Entries()), entries)
	case *core.Struct:
		return t.shownStruct(v)
	}
	return t.Value(f.Value)
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return strconv.Quote(text)
}

// rounded keeps three decimals, or three digits of a smaller number.
func rounded(n float64) string {
	if math.Abs(n) < 1e-6 {
		return "0"
	} else if math.Abs(n) < 0.1 || math.Abs(n) > 1e15 {
		return strconv.FormatFloat(n, 'g', 3, 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(n, 'f', 3, 64), "0"), ".")
}

func (t *Titles) listed(count int, first []core.Value) string {
	var items []string
	for _, item := range first {
		s, _ := item.(*core.Struct)
		items = append(items, cmp.Or(Element(s), t.inner(core.Field{Value: item})))
	}
	return some(count, items)
}

func some(count int, first []string) string {
	if count > len(first) {
		first = append(first, fmt.Sprintf("and %d more", count-len(first)))
	}
	return cmp.Or(strings.Join(first, ", "), "empty")
}

// inner is Shown for a member of a container.
func (t *Titles) inner(f core.Field) string {
	text := t.Shown(f)
	if strings.Contains(text, ", ") && !strings.HasPrefix(text, `"`) {
		return "(" + text + ")"
	}
	return text
}

func (t *Titles) shownStruct(s *core.Struct) string {
	if member, is := typed.MemberOf(s); is {
		return t.ofClass(Words(member.Name()), member.Class())
	} else if input, is := typed.InputOf(s); is && input.Source().Node != core.None {
		return "a wire from " + t.name(input.Source().Node)
	} else if is {
		return "no wire"
	} else if keys := typed.CurveKeys(s); len(keys) == 1 {
		return "a curve that stays at " + rounded(keys[0][1])
	} else if len(keys) > 1 {
		return fmt.Sprintf("a curve of %d keys, from %s to %s", len(keys), rounded(keys[0][1]), rounded(keys[len(keys)-1][1]))
	}
	key, isKey := typed.CurveKey(s)
	switch pin := typed.PinOf(s); {
	case isKey:
		return rounded(key[1])
	case s.Label() == typed.LabelPinType:
		return t.PinType(s)
	case s.Label() == typed.LabelLink:
		return t.wire(typed.EndOf(s))
	case s.Label() == typed.LabelPin && pin.IsWired():
		return t.PinType(pin.Type().Fields) + " pin " + pinName(pin) + ", with " + t.Shown(s.Field(typed.FieldPinLinks, 0))
	case s.Label() == typed.LabelPin:
		return t.PinType(pin.Type().Fields) + " pin " + pinName(pin)
	case s.Struct(typed.FieldVariableType) != nil:
		return "variable " + Element(s) + ", of type " + t.PinType(s.Struct(typed.FieldVariableType))
	}
	var members []string
	count := 0
	for _, f := range s.Fields() {
		text, isText := f.Value.(core.Text)
		if _, isID := f.Value.(core.GUID); isID || typed.IsBlank(f.Value) || isText && text.Source() == "" {
			continue
		}
		if count++; count <= mostShown {
			members = append(members, strings.TrimSpace(Label(f.Name)+" "+t.inner(f)))
		}
	}
	return some(count, members)
}

func (t *Titles) ofClass(member string, class core.Ref) string {
	if class == core.None {
		return member
	}
	return member + " of " + t.name(class)
}

func (t *Titles) imported() string {
	files, width, height := typed.Source(t.doc)
	text := "what was imported"
	if len(files) > 0 {
		text = "as imported from " + fileNames(files)
	}
	if width > 0 {
		text += fmt.Sprintf(", %d by %d", width, height)
	}
	return text
}

// fileNames names each file with its own folder alone, as the rest of the path is of someone's machine.
func fileNames(files []string) string {
	var names []string
	for _, file := range files {
		name := path.Base(file)
		if folder := path.Base(path.Dir(file)); strings.Trim(folder, "./") != "" {
			name += " (in " + folder + ")"
		}
		names = append(names, name)
	}
	return strings.Join(names, " and ")
}

func (t *Titles) wire(far typed.End) string {
	pin := t.view(far.Node).Node().Pin(far.Pin)
	way, name := "a wire to ", t.name(far.Node)
	if pin.IsOutput() {
		way = "a wire from "
	}
	if pin.Fields != nil && (!pin.IsUnlabelled() || pin.DisplayName() != "") && !strings.HasSuffix(Squeeze(name), Squeeze(pinName(pin))) {
		name += placeSeparator + pinName(pin)
	}
	return way + name
}

// objectPath finds the folders and the package in front of an object's name.
var objectPath = regexp.MustCompile(`/[\w/-]+\.`)

func (t *Titles) shownPinValue(pin typed.Pin) string {
	switch {
	case pin.DefaultObject() != core.None:
		return t.name(pin.DefaultObject())
	case pin.DefaultText().Source() != "":
		return quoted(pin.DefaultText().Source())
	case pin.Type().IsTextual():
		return strconv.Quote(pin.Default())
	}
	value := objectPath.ReplaceAllString(t.PinValue(pin), "")
	if members, isStruct := strings.CutPrefix(value, "("); isStruct {
		return strings.NewReplacer(", ", ", ", ",", ", ", "=", " ").Replace(strings.TrimSuffix(members, ")"))
	}
	return value
}
