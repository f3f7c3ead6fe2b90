//go:build !windows

package desktop

import (
	"io"
	"os"
)

// OpenTerminal returns where errors go, and what ends the process.
func OpenTerminal(func()) (stderr io.Writer, exit func(status int)) { return os.Stderr, os.Exit }
