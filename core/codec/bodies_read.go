package codec

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/internal/layouts"
)

// readBodies fills in the exports, and returns the header's fields for bulk data
// that they do not account for.
func (d *decoder) readBodies(depends []core.Value) ([]core.Field, error) {
	order, err := d.bodyOrder()
	if err != nil {
		return nil, err
	}
	d.source.BulkNext = d.bulkStart
	d.readEachBody(order, depends)
	if d.source.BulkNext == d.bulkEnd() {
		return nil, d.failure("exports")
	}
	if d.source.BulkNext != d.bulkStart {
		d.source.BulkNext = 0
		d.readEachBody(order, depends)
	}
	fields := []core.Field{{Name: core.HeaderBulkData, Value: core.NewPayload(d.file, d.bulkStart, d.bulkEnd()-d.bulkStart)}}
	if d.source.HidesBulkOffset {
		fields = append(fields, core.Field{Name: headerBulkDataAt, Value: core.Int{N: d.bulkStart, Width: 64}})
	}
	return fields, d.failure("exports")
}

// readEachBody reads the bodies in parts at once, each with an archive of its own.
func (d *decoder) readEachBody(order []int, depends []core.Value) {
	d.source.NamesReached = 0
	parts := d.split(order)
	archives, sources := []*archive.Archive{d.a}, slices.Repeat([]archive.Source{d.source}, len(parts)-1)
	for i := range sources {
		archives = append(archives, archive.NewReader(d.data, &sources[i]))
		archives[i+1].SetVersions(d.versions)
	}
	ahead.Each(len(parts), func(part int) {
		for _, i := range parts[part] {
			d.readBody(archives[part], i, depends[i])
		}
	})
	for i, source := range sources {
		d.source.NamesReached = max(d.source.NamesReached, source.NamesReached)
		d.source.HidesBulkOffset = d.source.HidesBulkOffset || source.HidesBulkOffset
		if d.a.OK() && !archives[i+1].OK() {
			d.a = archives[i+1]
		}
	}
}

// split divides the bodies by size. The number of cores has no say, so that
// every machine reads the same Document.
func (d *decoder) split(order []int) (parts [][]int) {
	const worthTwo, worthEight = 48 << 10, 4 << 20
	size, count := d.bulkStart-int64(d.headerSize), int64(2)
	switch {
	// Bulk data is claimed in order, and so are the repeats of a name.
	case size < worthTwo || d.bulkStart != d.bulkEnd() || d.source.Slots != nil:
		return [][]int{order}
	case size >= worthEight:
		count = 8
	}
	for part := int64(1); part < count; part++ {
		end := int64(d.headerSize) + size*part/count
		n, _ := slices.BinarySearchFunc(order, end, func(i int, end int64) int {
			return cmp.Compare(d.extents[i].offset+d.extents[i].size/2, end)
		})
		parts, order = append(parts, order[:n]), order[n:]
	}
	return append(parts, order)
}

func (d *decoder) readBody(a *archive.Archive, i int, depends core.Value) {
	o, body := &d.exportRows()[i], d.extents[i]
	a.Seek(int(body.offset), int(body.offset+body.size))
	a.Self = o.Ref
	o.Fields = a.Struct("", nil, func() {
		for _, field := range d.source.Objects.Object(o.Ref).Fields.Fields() {
			a.Put(field)
		}
		if list, _ := depends.(*core.List); len(list.Items()) > 0 {
			a.Note(core.FieldDepends, list)
		}
		layouts.Export(a, body.tags)
	})
}

// bodyOrder returns the exports' positions in the order of their bodies, which
// must fill the file from the header to the bulk data.
func (d *decoder) bodyOrder() ([]int, error) {
	order := make([]int, len(d.extents))
	for i := range order {
		order[i] = i
	}
	byOffset := func(i, j int) int { return cmp.Compare(d.extents[i].offset, d.extents[j].offset) }
	if !slices.IsSortedFunc(order, byOffset) {
		slices.SortStableFunc(order, byOffset)
		refs := make([]core.Value, len(order))
		for at, i := range order {
			refs[at] = d.exportRows()[i].Ref
		}
		d.stamp(stampBodyOrder, core.NewList(refs...))
	}
	next := int64(d.headerSize)
	for _, i := range order {
		if d.extents[i].offset != next {
			return nil, d.refuse(Damaged, next, "expected the body of %s", d.exportRows()[i].Name)
		}
		next += d.extents[i].size
	}
	if next != cmp.Or(d.earlyTable, d.bulkStart) {
		return nil, d.refuse(Damaged, next, "expected the bulk data after the last export")
	}
	return order, nil
}
