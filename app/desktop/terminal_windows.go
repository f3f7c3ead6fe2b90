package desktop

import (
	"io"
	"os"
	"strings"
	"sync/atomic"

	"golang.org/x/sys/windows"
)

// OpenTerminal connects the standard streams to the console that the program was
// started from: a release is a windowed program, which Windows gives none. Ctrl+C
// there calls interrupt.
//
// It returns where errors go, and what ends the process. After a double click
// there is nowhere to print a failure, so exit shows it in a message box.
func OpenTerminal(interrupt func()) (stderr io.Writer, exit func(status int)) {
	const parentProcess = uintptr(^uint32(0))
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	if attached, _, _ := kernel.NewProc("AttachConsole").Call(parentProcess); attached != 0 {
		os.Stdin = reopen(os.Stdin, "CONIN$", windows.STD_INPUT_HANDLE)
		os.Stdout = reopen(os.Stdout, "CONOUT$", windows.STD_OUTPUT_HANDLE)
		os.Stderr = reopen(os.Stderr, "CONOUT$", windows.STD_ERROR_HANDLE)
		// Attaching drops the handler behind os/signal. Without one, Ctrl+C still ends the process.
		_, _, _ = kernel.NewProc("SetConsoleCtrlHandler").Call(controlHandler(interrupt), 1)
	}
	var session uint32 // stays 0, that of services, where nobody would close a message box
	_ = windows.ProcessIdToSessionId(windows.GetCurrentProcessId(), &session)
	if isOpen(os.Stderr) || session == 0 {
		return os.Stderr, os.Exit
	}
	last := new(lastWords)
	return last, func(status int) {
		if words := last.Load(); status != 0 && words != nil {
			text, _ := windows.UTF16PtrFromString(*words) // nil shows an empty box
			_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Lancade"), windows.MB_ICONERROR)
		}
		os.Exit(status)
	}
}

func isOpen(stream *os.File) bool {
	_, err := windows.GetFileType(windows.Handle(stream.Fd()))
	return err == nil
}

// reopen returns a device of the console in place of a stream, unless that is redirected.
func reopen(stream *os.File, device string, slot uint32) *os.File {
	var mode uint32
	if isOpen(stream) && windows.GetConsoleMode(windows.Handle(stream.Fd()), &mode) != nil {
		return stream
	}
	console, err := os.OpenFile(device, os.O_RDWR, 0)
	if err != nil {
		return stream
	}
	_ = windows.SetStdHandle(slot, windows.Handle(console.Fd())) // only a panic's trace goes by the slot
	return console
}

// controlHandler turns the console's first signal into interrupt, and lets a second end the process.
func controlHandler(interrupt func()) uintptr {
	var signalled atomic.Bool
	return windows.NewCallback(func(event uint32) (handled uintptr) {
		if signalled.Swap(true) {
			return 0
		}
		interrupt()
		if event != windows.CTRL_C_EVENT && event != windows.CTRL_BREAK_EVENT {
			select {} // the console is closing, and would end the process before it has said goodbye
		}
		return 1
	})
}

// lastWords keeps the latest failure among all that is written.
type lastWords struct{ atomic.Pointer[string] }

func (w *lastWords) Write(p []byte) (int, error) {
	if failure, ok := strings.CutPrefix(string(p), "lancade: "); ok {
		w.Store(&failure)
	}
	return len(p), nil
}
