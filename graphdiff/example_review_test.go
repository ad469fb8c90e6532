package graphdiff_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/textform"
)

func ExampleReview() {
	const before = `nuif 1
engine 5.4
package /Game/BP_Lamp

object BP_Lamp: Blueprint
  graph EventGraph
    node Start: K2Node_CustomEvent
      CustomFunctionName = SwitchOn
      out then -> Wait.execute
    node Wait: K2Node_CallFunction
      FunctionReference = MemberReference{MemberName = Delay}
      in execute
      in Duration: float = 0.2
`
	// The Delay node is deleted, made again under another GUID, and given a new duration.
	after := strings.NewReplacer("Wait", "Pause", "0.2", "1.5").Replace(before)
	old, err := textform.Parse([]byte(before))
	if err != nil {
		log.Fatal(err)
	}
	now, err := textform.Parse([]byte(after))
	if err != nil {
		log.Fatal(err)
	}

	diff := graphdiff.Review(old, now, nil)
	titles := title.New(diff.New)
	for _, graph := range diff.Graphs() {
		for _, node := range graph.New.Nodes {
			fmt.Println("node", titles.Object(node.Ref), "is", node.Status)
			for _, pin := range node.Pins {
				fmt.Println("  pin", pin.Name, "is", pin.Status)
			}
		}
		fmt.Println("the wire is", graph.New.Wires[0].Status)
	}
	// Output:
	// node Event SwitchOn is unchanged
	//   pin then is unchanged
	// node Delay is changed
	//   pin execute is unchanged
	//   pin Duration is changed
	// the wire is unchanged
}
