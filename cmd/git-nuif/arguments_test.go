package main

import (
	"strings"
	"testing"

	"github.com/urfave/cli/v2"
)

func TestFlagsWorkAfterArguments(t *testing.T) {
	commands := []*cli.Command{{
		Name:        "do",
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "json"}, &cli.StringFlag{Name: "n"}},
		Subcommands: []*cli.Command{{Name: "sub", Flags: []cli.Flag{&cli.BoolFlag{Name: "all"}, &cli.StringFlag{Name: "rev"}}}},
	}}
	for typed, want := range map[string]string{
		"do A --json B":         "do --json -- A B",
		"do - -1.5 -n --json":   "do -n --json -- - -1.5",
		"do A -n5 -- --json":    "do -n=5 -- A --json",
		"do sub A --json --all": "do --json sub --all -- A",
		"do --rev sub sub A":    "do sub --rev sub -- A",
		"do A sub":              "do -- A sub",
		"do A -h":               "do -h",
	} {
		if line, err := arrange(commands, strings.Fields(typed)); err != nil || strings.Join(line.words, " ") != want {
			t.Errorf("%s: got %q, %v", typed, line.words, err)
		}
	}
	if _, err := arrange(commands, []string{"do", "-n"}); err == nil {
		t.Error("a flag without its value passed")
	}
}
