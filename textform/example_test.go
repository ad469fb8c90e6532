package textform_test

import (
	"fmt"
	"log"
	"os"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/textform"
)

// A short text builds to a package, and the review form shows what it holds.
func Example() {
	doc, err := textform.Parse([]byte(`nuif 1
engine 5.4
object DA_Sword: /Script/Game.WeaponData
  Damage = 10
  Mesh = @/Game/SM_Sword.SM_Sword
  Grip = Socket{Bone = hand_r, Offset = Vector{X = 1, Y = 0, Z = 4.5}}
`))
	if err != nil {
		log.Fatal(err)
	}
	data, err := codec.EncodeBytes(doc)
	if err != nil {
		log.Fatal(err)
	}
	if doc, err = codec.DecodeBytes(data); err != nil {
		log.Fatal(err)
	}
	if err := textform.Review(os.Stdout, doc, nil, nil); err != nil {
		log.Fatal(err)
	}
	// Output:
	// package saved by engine 5.4.0
	// object DA_Sword: WeaponData
	//   Damage = 10
	//   Mesh = @/Game/SM_Sword.SM_Sword
	//   Grip.Bone = hand_r
	//   Grip.Offset = {X = 1.0, Y = 0.0, Z = 4.5}
}

func ExampleFull() {
	doc, err := textform.Parse([]byte(`nuif 1
package
  UE4Version = 522
object Door: Blueprint
  Tags = [Heavy]
`))
	if err != nil {
		log.Fatal(err)
	}
	if err := textform.Full(os.Stdout, doc); err != nil {
		log.Fatal(err)
	}
	// Output:
	// nuif 1
	// package
	//   UE4Version = 522
	// import /Script/Engine: /Script/CoreUObject.Package
	// import /Script/Engine.Blueprint: /Script/CoreUObject.Class
	// object Door: /Script/Engine.Blueprint
	//   Tags: ArrayProperty(NameProperty) = [...]
	//     - Heavy
}

func ExampleParse_syntaxError() {
	_, err := textform.Parse([]byte("nuif 1\nengine 5.4\nobject Door: Blueprint\n  Speed 5\n"))
	fmt.Println(err)
	// Output: line 4, column 9: expected "=", found "5"
}
