//go:build !windows

package terminal

func enableEscapes() bool { return true }
