package codec

import (
	"sync"

	"encoding/binary"
	"maps"
	"slices"

	"github.com/zeebo/blake3"

	"github.com/git-nuif/git-nuif/core"
)

// The fields of core.Storage.Stamps. Each is absent where the file is as the
// encoder would write it.
const (
	// stampSave is the stored GUID or hash of the save, less the hash of the
	// content (by exclusive or). So the same content gives the stored one again,
	// and any edit gives another, as the engine's caches expect.
	stampSave core.Name = "Save"
	// stampSource is the checksum of the file's name that the engine stores.
	stampSource core.Name = "Source"
	// stampNamesUsed is how many names the summary counts as used by exports.
	stampNamesUsed core.Name = "NamesUsed"
	// stampNamesReached is how many they do use, where that count falls short, as
	// it can in a package that another tool has edited.
	stampNamesReached core.Name = "NamesReached"
	// stampNameBytes gives the bytes of names with unusual hashes or encodings.
	stampNameBytes core.Name = "NameBytes"
	// stampNameSlots gives the index of each name, where the table repeats entries.
	stampNameSlots core.Name = "NameSlots"
	// stampGenerations are counts of exports and names from earlier saves.
	stampGenerations core.Name = "Generations"
	// stampBodyOrder lists the exports as their bodies lie, when the table's
	// order is another.
	stampBodyOrder core.Name = "BodyOrder"
	// stampOffsets gives, for a section that is empty, the offset that the summary
	// states in place of the usual one.
	stampOffsets core.Name = "Offsets"
)

func (d *decoder) stamp(name core.Name, v core.Value) {
	d.stamps = append(d.stamps, core.Field{Name: name, Value: v})
}

// hashers are kept because each is larger than an external actor's whole file.
var hashers = sync.Pool{New: func() any { return blake3.New() }}

// contentHash hashes the header, which holds the stamp at the given place, as if
// the stamp were zero, and then the bodies and the payloads.
func contentHash(header, bodies []byte, at, size int, rest ...*core.Payload) ([]byte, error) {
	hasher, _ := hashers.Get().(*blake3.Hasher)
	defer hashers.Put(hasher)
	hasher.Reset()
	for _, part := range [...][]byte{header[:at], make([]byte, size), header[at+size:], bodies} {
		_, _ = hasher.Write(part) // A hasher does not fail.
	}
	for _, payload := range rest {
		if _, err := payload.WriteTo(hasher); err != nil {
			return nil, err
		}
	}
	return hasher.Sum(nil)[:size], nil
}

// saveStamp returns the content's hash, where the stamp lies, and how long it is.
// From 5.6 the stamp is by definition the hash of all before the trailer.
func (s *directory) saveStamp(header, bodies []byte, bulk ...*core.Payload) (hash []byte, at int, err error) {
	if s.saveIDAt != 0 {
		hash, err = contentHash(header, bodies, s.saveIDAt, binary.Size(s.saveID))
		return hash, s.saveIDAt, err
	}
	hash, err = contentHash(header, bodies, savedHashAt, savedHashSize, append(bulk[:len(bulk):len(bulk)], core.PayloadOf(tagBytes()))...)
	return hash, savedHashAt, err
}

func (d *decoder) stampSlots() {
	var repeats []core.Entry
	for _, name := range slices.Sorted(maps.Keys(d.source.Slots)) {
		repeats = append(repeats, core.Entry{Key: name, Value: core.Int32(d.source.Slots[name])})
	}
	if repeats != nil {
		d.stamp(stampNameSlots, core.NewMap(repeats, nil))
	}
}

func (e *encoder) nameSlots() map[core.Name]int32 {
	slots := map[core.Name]int32{}
	for _, repeat := range e.stamps.Map(stampNameSlots).Entries() {
		name, _ := repeat.Key.(core.Name)
		index, _ := repeat.Value.(core.Int)
		slots[name] = int32(index.N)
	}
	return slots
}
