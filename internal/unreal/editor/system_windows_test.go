package editor

import (
	"testing"

	"golang.org/x/sys/windows/registry"
)

func register(t *testing.T, association, folder string) {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, buildsKey, registry.SET_VALUE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = key.DeleteValue(association)
		_ = key.Close()
	})
	if err := key.SetStringValue(association, folder); err != nil {
		t.Fatal(err)
	}
}

func TestQuotesGoAroundAFlagsValue(t *testing.T) {
	const want = `"C:\UE\a.exe" -script="C:/My Game/a.py" -nullrhi`
	if got := Spell([]string{`C:\UE\a.exe`, "-script=C:/My Game/a.py", "-nullrhi"}); got != want {
		t.Error(got)
	}
}
