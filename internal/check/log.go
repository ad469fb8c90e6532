package check

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/blake3"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
)

const logVersion = 1

// Log holds the verdicts of a run as they come, one line of JSON each, in the
// Git directory. Each has a stamp of all that it depends on, so a line that is
// torn, stale or from another run is simply not used.
type Log struct {
	earlier map[[2]string]verdict
	// contexts are by check: all of a stamp but the file's part.
	contexts map[string]string

	mu   sync.Mutex
	file *os.File
}

// verdict is the end of one call of a check.
type verdict struct {
	Version  int           `json:"version"`
	Check    string        `json:"check"`
	File     string        `json:"file,omitempty"`
	Stamp    string        `json:"stamp"`
	Duration time.Duration `json:"nanoseconds"`
	Findings []Finding     `json:"findings,omitempty"`
}

// OpenLog starts a shard's log anew, or with resume continues it.
func OpenLog(repo *git.Repo, shard Shard, resume bool) (*Log, error) {
	name := filepath.Join(repo.GitDir, "nuif", "check", fmt.Sprintf("run-%d-of-%d.jsonl", max(shard.Index, 1), max(shard.Count, 1)))
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return nil, diag.From(err)
	}
	flags := os.O_RDWR | os.O_CREATE | os.O_APPEND
	if !resume {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(name, flags, 0o666)
	if err != nil {
		return nil, diag.From(err)
	}
	repo.Share(name)
	l := &Log{file: file}
	if resume {
		data, err := io.ReadAll(file)
		if err != nil {
			l.Close()
			return nil, diag.From(err)
		}
		l.earlier = parseLog(data)
		if len(data) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
			_, _ = file.WriteString("\n")
		}
	}
	return l, nil
}

func parseLog(data []byte) map[[2]string]verdict {
	verdicts := map[[2]string]verdict{}
	for line := range bytes.Lines(data) {
		var v verdict
		if json.Unmarshal(line, &v) == nil && v.Version == logVersion {
			verdicts[[2]string{v.Check, v.File}] = v
		}
	}
	return verdicts
}

// Close ends the log. It stays on disk.
func (l *Log) Close() { _ = l.file.Close() }

// begin computes what the verdicts of each check depend on.
func (l *Log) begin(scope *Scope, checks []Check) error {
	after, err := scope.After()
	if err != nil {
		return err
	}
	files, err := after.List()
	if err != nil {
		return err
	}
	common := fmt.Sprintln(programStamp(), scope.Kind, scope.CI, scope.Network, scope.Parents, scope.Commits)
	if scope.Kind == InIndex {
		head, _ := scope.Repo.Commit("HEAD") // An unborn branch has none.
		common += head
	}
	inputs := func(chosen func(string) bool) string {
		hash := blake3.New()
		for _, e := range files {
			if e.Path == config.FileName || chosen(e.Path) {
				_, _ = hash.WriteString(e.Path + "\x00" + e.Stamp() + "\x00")
			}
		}
		return string(hash.Sum(nil))
	}
	all := sync.OnceValue(func() string { return inputs(Everything) })
	l.contexts = map[string]string{}
	for _, c := range checks {
		context := common
		if c.Inputs == nil {
			context += all()
		} else {
			context += inputs(c.Inputs)
		}
		if c.Stamp != nil {
			context += c.Stamp(scope)
		}
		sum := blake3.Sum256([]byte(context))
		l.contexts[c.Name] = string(sum[:])
	}
	return nil
}

// programStamp changes when git-nuif is replaced, since its verdicts may too.
func programStamp() string {
	name, _ := os.Executable()
	info, err := os.Stat(name)
	if err != nil {
		return time.Now().String()
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

func (l *Log) stamp(check string, f *File) (path, stamp string) {
	text := l.contexts[check]
	if f != nil {
		path, text = f.Path, text+f.Stamp()+"\x00"+f.Old.ID
	}
	sum := blake3.Sum256([]byte(text))
	return path, hex.EncodeToString(sum[:16])
}

func (l *Log) find(check string, f *File) (verdict, bool) {
	if len(l.earlier) == 0 {
		return verdict{}, false
	}
	path, stamp := l.stamp(check, f)
	v := l.earlier[[2]string{check, path}]
	return v, v.Stamp == stamp
}

// append records verdicts. One that is lost is only made again, so errors do not
// matter. One with pictures is left out, since they would not be there later.
func (l *Log) append(f *File, verdicts []verdict) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, v := range verdicts {
		if !slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Inconclusive() || f.Screenshot != nil }) {
			v.Version = logVersion
			v.File, v.Stamp = l.stamp(v.Check, f)
			_ = encoder.Encode(v)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = l.file.Write(lines.Bytes())
}
