package wininstall

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"github.com/git-nuif/git-nuif/internal/base/release"
)

const (
	program     = "git-nuif.exe"
	uninstaller = "uninstall.exe"
	// listing is the entry under "Installed apps".
	listing = `Software\Microsoft\Windows\CurrentVersion\Uninstall\git-nuif`
)

// ErrGitNotSetUp means that the files are in place, and `git nuif install --global` failed.
var ErrGitNotSetUp = errors.New("git-nuif is installed, but Git could not be set up to use it")

// Folder returns where the program is installed.
func Folder() (string, error) {
	local, err := os.UserCacheDir()
	return filepath.Join(local, "Programs", "git-nuif"), err
}

// Install unpacks the file installer into dir, puts dir on the user's PATH, and sets up Git.
func Install(installer, dir string) error {
	if err := Unpack(installer, dir); err != nil {
		return err
	}
	if own := filepath.Join(dir, uninstaller); !strings.EqualFold(installer, own) {
		if err := copyFile(os.DirFS(filepath.Dir(installer)), filepath.Base(installer), own); err != nil {
			return err
		}
	}
	if err := errors.Join(editPath(dir, WithFolder), list(dir)); err != nil {
		return err
	}
	if err := run(dir, "install", "--global"); err != nil {
		return fmt.Errorf("%w: %w", ErrGitNotSetUp, err)
	}
	return nil
}

// Uninstall takes back what Install did.
func Uninstall(dir string) error {
	// Git may have been removed first, and then there is nothing to take out of it.
	_ = run(dir, "uninstall", "--global")
	if err := editPath(dir, WithoutFolder); err != nil {
		return err
	}
	if err := registry.DeleteKey(registry.CURRENT_USER, listing); err != nil && !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	// Windows lets a running program be moved, and not deleted.
	_ = os.Rename(filepath.Join(dir, uninstaller), filepath.Join(os.TempDir(), "git-nuif-"+uninstaller))
	_ = os.Chdir(os.TempDir())
	return os.RemoveAll(dir)
}

func editPath(dir string, edit func(list, dir string) string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, "Environment", registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	// The value is read and written with its %VARIABLES% unexpanded.
	old, _, err := key.GetStringValue("Path")
	if err != nil && !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	if err := key.SetExpandStringValue("Path", edit(old, dir)); err != nil {
		return err
	}
	announceEnvironment()
	return nil
}

// announceEnvironment makes Explorer give the new PATH to what it starts from now on.
func announceEnvironment() {
	const everyWindow, settingChange, abortIfHung, milliseconds = 0xFFFF, 0x1A, 0x2, 2000
	section, _ := windows.UTF16PtrFromString("Environment")
	send := windows.NewLazySystemDLL("user32.dll").NewProc("SendMessageTimeoutW")
	_, _, _ = send.Call(everyWindow, settingChange, 0, uintptr(unsafe.Pointer(section)), abortIfHung, milliseconds, 0)
}

func list(dir string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, listing, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	remove := `"` + filepath.Join(dir, uninstaller) + `" -uninstall`
	return errors.Join(
		key.SetStringValue("DisplayName", "git-nuif"),
		key.SetStringValue("DisplayVersion", release.Number),
		key.SetStringValue("InstallLocation", dir),
		key.SetStringValue("UninstallString", remove),
		key.SetStringValue("QuietUninstallString", remove+" -quiet"),
		key.SetDWordValue("NoModify", 1),
		key.SetDWordValue("NoRepair", 1),
	)
}

// run starts the installed program. Where the only Git is one that a GUI brought, that one serves.
func run(dir string, args ...string) error {
	path := os.Getenv("PATH")
	local, _ := os.UserCacheDir()
	for _, pattern := range []string{
		filepath.Join(os.Getenv("ProgramFiles"), `Git\cmd`),
		filepath.Join(local, `Programs\Git\cmd`),
		filepath.Join(local, `GitHubDesktop\app-*\resources\app\git\cmd`),
		filepath.Join(local, `Atlassian\SourceTree\git_local\cmd`),
		filepath.Join(local, `Fork\gitInstance\*\cmd`),
	} {
		found, _ := filepath.Glob(pattern)
		for _, folder := range found {
			path = WithFolder(path, folder)
		}
	}
	cmd := exec.Command(filepath.Join(dir, program), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "PATH="+WithFolder(path, dir))
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s (%w)", strings.TrimSpace(string(out)), err)
	}
	return nil
}
