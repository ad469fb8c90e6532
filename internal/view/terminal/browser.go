package terminal

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Browse starts the browser that Git would, and does not wait for it. Without a
// screen that is a text browser, which runs no script, so it starts none.
func Browse(address string) {
	repo := git.Anywhere()
	settings, _ := repo.Config()
	noScreen := runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == ""
	if !noScreen || settings["web.browser"] != "" {
		repo.Browse(address)
	}
}

// ShowHTML is Page for a web page. In a terminal it goes to a temporary file, which
// is named there and opened in the browser.
func ShowHTML(write func(w *bufio.Writer) error) error {
	if !Is(os.Stdout) {
		return Page(write)
	}
	file, err := os.CreateTemp("", "git-nuif-*.html")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	if err := errors.Join(write(out), out.Flush(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
		return err
	}
	fmt.Println("Wrote", file.Name())
	Browse(file.Name())
	return nil
}
