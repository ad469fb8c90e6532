package damage

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
)

// A sample is a merge that is clean until one of its packages is damaged.
type sample struct {
	sound [3]*core.Document
	// data and text are the package to damage: theirs, as bytes and in the full form.
	data []byte
	text string
}

func newSample(t testing.TB, sound [3]*core.Document) sample {
	var text strings.Builder
	data, err := codec.EncodeBytes(sound[2])
	if err != nil || textform.Full(&text, sound[2]) != nil {
		t.Fatal("the sample cannot be written")
	}
	return sample{sound, data, text.String()}
}

func samples(t testing.TB) (all []sample) {
	for _, engine := range []string{"engine 5.4", "engine 4.27"} {
		for _, s := range []struct {
			base         fixture.Text
			ours, theirs []string
		}{
			{fixture.Blueprint, []string{"      out else\n", "      out else -> Knot.in\n    node Knot: K2Node_Knot\n      in in\n", "5000.0", "100.0"}, []string{"is locked", "is shut"}},
			{fixture.Level, []string{"= 8.0", "= 9.0"}, []string{"Crate", "Box"}},
			{fixture.Material, []string{"{Expression = @MaterialExpressionMultiply_0}", "{Expression = @MaterialExpressionVectorParameter_0}"}, []string{"Tint", "Shade"}},
			{fixture.Table, []string{"Damage = 10", "Damage = 12"}, []string{"Bow =>", "Sling =>"}},
			{fixture.Widget, []string{"12.0f", "20.0f"}, []string{"Play", "Start"}},
		} {
			base := s.base.With(t, "engine 5.4", engine)
			all = append(all, newSample(t, [3]*core.Document{base.Document(t), base.With(t, s.ours...).Document(t), base.With(t, s.theirs...).Document(t)}))
		}
	}
	return all
}

// A blow is one piece of damage: its kind, where it falls, and where what it writes comes from.
type blow struct{ kind, at, from int }

const blowSize = 9

func blows(plan []byte) (all []blow) {
	const most = 8
	for ; len(plan) >= blowSize && len(all) < most; plan = plan[blowSize:] {
		all = append(all, blow{int(plan[0]), int(binary.LittleEndian.Uint32(plan[1:]) >> 1), int(binary.LittleEndian.Uint32(plan[5:]) >> 1)})
	}
	return all
}

// damageBytes favours small numbers, since those are names, references and counts.
func damageBytes(s sample, plan []byte) []byte {
	data := slices.Clone(s.data)
	for _, b := range blows(plan) {
		word := data[b.at%(len(data)-4):][:4]
		switch b.kind % 4 {
		case 0:
			word[0] ^= 1 << (b.from % 8)
		case 1:
			binary.LittleEndian.PutUint32(word, uint32(b.from%64-24))
		case 2:
			copy(word, data[b.from%(len(data)-4):])
		case 3:
			word[0] += byte(b.from%5 - 2)
		}
	}
	return data
}

// damageText gives packages that are well formed and make no sense: lines go,
// double or move, and a word takes the place of one like it. It may give none.
func damageText(s sample, plan []byte) []byte {
	lines := slices.Collect(strings.Lines(s.text))
	for _, b := range blows(plan) {
		at, from := b.at%len(lines), b.from%len(lines)
		switch block := lines[at:blockEnd(lines, at)]; b.kind % 8 {
		case 0, 1:
			if len(block) < len(lines) {
				lines = slices.Delete(lines, at, at+len(block))
			}
		case 2:
			lines = slices.Insert(lines, at, slices.Clone(block)...)
		case 3:
			lines = slices.Insert(lines, nextAlike(lines, from, func(l string) bool { return indent(l) == indent(lines[at]) }), slices.Clone(block)...)
		default:
			lines[at] = withBorrowedEnd(lines, at, from, [...]string{" = ", "@", ": ", " = "}[b.kind%4])
		}
	}
	doc, err := textform.Parse([]byte(strings.Join(lines, "")))
	if err != nil {
		return nil
	}
	data, _ := codec.EncodeBytes(doc)
	return data
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func blockEnd(lines []string, at int) int {
	end := at + 1
	for end < len(lines) && indent(lines[end]) > indent(lines[at]) {
		end++
	}
	return end
}

func nextAlike(lines []string, from int, alike func(string) bool) int {
	for i := range lines {
		if at := (from + i) % len(lines); alike(lines[at]) {
			return at
		}
	}
	return from
}

// withBorrowedEnd gives a line what follows the mark in another.
func withBorrowedEnd(lines []string, at, from int, mark string) string {
	start, _, found := strings.Cut(lines[at], mark)
	_, end, _ := strings.Cut(lines[nextAlike(lines, from, func(l string) bool { return strings.Contains(l, mark) })], mark)
	if !found {
		return lines[at]
	}
	return start + mark + end
}

func fuzz(f *testing.F, damage func(sample, []byte) []byte) {
	all := samples(f)
	for i := range all {
		f.Add(uint8(i), bytes.Repeat([]byte{byte(i)}, blowSize))
	}
	f.Fuzz(func(t *testing.T, which uint8, plan []byte) {
		s := all[int(which)%len(all)]
		checkReaders(t, s.sound, damage(s, plan))
	})
}

func FuzzDamagedBytes(f *testing.F) { fuzz(f, damageBytes) }

func FuzzDamagedContent(f *testing.F) { fuzz(f, damageText) }

func TestSeededDamage(t *testing.T) {
	const tries = 10
	random := rand.NewChaCha8([32]byte{})
	decoded, all := 0, samples(t)
	for _, s := range all {
		for range tries {
			plan := make([]byte, 2*blowSize)
			_, _ = random.Read(plan)
			for _, data := range [][]byte{damageBytes(s, plan), damageText(s, plan)} {
				if checkReaders(t, s.sound, data) {
					decoded++
				}
			}
		}
	}
	if decoded < len(all)*tries/2 {
		t.Errorf("only %d damaged packages decode, so little was tested", decoded)
	}
}
