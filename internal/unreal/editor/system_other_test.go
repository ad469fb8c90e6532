//go:build !windows

package editor

import (
	"path/filepath"
	"testing"
)

func register(t *testing.T, association, folder string) {
	write(t, filepath.Join(sharedFolder(), "Epic", "UnrealEngine", "Install.ini"), "[Installations]\r\n"+association+"="+folder+"\r\n")
}
