package merge

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/merge/internal/rows"
)

// packed merges a Niagara parameter store's run of bytes by parameter, and gives both sides the result.
func (c combiner) packed(at place, base *core.Struct, sides [2]*core.Struct) [2]*core.Struct {
	stores := rows.Unpack(base, sides[0], sides[1])
	if stores == nil {
		return sides
	}
	at = at.then(core.FieldStep(typed.FieldParameterData, 0), schema.Rule{})
	var data []byte
	for i, was := range stores[0].Entries() {
		pair := [2]core.Value{stores[1].Entries()[i].Value, stores[2].Entries()[i].Value}
		side, agreed := unchangedSide(was.Value, pair)
		if !agreed {
			side = c.conflict(dispute{
				code: BothChanged, site: at.then(core.KeyStep(was.Key), schema.Rule{}).site(), message: "the sides changed it differently",
				base: asNumbers(was.Value), says: [2]string{asNumbers(pair[0]), asNumbers(pair[1])},
			})
		}
		bytes, _ := pair[side].(core.String)
		data = append(data, bytes...)
	}
	return [2]*core.Struct{typed.WithParameterData(sides[0], data), typed.WithParameterData(sides[1], data)}
}

// asNumbers spells a parameter's bytes. Each four are a float, or a whole number where as
// a float they would be none that anyone typed.
func asNumbers(v core.Value) string {
	bytes, _ := v.(core.String)
	var numbers []string
	for word := range slices.Chunk([]byte(bytes), 4) {
		bits := binary.LittleEndian.Uint32(append(word, 0, 0, 0))
		if f := float64(math.Float32frombits(bits)); math.Abs(f) > 1e-30 {
			numbers = append(numbers, fmt.Sprint(float32(f)))
		} else {
			numbers = append(numbers, fmt.Sprint(int32(bits)))
		}
	}
	return strings.Join(numbers, ", ")
}
