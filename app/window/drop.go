package window

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
)

// dropped returns the first of any files that were dropped on the window in this frame.
func dropped() (path string, ok bool) {
	files := ebiten.DroppedFiles()
	if files == nil {
		return "", false
	}
	entries, _ := fs.ReadDir(files, ".") // with none there is nothing to open
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			return file.AbsPath(), true
		}
	}
	return "", false
}
