package ini

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func texts(entries []Entry) []string {
	var all []string
	for _, e := range entries {
		all = append(all, e.Text)
	}
	return all
}

func TestOperators(t *testing.T) {
	for _, tc := range []struct {
		name, lines string
		want        []string
	}{
		{"assign", "+K=a\n+K=b\nK=c", []string{"c"}},
		{"add once", "+K=a\n+k=a\n+K=b", []string{"a", "b"}},
		{"add again", "+K=a\n.K=a", []string{"a", "a"}},
		{"remove one", ".K=a\n.K=b\n.K=a\n-K=a", []string{"b", "a"}},
		{"remove needs the same text", "+K=(A=1,B=2)\n-K=(A=1)", []string{"(A=1,B=2)"}},
		{"clear", "+K=a\n!K=ClearArray\n+K=b", []string{"b"}},
		{"clear without a value", "+K=a\n!K", nil},
		{"keyed", "@K=Id\n+K=(Id=x,N=1)\n+K=(Id=y)\n+K=(N=2,Id=\"X\")", []string{`(N=2,Id="X")`, "(Id=y)"}},
		{"comments and spaces", "; +K=a\r\n  +K = b \r\n// c", []string{"b"}},
		{"continued", "+K=(A=1,\\\\\n  B=2)\n+K=C:\\Dir\\\n+K=c", []string{"(A=1,B=2)", `C:\Dir\`, "c"}},
		{"section again", "+K=a\n[Other]\n+K=b\n[s]\n+K=c", []string{"a", "c"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var c Config
			c.Apply("Game.ini", "[S]\n"+tc.lines)
			if got := texts(c.Values("S", "K")); !slices.Equal(got, tc.want) || len(c.Faults("S")) > 0 {
				t.Errorf("got %q and faults %v, want %q", got, c.Faults("S"), tc.want)
			}
		})
	}
}

func TestDefaultIsRemovedInAnySpelling(t *testing.T) {
	var c Config
	c.ApplyDefaults("engine", "[S]\n+K=(T=Map,D=((P=/Game)))\n+K=(T=Label,D=((P=/Game)))")
	c.Apply("Game.ini", "[S]\n"+`-K=(T="Map",D=((P="/Game")),More=)`+"\n-K=(T=Label,D=((P=/Other)))")
	if got := texts(c.Values("S", "K")); len(got) != 1 || !strings.Contains(got[0], "Label") {
		t.Errorf("got %q, want only Label", got)
	}
}

func TestFaultsNameFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"[S]\n\nno value":       "Game.ini:3: expected Key=Value, on one line",
		"[A]\n[S\nK=1":          "Game.ini:2: a section's name must end the line with ]",
		"[A]\n<<<<<<< HEAD":     "Game.ini:2: a merge conflict is unresolved",
		"[S]\r\n-K=(A=1":        "Game.ini:2: K: a ( is never closed",
		"[Other]\nnot our line": "",
	} {
		var c Config
		c.Apply("Game.ini", text)
		got := ""
		if faults := c.Faults("S"); len(faults) > 0 {
			got = faults[0].Error()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestParseValue(t *testing.T) {
	got, err := ParseValue(`(A="x,\"y\"", L=((P=/Game),),E=,C=Class'"/Script/A.B"',T=INVTEXT("a,)"))`)
	want := Value{IsGroup: true, Items: []Value{
		{Name: "A", Text: `x,"y"`},
		{Name: "L", IsGroup: true, Items: []Value{{IsGroup: true, Items: []Value{{Name: "P", Text: "/Game"}}}}},
		{Name: "E"},
		{Name: "C", Text: `Class'"/Script/A.B"'`},
		{Name: "T", Text: `INVTEXT("a,)")`},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for text, want := range map[string]string{
		`(A=(B=1)`:               "never closed",
		`(A="x)`:                 "never closed",
		`(A=1))`:                 "unexpected",
		`(A="x" B=2)`:            "expected , or )",
		`(A=1 B=2)`:              "comma is missing",
		strings.Repeat("(", 999): "too deeply",
	} {
		if _, err := ParseValue(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add("[S]\n@K=A\n+K=(A=\"x\",B=((C=1)))\n-K=(A=x)\n!L\nM=(\\\n)")
	f.Fuzz(func(t *testing.T, text string) {
		var c Config
		c.ApplyDefaults("engine", "[S]\n+K=(A=x,B=(1,2))")
		c.Apply("f", text)
		lines := 2 + strings.Count(text, "\n") + strings.Count(text, "\r")
		for _, e := range c.Entries() {
			if e.Line < 1 || e.Line > lines {
				t.Fatalf("%+v is outside the file", e)
			}
			if _, err := e.Parse(); err != nil && !strings.HasPrefix(err.Error(), e.String()+": ") {
				t.Fatalf("%v does not name its line", err)
			}
		}
	})
}
