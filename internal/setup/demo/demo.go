// Package demo shows a real diff and a real merge of a Blueprint, in a scratch
// repository.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/setup"
	"github.com/git-nuif/git-nuif/textform"
)

//go:embed gate.txt
var gate string

// greeting continues gate's last line with a wire to a new node.
const greeting = ` -> Greet.execute
    node Greet: K2Node_CallFunction
      NodePosX = 640
      FunctionReference = MemberReference{MemberParent = @/Script/Engine.KismetSystemLibrary, MemberName = PrintString}
      in execute
      in InString: string = "The gate opens"
`

const file = "BP_Gate.uasset"

type demo struct {
	ctx    context.Context
	out    io.Writer
	dir    string
	colour bool
	// err is the first failure, after which each step does nothing.
	err error
}

// Run plays the demo in dir, which must be empty or absent. With "" it uses a
// temporary folder, and removes it afterwards. It changes the process's environment.
func Run(ctx context.Context, out io.Writer, dir string, colour bool) (err error) {
	d := &demo{ctx: ctx, out: out, dir: dir, colour: colour}
	if dir == "" {
		if d.dir, err = os.MkdirTemp("", "git-nuif-demo-"); err != nil {
			return err
		}
		defer os.RemoveAll(d.dir)
	}
	if entries, _ := os.ReadDir(d.dir); len(entries) > 0 {
		return diag.New(diag.Usage, "is not empty").In(dir).WithRemedy("name a new folder")
	}
	d.err = errors.Join(isolate(), os.MkdirAll(d.dir, 0o777))
	d.play()
	if dir == "" {
		d.say("To look around in that repository, run the demo again with a folder to keep it in.")
	}
	return d.err
}

func (d *demo) play() {
	d.say("A scratch repository gets a small Blueprint, " + file + ", and git-nuif's diff and merge drivers.")
	d.run("init", "--initial-branch=main")
	d.run("config", "user.name", "Demo")
	d.run("config", "user.email", "demo@example.com")
	d.install()
	d.commit(gate, "Add the gate")

	d.say("On one branch a designer adds a node.")
	d.run("switch", "--create", "greeting")
	d.commit(strings.TrimRight(gate, "\r\n")+greeting, "Greet the player")
	d.show("diff", "main", "greeting")

	d.say("Meanwhile, on main, someone slows the gate down.")
	d.run("switch", "main")
	d.commit(strings.Replace(gate, "100.0", "25.0", 1), "Slow the gate down")
	d.show("diff", "main~1", "main")

	d.say("Both changed the same binary file. Git merges it all the same.")
	d.show("merge", "--no-edit", "greeting")

	d.say("The result has both edits.")
	d.show("diff", "main~2", "main")
}

func (d *demo) say(text string) {
	if d.err == nil {
		_, d.err = fmt.Fprintf(d.out, "%s\n\n", text)
	}
}

func (d *demo) install() {
	if d.err != nil {
		return
	}
	var target setup.Target
	if target, d.err = setup.TargetAt(d.ctx, d.dir, false); d.err == nil {
		_, d.err = target.Install(false)
	}
}

func (d *demo) commit(text, subject string) {
	if d.err != nil {
		return
	}
	doc, err := textform.Parse([]byte(text))
	if d.err = err; err == nil {
		d.err = atomicfile.Write(filepath.Join(d.dir, file), snapshot.Encoded(doc, file))
	}
	d.run("add", file)
	d.run("commit", "--message", subject)
}

// isolate keeps Git from the user's own repository and configuration, whose
// hooks, signing or diff tools have no place here.
func isolate() error {
	var failures []error
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") && name != "GIT_EXEC_PATH" {
			failures = append(failures, os.Unsetenv(name))
		}
	}
	return errors.Join(append(failures, os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull), os.Setenv("GIT_CONFIG_NOSYSTEM", "1"))...)
}

func (d *demo) run(args ...string) (output []byte) {
	if d.err != nil {
		return nil
	}
	output, d.err = git.Transcript(d.ctx, d.dir, args...)
	return output
}

func (d *demo) show(args ...string) {
	colour := "color.ui=never"
	if d.colour {
		colour = "color.ui=always"
	}
	output := d.run(append([]string{"-c", colour}, args...)...)
	d.say("$ git " + strings.Join(args, " ") + "\n" + strings.TrimRight(string(output), "\n"))
}
