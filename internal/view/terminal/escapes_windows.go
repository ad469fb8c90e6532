package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes asks the console to interpret colour codes, which it does not by default.
func enableEscapes() bool {
	console := windows.Handle(os.Stdout.Fd())
	var mode uint32
	if windows.GetConsoleMode(console, &mode) != nil {
		return true
	}
	return windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
