package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// headerEarlyPayloads is the table that previews of 5.0 wrote after the last
// export, where later engines have a trailer. It lists payloads of the bulk data.
const headerEarlyPayloads core.Name = "EarlyPayloads"

func earlyPayloads(a *archive.Archive, v core.Value) core.Value {
	a.Constant(0, "a known version of the table of payloads")
	return archive.List(archive.Struct("Payload", func(a *archive.Archive) {
		a.Field("Id", archive.Hex(payloadIDSize))
		a.Field("Offset", archive.BulkOffset)
		a.Field("RawSize", archive.Int64)
	}))(a, v)
}

func (d *decoder) readEarlyPayloads() (core.Field, error) {
	d.a.Seek(int(d.earlyTable), int(d.bulkStart))
	table := earlyPayloads(d.a, nil)
	d.a.Expect(d.a.Left() == 0, "its end")
	return core.Field{Name: headerEarlyPayloads, Value: table}, d.failure("table of payloads")
}
