package memory

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Under `ulimit` one large allocation can fail before the watch sees it coming, and the runtime then ends
// the process with a dump. So a capped program runs itself again, and turns that dump into the usual refusal.
// The runtime always writes to descriptor 2. That goes to the parent, and os.Stderr becomes another.

// stderrKey tells the child which descriptor is the user's standard error.
const stderrKey = "NUIF_STDERR"

// fileMark starts and ends the name of a file among what the child writes to descriptor 2.
const fileMark = "\x00the largest file\x00"

// supervise returns where the work is to be done in this process.
func supervise(end func(*diag.Error)) {
	if descriptor, err := strconv.Atoi(os.Getenv(stderrKey)); err == nil {
		_ = os.Unsetenv(stderrKey)
		syscall.CloseOnExec(descriptor)
		parent := os.Stderr
		os.Stderr = os.NewFile(uintptr(descriptor), parent.Name())
		largest.tell = func(file string) { fmt.Fprint(parent, fileMark+file+fileMark) }
	} else if isCapped() {
		runAgain(end)
	}
}

// runAgain returns only if it cannot start the child.
func runAgain(end func(*diag.Error)) {
	descriptor, err := syscall.Dup(syscall.Stderr)
	program, lost := os.Executable()
	var said bytes.Buffer
	child := &exec.Cmd{
		Path: program, Args: os.Args, Env: append(os.Environ(), stderrKey+"="+strconv.Itoa(descriptor)),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: &said, SysProcAttr: &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL},
	}
	// The child is killed when the thread that started it ends.
	runtime.LockOSThread()
	if errors.Join(err, lost) != nil || child.Start() != nil {
		runtime.UnlockOSThread()
		return
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		for s := range signals {
			_ = child.Process.Signal(s)
		}
	}()
	_ = child.Wait() // Its state tells all.
	var file, dump string
	for i, part := range strings.Split(said.String(), fileMark) {
		if i%2 == 1 {
			file = part
		} else {
			dump += part
		}
	}
	// With no memory for its own books, the runtime may also end in a segmentation fault of its own.
	starved := regexp.MustCompile(`out of memory|cannot allocate|^SIGSEGV|failed to create new OS thread`)
	if !child.ProcessState.Success() && starved.MatchString(dump) {
		end(exhausted(file, "more"))
	}
	fmt.Fprint(os.Stderr, dump)
	if status, _ := child.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		// A shell stops a loop only if its command was ended by the signal itself.
		signal.Reset()
		_ = syscall.Tgkill(os.Getpid(), syscall.Gettid(), status.Signal())
		const killedBy = 128
		os.Exit(killedBy + int(status.Signal()))
	}
	os.Exit(child.ProcessState.ExitCode())
}
