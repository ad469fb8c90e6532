// Command setup is the program at the start of the Windows installer.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"golang.org/x/sys/windows"

	"github.com/git-nuif/git-nuif/internal/base/release"
	"github.com/git-nuif/git-nuif/internal/setup/wininstall"
)

var (
	quiet     = flag.Bool("quiet", false, "show no window")
	uninstall = flag.Bool("uninstall", false, "remove git-nuif")
)

func main() {
	flag.Parse()
	err := run()
	if errors.Is(err, wininstall.ErrGitNotSetUp) {
		err = fmt.Errorf("%w\n\nInstall Git for Windows, then run this installer again", err)
	}
	if err != nil {
		tell(err.Error(), windows.MB_ICONERROR)
		os.Exit(1)
	}
}

func run() error {
	dir, err := wininstall.Folder()
	if err != nil {
		return err
	}
	if *uninstall {
		if !tell("Remove git-nuif?\n\nRun \"git nuif uninstall\" in each repository first, or its hooks will ask for the program.", windows.MB_OKCANCEL) {
			return nil
		}
		if err := wininstall.Uninstall(dir); err != nil {
			return err
		}
		tell("git-nuif is removed.", windows.MB_ICONINFORMATION)
		return nil
	}
	if !tell("Install git-nuif "+release.Number+" for this user, and set up Git to diff and merge Unreal packages with it?\n\nIt goes in "+dir+".", windows.MB_OKCANCEL) {
		return nil
	}
	installer, err := os.Executable()
	if err == nil {
		err = wininstall.Install(installer, dir)
	}
	if err == nil {
		tell("git-nuif is installed. Restart any open terminal or Git client.\n\n"+
			"New clones get its hooks. In each clone that you already have, run \"git nuif install\" once, unless all your Git clients have Git 2.54 or later.", windows.MB_ICONINFORMATION)
	}
	return err
}

// tell shows a message and reports whether the answer was OK.
func tell(message string, style uint32) bool {
	if *quiet {
		fmt.Fprintln(os.Stderr, message)
		return true
	}
	const ok = 1
	text, _ := windows.UTF16PtrFromString(message)
	title, _ := windows.UTF16PtrFromString("git-nuif")
	answer, _ := windows.MessageBox(0, text, title, style|windows.MB_SETFOREGROUND)
	return answer == ok
}
