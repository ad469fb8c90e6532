package migrate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Nowhere is the code for a redirector whose package is missing.
const Nowhere diag.Code = "migrate.redirector-nowhere"

// redirector is a package that a move or a rename left behind.
type redirector struct {
	node      index.NodeID
	path      string
	redirects []redirect
	// plain means that it holds nothing but redirects to top-level objects.
	plain bool
}

// FixRedirectors points the references of the chosen packages past the project's
// redirectors. With remove, it deletes each redirector that no package needs any more.
func (r *Run) FixRedirectors(remove bool) (*Report, error) {
	return r.pass("migrate --redirectors", func(s *pass) error {
		x, err := index.Build(s.files)
		if err != nil {
			return err
		}
		for _, owner := range x.Layout.Projects {
			if err := s.fixProject(x.Graph(owner), owner, remove); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *pass) fixProject(graph *index.Graph, owner *project.Project, remove bool) error {
	redirectors, err := s.readRedirectors(graph)
	if err != nil {
		return err
	}
	if err := followChains(redirectors); err != nil {
		return err
	}
	redirectors = s.withTargets(redirectors, graph, owner)
	needs := map[string][]redirect{}
	for _, each := range redirectors {
		for _, edge := range graph.Referrers(each.node) {
			if path := graph.Nodes[edge.Node].Package.Path; s.chosen(path) && edge.Node != each.node && !slices.Contains(needs[path], each.redirects[0]) {
				needs[path] = append(needs[path], each.redirects...)
			}
		}
	}
	// A referrer that is not rewritten, or still refers afterwards, keeps its redirector alive.
	fixed := map[string][]string{}
	err = s.each(slices.Sorted(maps.Keys(needs)), func(path string, doc *core.Document) (*core.Document, []string, error) {
		result := doc.Clone()
		var done []string
		_, err := result.Transact(func(*core.Transaction) error {
			for _, each := range needs[path] {
				inner, err := result.Transact(func(*core.Transaction) error { return each.apply(result, step{}) })
				if err != nil {
					return err
				} else if len(inner.Applied()) > 0 {
					done = append(done, each.from.String()+" to "+each.to.String())
				}
			}
			return nil
		})
		return result, done, err
	}, func(path string, doc *core.Document) { fixed[path] = dependencies(doc) })
	if err != nil || !remove {
		return err
	}
	return s.removeUnused(graph, redirectors, fixed)
}

func (s *pass) readRedirectors(graph *index.Graph) (found []*redirector, err error) {
	for id, node := range graph.Nodes[:graph.Files] {
		if !strings.HasSuffix(node.Package.Class, moved.RedirectorClass) {
			continue
		}
		pkg, err := snapshot.From(s.files.Open(node.Package.Path))
		if err != nil {
			return nil, err
		}
		if each := readRedirector(pkg.Document, core.Name(node.Name)); len(each.redirects) > 0 {
			each.node, each.path = index.NodeID(id), node.Package.Path
			found = append(found, each)
		}
		_ = pkg.Close()
	}
	return found, nil
}

func readRedirector(doc *core.Document, name core.Name) *redirector {
	found := &redirector{plain: true}
	for o := range doc.Exports() {
		lineage := doc.Lineage(o.Fields.Ref(typed.FieldDestination))
		switch class := doc.ClassName(o.Ref); {
		case class == moved.RedirectorClass && o.Outer == core.None && len(lineage) == 2 && doc.Object(lineage[0]).Import:
			found.redirects = append(found.redirects, redirect{
				core.SoftPath{Package: name, Asset: o.Name}, core.SoftPath{Package: doc.Object(lineage[0]).Name, Asset: doc.Object(lineage[1]).Name},
			})
		case class != typed.ClassMetaData:
			found.plain = false
		}
	}
	return found
}

// followChains makes each redirect lead to the object at the end of its chain.
func followChains(redirectors []*redirector) error {
	key := func(path core.SoftPath) string { return strings.ToLower(path.String()) }
	next := map[string]core.SoftPath{}
	for _, each := range redirectors {
		for _, r := range each.redirects {
			next[key(r.from)] = r.to
		}
	}
	for _, each := range redirectors {
		for i := range each.redirects {
			r := &each.redirects[i]
			for hops := 0; next[key(r.to)] != (core.SoftPath{}); hops++ {
				if r.to = next[key(r.to)]; hops > len(next) {
					return diag.Refuse(Cycle, "its redirectors lead in a circle").In(each.path).WithRemedy("delete the one that stands where the asset should be")
				}
			}
		}
	}
	return nil
}

// withTargets leaves out each redirector whose package is missing. Its referrers would lose the last trace of what they meant.
func (s *pass) withTargets(redirectors []*redirector, graph *index.Graph, owner *project.Project) []*redirector {
	renames := s.files.Redirects(owner)
	exists := func(name string) bool {
		_, mounted := owner.Path(name)
		node, found := graph.Find(name)
		return !mounted || found && int(node) < graph.Files
	}
	return slices.DeleteFunc(redirectors, func(each *redirector) bool {
		for _, r := range each.redirects {
			if _, found := renames.Package(r.to.Package.String(), exists); !found {
				s.report.Skipped = append(s.report.Skipped, diag.Refuse(Nowhere, "is left alone, since the package that it leads to is missing: %s", r.to.Package).
					In(each.path).WithRemedy("bring that package back, or clear the references in the editor"))
				return true
			}
		}
		return false
	})
}

// removeUnused deletes the redirectors that nothing refers to. fixed has the
// packages that each rewritten file now refers to.
func (s *pass) removeUnused(graph *index.Graph, redirectors []*redirector, fixed map[string][]string) error {
	unknown := slices.IndexFunc(graph.Nodes[:graph.Files], func(n index.Node) bool { return n.Package.State != index.Known })
	for _, each := range redirectors {
		if !s.chosen(each.path) {
			continue
		}
		var reason string
		if !each.plain {
			reason = "it holds more than plain redirects"
		} else if unknown >= 0 {
			reason = graph.Nodes[unknown].Package.Path + " cannot be read, and may refer to it"
		} else if unread := s.files.Unread(); len(unread) > 0 {
			reason = "the submodule " + unread[0].File + " cannot be read, and may refer to it"
		}
		for _, edge := range graph.Referrers(each.node) {
			path := graph.Nodes[edge.Node].Package.Path
			names, rewritten := fixed[path]
			if edge.Node != each.node && (!rewritten || slices.Contains(names, strings.ToLower(graph.Nodes[each.node].Name))) {
				reason = cmp.Or(reason, path+" still refers to it")
			}
		}
		if err := s.remove(each.path, reason); err != nil {
			return err
		}
	}
	return nil
}
