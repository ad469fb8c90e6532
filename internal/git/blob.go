package git

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Blob is a file's content as Git streams it. It is valid only during the call that it is handed to.
type Blob struct {
	ID   string
	Size int64
	io.Reader
}

// ReadBlob hands read the blob that name gives: an id, or "COMMIT:path". It need
// not read to the end. In a partial clone Git downloads a blob that it lacks.
// An absent blob is an ObjectMissing error.
func (r *Repo) ReadBlob(name string, read func(Blob) error) error {
	return r.readBlob(&r.fetching, nil, name, read)
}

// ReadLocalBlob is ReadBlob without the download.
func (r *Repo) ReadLocalBlob(name string, read func(Blob) error) error {
	return r.readBlob(&r.local, []string{"GIT_NO_LAZY_FETCH=1"}, name, read)
}

// maxSkip is the most unread content that is cheaper to skip than a new process is to start.
const maxSkip = 1 << 20

func (r *Repo) readBlob(pool *readerPool, env []string, name string, read func(Blob) error) error {
	missing := func() error { return diag.New(ObjectMissing, "the repository has no file %q", name) }
	if strings.ContainsAny(name, "\r\n") {
		return missing()
	}
	b := pool.take()
	if b == nil {
		var err error
		if b, err = startReader(r, env); err != nil {
			return err
		}
	}
	header, err := b.ask(name)
	if err != nil {
		b.stop()
		if strings.Contains(b.stderr.String(), "promisor") {
			return missing()
		}
		return Failure(b.cmd, err, b.stderr.String())
	}
	// The answer is "ID TYPE SIZE", or the name and a word such as "missing".
	fields := strings.Fields(header)
	size, err := strconv.ParseInt(fields[len(fields)-1], 10, 64)
	if err != nil {
		pool.put(b)
		return missing()
	}
	content := &io.LimitedReader{R: b.out, N: size}
	if fields[1] == "blob" {
		err = read(Blob{ID: fields[0], Size: size, Reader: content})
	} else {
		err = missing()
	}
	if content.N > maxSkip {
		b.stop()
		return err
	}
	if _, skipErr := b.out.Discard(int(content.N) + len("\n")); skipErr != nil {
		b.stop()
		return Failure(b.cmd, skipErr, b.stderr.String())
	}
	pool.put(b)
	return err
}

// reader is one `git cat-file --batch`.
type reader struct {
	cmd    *exec.Cmd
	in     io.WriteCloser
	pipe   io.ReadCloser
	out    *bufio.Reader
	stderr strings.Builder
}

func startReader(r *Repo, env []string) (*reader, error) {
	b := &reader{cmd: r.Command("cat-file", "--batch")}
	b.cmd.Env = append(b.cmd.Env, env...)
	b.cmd.Stderr = &b.stderr
	var err error
	if b.in, err = b.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if b.pipe, err = b.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	b.out = bufio.NewReaderSize(b.pipe, 64<<10)
	if err := b.cmd.Start(); err != nil {
		return nil, Failure(b.cmd, err, "")
	}
	return b, nil
}

func (b *reader) ask(name string) (string, error) {
	if _, err := fmt.Fprintln(b.in, name); err != nil {
		return "", err
	}
	return b.out.ReadString('\n')
}

// stop closes both pipes, which ends Git even in the middle of a blob.
func (b *reader) stop() {
	_ = b.in.Close()
	_ = b.pipe.Close()
	_ = b.cmd.Wait()
}

// readerPool holds idle readers, so that there are as many as there are parallel callers.
type readerPool struct {
	mu   sync.Mutex
	idle []*reader
}

func (p *readerPool) take() *reader {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	b := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return b
}

func (p *readerPool) put(b *reader) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, b)
}

func (p *readerPool) close() {
	for b := p.take(); b != nil; b = p.take() {
		b.stop()
	}
}
