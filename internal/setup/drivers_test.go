package setup

import "testing"

func TestProgramSurvivesQuoting(t *testing.T) {
	const program = "C:/Users/O'Neil/100% tools/git-nuif.exe"
	for _, s := range settings() {
		if got, ours := s.programIn(s.valueFor(program)); s.arguments != "" && (!ours || got != program) {
			t.Errorf("%s names %q", s.key, got)
		}
	}
}
