// Package crash keeps the last words of a program that has no console to say them on.
package crash

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"
)

// Log is the file crash.log, which stays empty unless this run crashes.
type Log struct {
	// Earlier is where the last run's log now is, or empty if that run ended well.
	Earlier string
	file    *os.File
}

// Watch has a panic on any goroutine, or a fatal error, written to a log in dir.
func Watch(dir string) (log Log, err error) {
	path := filepath.Join(dir, "crash.log")
	if last, err := os.Stat(path); err == nil && last.Size() > 0 {
		log.Earlier = filepath.Join(dir, last.ModTime().Format("crash-20060102-150405.log"))
		if os.Rename(path, log.Earlier) != nil { // on Windows, while another copy has it open
			log.Earlier = path
		}
	}
	if err = os.MkdirAll(dir, 0o700); err == nil {
		log.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	}
	if err == nil {
		err = debug.SetCrashOutput(log.file, debug.CrashOptions{})
	}
	if err != nil {
		return log, fmt.Errorf("a crash would leave no log: %w", err)
	}
	return log, nil
}

// Close ends the watch, and logs the failure that ends the run, if there is one.
// It is not to be deferred: a panic would run it before being logged.
func (l Log) Close(failure error) error {
	if l.file == nil {
		return nil
	}
	if failure != nil {
		fmt.Fprintln(l.file, time.Now().Format(time.DateTime), failure)
	}
	return errors.Join(debug.SetCrashOutput(nil, debug.CrashOptions{}), l.file.Close())
}
