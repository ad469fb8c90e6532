package merge_test

import (
	"fmt"
	"log"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/merge"
	"github.com/git-nuif/git-nuif/textform"
)

func ExampleMerge() {
	sword := func(damage, price, weight int) *core.Document {
		doc, err := textform.Parse(fmt.Appendf(nil, `nuif 1
engine 5.4
package /Game/Sword
object Sword: /Script/Shooter.Weapon
  Damage = %d
  Price = %d
  Weight = %d
`, damage, price, weight))
		if err != nil {
			log.Fatal(err)
		}
		return doc
	}
	result, err := merge.Merge(sword(10, 50, 3), sword(12, 50, 4), sword(10, 80, 5), merge.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fields := result.Document.Object(result.Document.Asset()).Fields
	fmt.Println(fields.Int("Damage"), fields.Int("Price"), fields.Int("Weight"))
	for _, c := range result.Conflicts {
		fmt.Println(c.Code, c.Path, c.Base, c.Ours, c.Theirs)
	}
	// Output:
	// 12 80 4
	// merge.both-changed Sword/Weight 3 4 5
}
