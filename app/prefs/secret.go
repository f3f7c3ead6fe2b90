package prefs

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Secret returns the random text that tells this installation from others, and
// makes it on first use. If it cannot be kept, a new one comes with the error.
func Secret(dir string) ([]byte, error) {
	fresh := []byte(rand.Text())
	dir, err := Dir(dir)
	if err != nil {
		return fresh, err
	}
	// Copies that first run together must not each make one. Without the lock, one still beats none.
	unlock, _ := lock(filepath.Join(dir, fileName))
	defer unlock()
	path := filepath.Join(dir, "secret")
	kept, err := os.ReadFile(path)
	if len(kept) >= len(fresh) {
		return kept, nil
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, fresh, 0o600))
	}
	if err != nil {
		return fresh, fmt.Errorf("a restart will not get its seat back: %w", err)
	}
	return fresh, nil
}
