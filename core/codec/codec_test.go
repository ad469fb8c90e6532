package codec_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// samples returns each shared fixture as each known engine saves it.
func samples(t testing.TB) map[string][]byte {
	t.Helper()
	all := map[string][]byte{}
	for _, name := range []string{"blueprint", "level", "material", "table", "widget"} {
		for _, engine := range versions.Engines() {
			all[name+" "+engine.String()] = fixture.Named(name).With(t, "engine 5.4", "engine "+engine.String()).Bytes(t)
		}
	}
	return all
}

func TestRoundTrip(t *testing.T) {
	for name, data := range samples(t) {
		doc, err := codec.DecodeBytes(data)
		if err != nil {
			t.Fatal(name, err)
		}
		if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) {
			t.Errorf("%s: other bytes after decoding and encoding (%v)", name, err)
		}
		if records := codec.Fidelity(doc); len(records) > 0 {
			t.Errorf("%s: opaque bytes: %+v", name, records)
		}
	}
}

func shuffled[T any](table []T, random *rand.Rand) []T {
	table = slices.Clone(table)
	random.Shuffle(len(table), func(i, j int) { table[i], table[j] = table[j], table[i] })
	return table
}

// survivesNewTables encodes doc with its objects in another order, and with its
// names and soft paths first shuffled and then built afresh. It returns what
// differs when that is read back.
func survivesNewTables(doc *core.Document, seed uint64) error {
	random, old := rand.New(rand.NewPCG(seed, 0)), doc.Storage().Tables
	fresh := core.Tables{Imports: shuffled(old.Imports, random), Exports: shuffled(old.Exports, random)}
	mixed := fresh
	mixed.Names, mixed.SoftPaths = shuffled(old.Names, random), shuffled(old.SoftPaths, random)
	for _, tables := range []*core.Tables{&mixed, &fresh} {
		data, err := codec.EncodeBytes(doc.WithStorage(core.Storage{Tables: tables}))
		if err != nil {
			return err
		}
		read, err := codec.DecodeBytes(data)
		if err != nil {
			return err
		}
		if err := sameContent(doc, read, tables); err != nil {
			return err
		}
	}
	return nil
}

// sameContent compares doc with what was read from its encoding under tables.
func sameContent(doc, read *core.Document, tables *core.Tables) error {
	now := read.Storage().Tables
	original, before := map[core.Ref]core.Ref{core.Root: core.Root}, slices.Concat(tables.Imports, tables.Exports)
	if len(now.Imports)+len(now.Exports) != len(before) {
		return errors.New("the number of objects differs")
	}
	for i, ref := range slices.Concat(now.Imports, now.Exports) {
		original[ref] = before[i]
	}
	for ref, was := range original {
		got, want := read.Object(ref), doc.Object(was)
		fields := core.Rewrite(got.Fields, func(v core.Value) core.Value {
			if ref, ok := v.(core.Ref); ok {
				return original[ref]
			}
			return v
		})
		if got.Name != want.Name || original[got.Outer] != want.Outer || !core.Equal(fields, want.Fields) {
			return fmt.Errorf("%s %s differs", doc.ClassName(was), doc.PathName(was))
		}
	}
	return nil
}

