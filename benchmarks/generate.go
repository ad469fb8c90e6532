package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// kind writes the text of a package with some number of things, each of which
// holds the number that value gives it.
type kind func(w io.Writer, things int, value func(thing int) int)

func nodes(w io.Writer, count int, value func(int) int) {
	fmt.Fprint(w, `package /Game/BP_Long
object BP_Long: Blueprint
  ParentClass = @/Script/Engine.Actor
  graph EventGraph
`)
	for n := range count {
		fmt.Fprintf(w, `    node Print_%d: K2Node_CallFunction
      FunctionReference = MemberReference{MemberParent = @/Script/Engine.KismetSystemLibrary, MemberName = PrintString}
      NodePosX = %d
      in execute
      in InString: string = "Line %d"
      in Duration: float = 2.0
      out then`, n, 300*(n+1), value(n))
		if n+1 < count {
			fmt.Fprintf(w, " -> Print_%d.execute", n+1)
		}
		fmt.Fprintln(w)
	}
}

func actors(w io.Writer, count int, value func(int) int) {
	fmt.Fprint(w, `package /Game/Field
import /Engine/BasicShapes/Cube.Cube: StaticMesh
object Field: World
  object PersistentLevel: Level
`)
	for n := range count {
		fmt.Fprintf(w, `    object StaticMeshActor_%d: StaticMeshActor
      RootComponent = @StaticMeshComponent0
      ActorGuid = %032X
      ActorLabel = "Crate%[1]d"
      object StaticMeshComponent0: StaticMeshComponent
        StaticMesh = @/Engine/BasicShapes/Cube.Cube
        RelativeLocation = Vector{X = %[1]d.5, Y = %[3]d.0, Z = 50.0}
`, n, n+1, value(n))
	}
}

// meshes is a level whose components have 5,000 instances each. A value moves one of them.
func meshes(w io.Writer, count int, value func(int) int) {
	meshLevel(w, count, value, func(int) int { return 0 })
}

// movedMeshes is meshes in which a value moves all of a component's instances.
func movedMeshes(w io.Writer, count int, value func(int) int) { meshLevel(w, count, value, value) }

func meshLevel(w io.Writer, count int, first, rest func(int) int) {
	const instances = 5000
	fmt.Fprint(w, `package /Game/Forest
import /Engine/BasicShapes/Cube.Cube: StaticMesh
object Forest: World
  object PersistentLevel: Level
`)
	for n := range count {
		fmt.Fprintf(w, `    object Actor_%d: Actor
      RootComponent = @Trees
      ActorGuid = %032X
      object Trees: InstancedStaticMeshComponent
        StaticMesh = @/Engine/BasicShapes/Cube.Cube
        $Instances = [...]
          - {WPlane = {Y = %d.0}}
`, n, n+1, first(n))
		for i := 1; i < instances; i++ {
			fmt.Fprintf(w, "          - {WPlane = {X = %d.0, Y = %d.0}}\n", n*instances+i, rest(n))
		}
	}
}

// reversedRows is rows from the last to the first.
func reversedRows(w io.Writer, count int, value func(int) int) {
	rows(w, 0, value)
	for n := count - 1; n >= 0; n-- {
		row(w, n, value(n))
	}
}

func rows(w io.Writer, count int, value func(int) int) {
	fmt.Fprint(w, `package /Game/DT_Items
import /Script/Shooter.ItemRow: ScriptStruct
object DT_Items: DataTable
  RowStruct = @/Script/Shooter.ItemRow
  $Rows = map[...]
`)
	for n := range count {
		row(w, n, value(n))
	}
}

func row(w io.Writer, n, price int) {
	fmt.Fprintf(w, "    Item%d => {Price = %d, Label = \"Item %[1]d\", Kind = EItem::Tool}\n", n, price)
}

// side gives the values of a version that changes one thing in fifty. Side 0 is
// the base, and no two others change the same thing.
func side(n int) func(int) int {
	return func(thing int) int {
		if n > 0 && thing%50 == n-1 {
			return -1 - thing
		}
		return thing
	}
}

// generate builds a package.
func (b *bench) generate(path string, k kind, things int, value func(int) int) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	text, err := os.Create(path + ".txt")
	if err != nil {
		return err
	}
	defer os.Remove(text.Name())
	defer text.Close()
	w := bufio.NewWriter(text)
	fmt.Fprint(w, "nuif 1\nengine 5.4\n")
	k(w, things, value)
	if err := w.Flush(); err != nil {
		return err
	}
	return b.do(line(b.program, "build", "--output", path, text.Name()))
}

// generateCorpus stands in for a corpus of real packages.
func (b *bench) generateCorpus() error {
	root := filepath.Join(b.scratch, "corpus")
	b.corpora = []string{root}
	type recipe struct {
		kind         kind
		things, side int
	}
	recipes := map[string]recipe{
		"packages/5.4/small.uasset": {nodes, 18, 0}, "packages/5.4/medium.uasset": {nodes, 160, 0},
		"packages/5.4/large.uasset": {nodes, 800, 0}, "packages/5.4/level.umap": {actors, 1500, 0}, "packages/5.4/table.uasset": {rows, 5000, 0},
	}
	for n, name := range [...]string{"base", "ours", "theirs"} {
		recipes["merges/blueprint/"+name+".uasset"] = recipe{nodes, 800, n}
		recipes["merges/level/"+name+".umap"] = recipe{actors, 1500, n}
	}
	for n := range changedPackages + 1 {
		recipes[fmt.Sprintf("histories/blueprint/%03d.uasset", n)] = recipe{nodes, 18, 1 + n%18}
	}
	for name, r := range recipes {
		if err := b.generate(filepath.Join(root, name), r.kind, r.things, side(r.side)); err != nil {
			return err
		}
	}
	return nil
}
