package lfs

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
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
	said := s.download(wanted)
	absent := slices.DeleteFunc(wanted, s.Has)
	switch {
	case len(absent) == 0:
		return nil
	case said != "":
		return fmt.Errorf("%w (%s)", ErrMissing, said)
	default:
		return ErrMissing
	}
}

// download plays Git's part in the long-running filter protocol, the only way to
// ask git-lfs for a batch of objects by id. It returns that program's first
// complaint; the store says what really arrived.
func (s *Store) download(pointers []Pointer) string {
	cmd := s.repo.Command(slices.Concat(s.gitOptions, []string{"-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude=", "lfs", "filter-process"})...)
	cmd.Env = append(cmd.Env, "GIT_LFS_SKIP_SMUDGE=0")
	var stderr strings.Builder
	cmd.Stderr = &stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err.Error()
	}
	f := filter{in: in, out: bufio.NewReader(out)}
	f.request(pointers)
	_ = in.Close()
	_ = out.Close()
	_ = cmd.Wait()
	complaint, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	return complaint
}

// filter is a conversation in packets, each four hexadecimal digits of length
// and then text; "0000" ends a list. After the first error it does nothing.
type filter struct {
	in  io.Writer
	out *bufio.Reader
	err error
}

func (f *filter) request(pointers []Pointer) {
	f.send("git-filter-client\n", "version=2\n")
	f.receive()
	f.send("capability=clean\n", "capability=smudge\n", "capability=delay\n")
	f.receive()
	delayed := map[string]bool{}
	for _, p := range pointers {
		name := "pathname=" + p.OID
		f.send("command=smudge\n", name+"\n", "can-delay=1\n")
		f.send(string(p.Bytes()))
		if slices.Contains(f.receive(), "status=delayed") {
			delayed[name] = true
			continue
		}
		// It arrived meanwhile: the content and a second status follow.
		f.receive()
		f.receive()
	}
	// Once all transfers have ended, the answer lists the failed ones too.
	for len(delayed) > 0 {
		f.send("command=list_available_blobs\n")
		before := len(delayed)
		for _, name := range f.receive() {
			delete(delayed, name)
		}
		f.receive()
		if len(delayed) == before {
			return
		}
	}
}

func (f *filter) send(packets ...string) {
	var list []byte
	for _, p := range packets {
		list = fmt.Appendf(list, "%04x%s", len(p)+4, p)
	}
	if f.err == nil {
		_, f.err = f.in.Write(append(list, "0000"...))
	}
}

// receive returns the short packets of one list; long ones are file content.
func (f *filter) receive() []string {
	var packets []string
	for f.err == nil {
		var head [4]byte
		if _, f.err = io.ReadFull(f.out, head[:]); f.err != nil {
			break
		}
		var length uint64
		if length, f.err = strconv.ParseUint(string(head[:]), 16, 16); length < 4 {
			break
		}
		packet := make([]byte, length-4)
		if _, f.err = io.ReadFull(f.out, packet); len(packet) < MaxPointerSize {
			packets = append(packets, strings.TrimSuffix(string(packet), "\n"))
		}
	}
	return packets
}
