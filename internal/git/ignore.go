package git

import (
	"io"
	"sync"
)

// ignoreReader is one long-lived `git check-ignore`.
type ignoreReader struct {
	mu sync.Mutex
	*process
}

func (c *ignoreReader) close() {
	if c.process != nil {
		_ = c.stop(nil)
		c.process = nil
	}
}

// Ignores reports whether the work tree's rules ignore a path, which need not exist.
// It is false when there is no work tree, or Git cannot say.
func (r *Repo) Ignores(path string) bool {
	r, path = r.Holding(path)
	c := &r.ignores
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.Root != "" && c.process == nil {
		c.process, _ = start(r.command("check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index"), "GIT_FLUSH=1")
	}
	if c.process == nil {
		return false
	}
	// "./" keeps a leading colon from being read as pathspec magic.
	_, err := io.WriteString(c.in, "./"+path+"\x00")
	// The answer is the rule's file, its line, its pattern and the path.
	var answer [4]string
	for i := 0; i < len(answer) && err == nil; i++ {
		answer[i], err = c.out.ReadString(0)
	}
	if err != nil {
		c.close()
		return false
	}
	return answer[2] != "\x00" && answer[2][0] != '!'
}
