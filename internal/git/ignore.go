package git

import (
	"bufio"
	"io"
	"os/exec"
	"sync"
)

// ignoreReader is one long-lived `git check-ignore`.
type ignoreReader struct {
	mu  sync.Mutex
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

// Ignores reports whether the work tree's rules ignore a path, which need not exist.
// It is false when there is no work tree, or Git cannot say.
func (r *Repo) Ignores(path string) bool {
	c := &r.ignores
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.Root == "" || c.cmd == nil && c.start(r) != nil {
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
		c.stop()
		return false
	}
	return answer[2] != "\x00" && answer[2][0] != '!'
}

func (c *ignoreReader) start(r *Repo) error {
	cmd := r.Command("check-ignore", "--stdin", "-z", "--verbose", "--non-matching", "--no-index")
	cmd.Env = append(cmd.Env, "GIT_FLUSH=1")
	in, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		c.cmd, c.in, c.out = cmd, in, bufio.NewReader(out)
	}
	return err
}

func (c *ignoreReader) stop() {
	if c.cmd != nil {
		_ = c.in.Close()
		_ = c.cmd.Wait()
		c.cmd = nil
	}
}
