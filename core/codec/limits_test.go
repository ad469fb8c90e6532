package codec_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// capped runs work that, were a limit missing, would take gigabytes or years. The
// caps are far above what it needs, and measure no speed.
func capped(t *testing.T, work func()) {
	t.Helper()
	const mostBytes, longest = 128 << 20, time.Minute
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	done := make(chan struct{})
	go func() { defer close(done); work() }()
	select {
	case <-done:
	case <-time.After(longest):
		t.Fatal("it does not end")
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > mostBytes {
		t.Errorf("it allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestNoCountSizesAnAllocation(t *testing.T) {
	good := fixture.Table.Bytes(t)
	for at := 0; at+4 <= len(good); at++ {
		capped(t, func() { _, _ = codec.DecodeBytes(withWord(good, at, 1<<30)) })
	}
}

// nested returns a package with one property whose value is wrap applied many
// times. Wrap is given the bytes of each name that it may use.
func nested(t *testing.T, kind string, times int, wrap func(name func(string) []byte, inner []byte) []byte) []byte {
	t.Helper()
	text := fixture.Text(`nuif 1
engine 5.3
package /Game/Nest
object Nest: Object
  Names = [MapProperty, StructProperty, IntProperty]
  Egg: ` + kind + ` = opaque"AA=="
`)
	names := text.Document(t).Storage().Tables.Names
	name := func(entry string) []byte {
		return binary.LittleEndian.AppendUint64(nil, uint64(slices.Index(names, entry)))
	}
	value := []byte{0xFF}
	for range times {
		value = wrap(name, value)
	}
	return text.With(t, "AA==", base64.StdEncoding.EncodeToString(value)).Bytes(t)
}

func sizeAndIndex(value []byte) []byte {
	return binary.LittleEndian.AppendUint64(nil, uint64(len(value)))
}

func staysOpaque(t *testing.T, data []byte) {
	t.Helper()
	capped(t, func() {
		doc, err := codec.DecodeBytes(data)
		if err != nil {
			t.Error(err)
			return
		}
		if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) || len(codec.Fidelity(doc)) == 0 {
			t.Errorf("want opaque bytes that are written back (%v)", err)
		}
	})
}

func TestDeepNesting(t *testing.T) {
	staysOpaque(t, nested(t, "struct(Egg)", 5*core.MaxDepth, func(name func(string) []byte, inner []byte) []byte {
		return slices.Concat(name("Egg"), name("StructProperty"), sizeAndIndex(inner), name("Egg"), make([]byte, 17), inner, name("None"))
	}))
}

// Before 5.4 the struct in a map is guessed. Each of these maps fails only after
// its key was read, so each guess at its value reads all the maps inside again.
func TestGuessesInsideGuesses(t *testing.T) {
	staysOpaque(t, nested(t, "map(struct, struct)", 40, func(name func(string) []byte, inner []byte) []byte {
		tag := slices.Concat(name("Egg"), name("MapProperty"), sizeAndIndex(inner), name("StructProperty"), name("StructProperty"), []byte{0})
		return slices.Concat([]byte{0, 0, 0, 0, 1, 0, 0, 0}, tag, inner, name("None"), []byte{0xFF})
	}))
}

func TestDeepBytecode(t *testing.T) {
	const returns = 1 << 20
	size := binary.LittleEndian.AppendUint32(nil, returns)
	tail := slices.Concat(make([]byte, 16), size, bytes.Repeat([]byte{0x04}, returns), make([]byte, 12))
	staysOpaque(t, fixture.Text("nuif 1\nengine 5.4\npackage /Game/F\nobject F: Function\n  $Layout = Unknown\n  $Tail = opaque\""+
		base64.StdEncoding.EncodeToString(tail)+"\"\n").Bytes(t))
}

// hollow is a package with a run of zeros before its end tag.
type hollow struct {
	data  []byte
	zeros int64
}

func (h hollow) size() int64 { return int64(len(h.data)) + h.zeros }

func (h hollow) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) > h.size() {
		return 0, io.EOF
	}
	clear(p)
	tagAt := len(h.data) - 4
	if offset < int64(tagAt) {
		copy(p, h.data[offset:tagAt])
	}
	if at := h.size() - 4 - offset; at >= 0 && at < int64(len(p)) {
		copy(p[at:], h.data[tagAt:])
	}
	return len(p), nil
}

func TestBulkDataIsStreamed(t *testing.T) {
	file := hollow{fixture.Table.Bytes(t), 256 << 20}
	capped(t, func() {
		doc, err := codec.Decode(file, file.size())
		if err == nil {
			err = codec.Encode(io.Discard, doc)
		}
		if err != nil {
			t.Error(err)
		} else if bulk, _ := doc.Header().Get(core.HeaderBulkData).(*core.Payload); bulk == nil || bulk.Size() != file.zeros {
			t.Error("the bulk data is not one payload")
		}
	})
}

func TestExportsPastTheLimit(t *testing.T) {
	data := fixture.Table.Bytes(t)
	bulkStart := binary.LittleEndian.AppendUint64(nil, uint64(len(data)-4))
	file := hollow{bytes.Replace(data, bulkStart, binary.LittleEndian.AppendUint64(nil, codec.MaxExportsEnd+1), 1), 3 << 30}
	capped(t, func() {
		if _, err := codec.Decode(file, file.size()); kindOf(err) != codec.Unsupported || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v, want a refusal that names the limit", err)
		}
	})
}

func TestCycleOfOuters(t *testing.T) {
	good, cycles := fixture.Table.Bytes(t), 0
	// One of these words is the first export's outer, and 1 stands for that export.
	for at := 0; at+4 <= len(good); at++ {
		capped(t, func() {
			if _, err := codec.DecodeBytes(withWord(good, at, 1)); kindOf(err) == codec.Damaged && strings.Contains(err.Error(), "inside itself") {
				cycles++
			}
		})
	}
	if cycles == 0 {
		t.Error("no package was refused for its cycle")
	}
}
