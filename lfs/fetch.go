package lfs

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/git-lfs/pktline"
)

// Fetch downloads the content that the store lacks, in batches, from the remote
// that Git LFS would choose. It returns ErrMissing if any is still absent; the
// rest is kept. Settings that skip downloads at checkout do not apply.
func (s *Store) Fetch(pointers ...Pointer) error {
	seen := map[Pointer]bool{}
	var wanted []Pointer
	for _, p := range pointers {
		if !seen[p] && !s.Has(p) {
			wanted = append(wanted, p)
		}
		seen[p] = true
	}
	if len(wanted) == 0 {
		return nil
	}
	// The store says what really arrived.
	err := s.repo.LFSFilter(s.gitOptions, func(r io.Reader, w io.Writer) error { return smudge(pktline.NewPktline(r, w), wanted) })
	switch {
	case len(slices.DeleteFunc(wanted, s.Has)) == 0:
		return nil
	case err != nil:
		return fmt.Errorf("%w (%w)", ErrMissing, err)
	}
	return ErrMissing
}

// smudge plays Git's part in the long-running filter protocol of gitattributes(5),
// the only way to ask git-lfs for a batch of objects by id.
func smudge(p *pktline.Pktline, pointers []Pointer) error {
	for _, step := range [][2][]string{
		{{"git-filter-client", "version=2"}, {"git-filter-server", "version=2"}},
		{{"capability=clean", "capability=smudge", "capability=delay"}, {"capability=smudge", "capability=delay"}},
	} {
		if err := cmp.Or(p.WritePacketList(step[0]), expect(p, step[1]...)); err != nil {
			return err
		}
	}
	delayed := map[string]bool{}
	for _, pointer := range pointers {
		name := "pathname=" + pointer.OID
		err := cmp.Or(p.WritePacketList([]string{"command=smudge", name, "can-delay=1"}), p.WritePacket(Pointer{OID: pointer.OID, Size: pointer.Size}.Bytes()), p.WriteFlush())
		status, readErr := p.ReadPacketList()
		switch err = cmp.Or(err, readErr); {
		case err != nil:
		case slices.Contains(status, "status=delayed"):
			delayed[name] = true
		case slices.Contains(status, "status=success"):
			// It arrived meanwhile: the content and a second status follow.
			_, err = io.Copy(io.Discard, pktline.NewPktlineReaderFromPktline(p, pktline.MaxPacketLength))
			err = cmp.Or(err, expect(p))
		default:
			err = fmt.Errorf("git-lfs answered %q for object %.12s", status, pointer.OID)
		}
		if err != nil {
			return err
		}
	}
	// Once all transfers have ended, the answer lists the failed ones too.
	for before := 0; len(delayed) > 0 && len(delayed) != before; {
		err := p.WritePacketList([]string{"command=list_available_blobs"})
		names, readErr := p.ReadPacketList()
		if err := cmp.Or(err, readErr, expect(p, "status=success")); err != nil {
			return err
		}
		before = len(delayed)
		for _, name := range names {
			delete(delayed, name)
		}
	}
	return nil
}

// expect reads one list of packets, which must hold the wanted ones.
func expect(p *pktline.Pktline, wanted ...string) error {
	reply, err := p.ReadPacketList()
	for _, packet := range wanted {
		if err == nil && !slices.Contains(reply, packet) {
			return fmt.Errorf("git-lfs answered %q, without %q", reply, packet)
		}
	}
	return err
}
