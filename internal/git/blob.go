package git

import (
	"fmt"
	"io"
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
	r = r.HomeOf(name)
	return r.readBlob(&r.fetching, nil, name, read)
}

// ReadLocalBlob is ReadBlob without the download.
func (r *Repo) ReadLocalBlob(name string, read func(Blob) error) error {
	r = r.HomeOf(name)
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
		if b, err = start(r.command("cat-file", "--batch"), env...); err != nil {
			return err
		}
	}
	// If Git has died, reading its answer fails too.
	_, _ = fmt.Fprintln(b.in, name)
	header, err := b.out.ReadString('\n')
	if err != nil {
		if err = b.stop(err); strings.Contains(b.stderr.String(), "promisor") {
			return missing()
		}
		return err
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
		_ = b.stop(nil)
		return err
	}
	if _, skipErr := b.out.Discard(int(content.N) + len("\n")); skipErr != nil {
		return b.stop(skipErr)
	}
	pool.put(b)
	return err
}

// readerPool holds idle `git cat-file --batch` processes, so that there are as many as there are parallel callers.
type readerPool struct {
	mu   sync.Mutex
	idle []*process
}

func (p *readerPool) take() *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	b := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return b
}

func (p *readerPool) put(b *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, b)
}

func (p *readerPool) close() {
	for b := p.take(); b != nil; b = p.take() {
		_ = b.stop(nil)
	}
}
