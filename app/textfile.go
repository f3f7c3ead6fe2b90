package app

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText reads a file that a person saved. Notepad and PowerShell may do that
// with a byte order mark, or as UTF-16.
func readText(path string, limitKB int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(limitKB)<<10+1))
	if err == nil && len(text) > limitKB<<10 {
		err = fmt.Errorf("%s is too large: the limit is %d KB", path, limitKB)
	}
	return text, err
}
