package textform

import (
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Code is [Review] with each graph of a Blueprint, a material, a behaviour tree or a state
// machine written as code, in place of its list of nodes. Package [code] shows how.
func Code(out io.Writer, doc *core.Document, s *schema.Schema, file *core.Payload) error {
	return review(out, doc, s, file, true)
}

// graphCode writes a graph's heading, its own fields and its code. A material's heading
// comes after its properties.
func (r *reviewer) graphCode(depth int) {
	graph := typed.Of(r.doc, r.current.Ref)
	lines := r.code.Graph(graph.Ref)
	if !graph.IsGraph() && len(lines) == 0 {
		return
	}
	r.End(literal.AppendName(append(r.Line(depth), "graph "...), core.Name(r.code.Title(graph.Ref))))
	for _, f := range graph.Fields.Fields() {
		if graph.IsGraph() && f.Type != nil && !nodetable.IsGraphNoise(f.Name) {
			r.field(depth+1, r.schema.Object(r.doc, graph.Ref), f)
		}
	}
	for _, line := range lines {
		for rowDepth, row := range line.Rows {
			r.End(append(r.Line(depth+1+rowDepth), row...))
		}
	}
}

// imports lists the packages whose things the code calls by their short names.
func (r *reviewer) imports() {
	for _, name := range r.code.Packages() {
		r.End(literal.AppendName(append(r.Line(1), "import "...), name))
	}
}

// nodeDigest writes the line that changes with an edit which the code does not show.
func (r *reviewer) nodeDigest() error {
	if digest := r.code.Digest(); digest != 0 {
		r.End(fmt.Appendf(literal.AppendName(append(r.Line(0), "nodes of "...), r.doc.Object(r.asset).Name), ": digest %016x", digest))
	}
	return r.Flush()
}
