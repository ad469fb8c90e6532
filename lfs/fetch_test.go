package lfs

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/git-lfs/pktline"
)

func TestEachReplyOfTheFilterIsChecked(t *testing.T) {
	welcome, able := []string{"git-filter-server", "version=2"}, []string{"capability=smudge", "capability=delay"}
	for want, replies := range map[string][][]string{
		`without "version=2"`:        {{"git-filter-server", "version=3"}},
		`without "capability=delay"`: {welcome, {"capability=smudge"}},
		`status=error`:               {welcome, able, {"status=error"}},
		`without "status=success"`:   {welcome, able, {"status=delayed"}, {"pathname=0a"}, {"status=abort"}},
		`EOF`:                        {welcome, able},
	} {
		var said bytes.Buffer
		for _, reply := range replies {
			if err := pktline.NewPktline(nil, &said).WritePacketList(reply); err != nil {
				t.Fatal(err)
			}
		}
		if err := smudge(pktline.NewPktline(&said, io.Discard), []Pointer{{OID: "0a", Size: 1}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