func TestContentSurvivesNewTables(t *testing.T) {
	all := samples(t)
	rapid.Check(t, func(t *rapid.T) {
		doc, err := codec.DecodeBytes(all[rapid.SampledFrom(slices.Sorted(maps.Keys(all))).Draw(t, "sample")])
		if err == nil {
			err = survivesNewTables(doc, rapid.Uint64().Draw(t, "seed"))
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

const withOpaqueTail = fixture.Text(`nuif 1
engine 5.4
package /Game/Cache
object Cache: /Script/Game.Cache
  $Layout = Unknown
  $Tail = opaque"AQAAAAIAAAA="
`)

func TestTablesStayUnderOpaqueBytes(t *testing.T) {
	doc := withOpaqueTail.Document(t)
	var refusal *codec.EncodeError
	if err := survivesNewTables(doc, 1); !errors.As(err, &refusal) || !refusal.Pinned {
		t.Errorf("got %v, want a refusal to move what the bytes may index", err)
	}
}

func TestRecordsNameUnknownVersions(t *testing.T) {
	const own, release = "AAAAAAAABBBBBBBBCCCCCCCCDDDDDDDD", "9C54D522A8264FBE9421074661B482D0"
	if records := codec.Fidelity(withOpaqueTail.Document(t)); len(records) != 1 || len(records[0].Under) != 0 {
		t.Errorf("got %+v, want one record under known versions", records)
	}
	doc := withOpaqueTail.With(t, "/Game/Cache\n", "/Game/Cache\n  CustomVersions = map["+own+" => 3, "+release+" => 900]\n").Document(t)
	var under []string
	for _, custom := range codec.Fidelity(doc)[0].Under {
		under = append(under, fmt.Sprint(custom.ID, " ", custom.Number))
	}
	if slices.Sort(under); !slices.Equal(under, []string{release + " 900", own + " 3"}) {
		t.Errorf("got %v, want the newer version and the game's own", under)
	}
}

func TestBulkDataMovesWithItsOwner(t *testing.T) {
	const text = fixture.Text(`nuif 1
engine 4.27
package /Game/T_Wall
object First: Texture2D
  $Source = {Flags = 65537, Data = payload"AQID"}
object Second: Texture2D
  $Source = {Flags = 1, Data = payload"BAUG"}
`)
	doc := text.Document(t)
	for seed := range uint64(4) {
		if err := survivesNewTables(doc, seed); err != nil {
			t.Error(err)
		}
	}
	if data := text.Bytes(t); !bytes.HasSuffix(data[:len(data)-4], []byte{1, 2, 3, 4, 5, 6}) || doc.Header().Get(core.HeaderBulkData) != nil {
		t.Error("the payloads are not after the exports, each with its owner")
	}
}

// Early engines give a name an entry of its own for each number that it has.
func TestNameTableThatRepeatsEntries(t *testing.T) {
	data := fixture.Text(`nuif 1
package
  LegacyVersion = -3
  UE4Version = 397
  Assets = []
object Spark_1: /Script/Engine.ParticleModule
object Spbrk_2: /Script/Engine.ParticleModule
`).Bytes(t)
	data = bytes.ReplaceAll(data, []byte("Spbrk"), []byte("Spark"))
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	if doc.Child(core.None, "Spark_1") == core.None || doc.Child(core.None, "Spark_2") == core.None {
		t.Error("want the objects Spark_1 and Spark_2")
	}
	if err := survivesNewTables(doc, 1); err != nil {
		t.Error(err)
	}
	if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) {
		t.Errorf("the objects use other entries after decoding and encoding (%v)", err)
	}
}

func TestPayloadTableOfPreview(t *testing.T) {
	data := fixture.Text(`nuif 1
engine 5.0
package /Game/T_Black
  UE5Version = 1002
  BulkData = payload"AQID"
  EarlyPayloads = [{Id = "` + strings.Repeat("ab", 20) + `", Offset = 1, RawSize = 2}]
object T_Black: Object
`).Bytes(t)
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	if table := doc.Header().Items("EarlyPayloads"); len(table) != 1 || table[0].(*core.Struct).Int("Offset") != 1 {
		t.Errorf("got the table %v", table)
	}
	if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) {
		t.Errorf("other bytes after decoding and encoding (%v)", err)
	}
}

func BenchmarkDecode(b *testing.B) {
	var actors strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&actors, "    object Crate_%d: StaticMeshActor\n      ActorLabel = \"Crate\"\n      object Mesh: StaticMeshComponent\n"+
			"        RelativeLocation = Vector{X = %[1]d.5, Y = 0.0, Z = 50.0}\n", i)
	}
	data := (fixture.Level + fixture.Text(actors.String())).Bytes(b)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := codec.DecodeBytes(data); err != nil {
			b.Fatal(err)
		}
	}
}
