package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// timeLines runs a program to its end, and returns when its second line and its end came.
func timeLines(b *testing.B, repo *gittest.Repo, leastLines int, program string, args ...string) (first, all time.Duration) {
	cmd := exec.Command(program, args...)
	cmd.Dir = repo.Root
	pipe, err := cmd.StdoutPipe()
	start := time.Now()
	if err != nil || cmd.Start() != nil {
		b.Fatalf("cannot start %s: %v", program, err)
	}
	out := bufio.NewReader(pipe)
	for range 2 {
		_, _ = out.ReadString('\n')
	}
	first = time.Since(start)
	rest, _ := io.ReadAll(out)
	if err := cmd.Wait(); err != nil || 2+bytes.Count(rest, []byte("\n")) < leastLines {
		b.Fatalf("%s %v: %v\n%s", program, args, err, rest)
	}
	return first, time.Since(start)
}

// BenchmarkLog runs log and Git in turns on a 200 KB Blueprint, which each
// hundredth of 10,000 commits changes.
func BenchmarkLog(b *testing.B) {
	const path, revisions, between = "Content/BP_Door.uasset", 100, 100
	program, repo, text := buildProgram(b), gittest.New(b), blueprintOf(b, 200<<10)
	var stream bytes.Buffer
	for n := range revisions * between {
		file, content := "Notes.txt", fmt.Append(nil, n)
		if n%between == 0 {
			file, content = path, text.With(b, "Health = 80.0", fmt.Sprintf("Health = %d.0", n)).Bytes(b)
		}
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Ada <ada@example.com> %d +0000\ndata 4\nEdit\nM 644 inline %s\ndata %d\n%s\n",
			1_700_000_000+n, file, len(content), content)
	}
	if _, err := repo.Feed(&stream, "fast-import", "--quiet"); err != nil {
		b.Fatal(err)
	}
	repo.Git("repack", "-adfq")
	times := map[string][]time.Duration{}
	note := func(unit string, d time.Duration) { times[unit] = append(times[unit], d) }
	for b.Loop() {
		first, all := timeLines(b, repo, 2*revisions, program, "log", path)
		note("first-entry-ms", first)
		note("log-ms", all)
		_, all = timeLines(b, repo, 1, "git", "log", "-1", "--", path)
		note("git-log-1-ms", all)
		_, all = timeLines(b, repo, 2*revisions, "git", "log", "-p", "--binary", "--no-textconv", "--", path)
		note("git-log-p-ms", all)
		_, all = timeLines(b, repo, revisions, program, "blame", "HEAD", path)
		note("blame-ms", all)
	}
	for unit, durations := range times {
		b.ReportMetric(medianMilliseconds(durations), unit)
	}
}

// BenchmarkStatus has 2,000 changed actors, of which each tenth is deleted.
func BenchmarkStatus(b *testing.B) {
	const actors = 2000
	program := buildProgram(b)
	for _, storage := range []string{"plain", "lfs"} {
		b.Run(storage, func(b *testing.B) {
			repo := gittest.New(b)
			if storage == "lfs" {
				repo.TrackWithLFS()
			}
			write := func(n int, x string) string {
				path := fmt.Sprintf("Content/__ExternalActors__/Maps/Hub/%X/%02X/A%d.uasset", n%16, n%251, n)
				fixture.Named("actor").With(b, "Barrel", fmt.Sprint("Barrel", n), "X = 100.0", "X = "+x).Write(b, repo.Abs(path))
				return path
			}
			for n := range actors {
				write(n, "1.0")
			}
			repo.CommitAll("Place the barrels")
			var deleted []string
			for n := range actors {
				if path := write(n, "2.0"); n%10 == 0 {
					deleted = append(deleted, path)
				}
			}
			if _, err := repo.Feed(strings.NewReader(strings.Join(deleted, "\n")), "rm", "-qf", "--pathspec-from-file=-"); err != nil {
				b.Fatal(err)
			}
			var times []time.Duration
			for b.Loop() {
				_, all := timeLines(b, repo, actors, program, "status")
				times = append(times, all)
			}
			b.ReportMetric(medianMilliseconds(times), "status-ms")
		})
	}
}

// BenchmarkTeamStatus has 20 uncommitted Blueprints of 200 KB, in LFS. Each of 50 remote
// branches has changed two of them in its own way, so there are 100 merges to try.
func BenchmarkTeamStatus(b *testing.B) {
	const packages, branches, perBranch = 20, 50, 2
	program, repo, text := buildProgram(b), gittest.New(b), blueprintOf(b, 200<<10)
	write := func(n int, edits ...string) {
		own := text.With(b, "The door is locked", fmt.Sprint("Door ", n%packages, " is locked"))
		own.With(b, edits...).Write(b, repo.Abs(fmt.Sprintf("Content/BP_%d.uasset", n%packages)))
	}
	repo.TrackWithLFS()
	for n := range packages {
		write(n)
	}
	repo.CommitAll("Start")
	for branch := range branches {
		repo.Git("switch", "--detach", "main")
		for n := range perBranch {
			write(branch*perBranch+n, "Health = 80.0", fmt.Sprintf("Health = %d.5", branch))
		}
		repo.Git("commit", "--all", "--author=Bo <bo@example.com>", "--message=Edit")
		repo.Git("update-ref", fmt.Sprint("refs/remotes/origin/topic", branch), "HEAD")
	}
	repo.Git("switch", "main")
	for n := range packages {
		write(n, "5000.0", "9000.0")
	}
	cmd := exec.Command(program, "status", "--team")
	cmd.Dir = repo.Root
	if out, err := cmd.Output(); err != nil || bytes.Count(out, []byte(": would merge")) != branches*perBranch {
		b.Fatalf("%v\n%s", err, out)
	}
	var times []time.Duration
	for b.Loop() {
		_, all := timeLines(b, repo, branches*perBranch, program, "status", "--team")
		times = append(times, all)
	}
	b.ReportMetric(medianMilliseconds(times), "team-ms")
	b.ReportMetric(float64((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Milliseconds()), "processor-ms")
}
