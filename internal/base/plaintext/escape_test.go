package plaintext

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"扉 Door":           "扉 Door",
		"a\x1b[2Jb\n":      `a\x1b[2Jb\n`,
		"\u202egnp\u009b.": `\u202egnp\u009b.`,
		" ::error::a":      ` \x3a:error::a`,
		"A::B ##[error]":   `A::B ##\x5berror]`,
		"\xff":             `\xff`,
	} {
		if got := Line(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := Block("a\n\tb\r"); got != "a\n\tb\\r" {
		t.Errorf("got %q", got)
	}
}

func TestArgumentsReachAShellUnchanged(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	for _, word := range []string{"", "Content/A.uasset", "My Map", "it's", `"$HOME"`, "`echo x`", `a\b`, "*;&", "~"} {
		if got, err := exec.Command("sh", "-c", "printf %s "+arg(word, "linux")).Output(); err != nil || string(got) != word {
			t.Errorf("%q arrived as %q, %v", word, got, err)
		}
	}
}

func TestPowerShellAndFlags(t *testing.T) {
	if got := arg("it's $5", "windows"); got != "'it''s $5'" {
		t.Errorf("got %s", got)
	}
	if got := Path("-f.uasset"); got != "./-f.uasset" {
		t.Errorf("got %s", got)
	}
}

func TestJSONKeepsItsMeaning(t *testing.T) {
	const text = "扉 ##[error] ##vso[a] \x7f\u009b\u202e [1]"
	var out strings.Builder
	if err := WriteJSON(&out, "  ", []string{text}); err != nil {
		t.Fatal(err)
	}
	safe := out.String()
	var got []string
	if err := json.Unmarshal([]byte(safe), &got); err != nil || got[0] != text || Block(safe) != safe {
		t.Errorf("%s reads as %q, %v", safe, got, err)
	}
}
