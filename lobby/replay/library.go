package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"lancade/games"
	"lancade/lobby/room"
)

// The budget of automatic replays. Past either figure the oldest are removed.
const (
	BudgetBytes = 200 << 20
	BudgetFiles = 500
)

// A file's name is all that says whether it is starred, so two copies of the
// program share a folder without an index. Whatever is not automatic is starred.
const (
	automatic = "auto-"
	starred   = "starred-"
)

// Library is a folder of replays. Its methods wait for the disk.
type Library struct {
	Dir   string // empty if the system has no place for it
	Games games.Catalog
}

var errNoFolder = errors.New("this system has no folder for replays")

// Entry is one file of a library.
type Entry struct {
	Path string
	Size int64
	Info Info  // only the time, if there is an error
	Err  error // why it does not open
}

// Starred reports whether a file is in the library, and never to be removed from it unasked.
func (l Library) Starred(path string) bool {
	return l.Holds(path) && !strings.HasPrefix(filepath.Base(path), automatic)
}

// Holds reports whether a path leads into the library.
func (l Library) Holds(path string) bool {
	if l.Dir == "" || path == "" {
		return false
	}
	ours, _ := filepath.Abs(l.Dir)
	theirs, _ := filepath.Abs(filepath.Dir(path))
	return ours == theirs
}

// Save stores a replay and returns its path. If it was read from a file of the
// library, it takes that file's place; a file elsewhere is left as it is.
func (l Library) Save(r *Replay, star bool, from string) (string, error) {
	if l.Dir == "" {
		return "", errNoFolder
	}
	path := from
	if !l.Holds(from) || l.Starred(from) != star {
		path = l.name(r, star)
	}
	if err := os.MkdirAll(l.Dir, 0o700); err != nil {
		return "", err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(r.file)); err != nil {
		return "", err
	}
	if path != from && l.Holds(from) {
		if err := remove(from); err != nil {
			return path, err
		}
	}
	return path, l.prune(path)
}

// name makes up a path from nothing that a player or a host can choose. Windows
// that share a folder give a round the same name, and so keep it once.
func (l Library) name(r *Replay, star bool) string {
	id := room.DigestOf(slices.Concat(r.Seed, r.End))
	stem := fmt.Sprintf("%s-%s-%x", r.Played.Format(time.DateOnly), r.game.ID, id[:4])
	if !star {
		return filepath.Join(l.Dir, automatic+stem+Extension)
	}
	// Another starred copy of the round may have other notes.
	path := filepath.Join(l.Dir, starred+stem+Extension)
	for n := 2; exists(path); n++ {
		path = filepath.Join(l.Dir, fmt.Sprintf("%s%s-%d%s", starred, stem, n, Extension))
	}
	return path
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// remove does not mind if another copy of the program was quicker.
func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// files lists the folder's replays, last written first, without opening them.
func (l Library) files() ([]Entry, error) {
	found, err := os.ReadDir(l.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Entry
	for _, file := range found {
		if stat, err := file.Info(); err == nil && !stat.IsDir() && strings.EqualFold(filepath.Ext(file.Name()), Extension) {
			entries = append(entries, Entry{Path: filepath.Join(l.Dir, file.Name()), Size: stat.Size(), Info: Info{Played: stat.ModTime()}})
		}
	}
	slices.SortStableFunc(entries, newestFirst)
	return entries, nil
}

func newestFirst(a, b Entry) int { return b.Info.Played.Compare(a.Info.Played) }

// prune holds the automatic replays to their budget, and spares the one just saved.
func (l Library) prune(spared string) error {
	entries, err := l.files()
	var size, count int64
	for _, entry := range entries {
		if l.Starred(entry.Path) {
			continue
		}
		if size, count = size+entry.Size, count+1; (size > BudgetBytes || count > BudgetFiles) && entry.Path != spared {
			err = cmp.Or(err, remove(entry.Path))
		}
	}
	return err
}

// List describes every replay, newest first.
func (l Library) List() ([]Entry, error) {
	entries, err := l.files()
	for i := range entries {
		entry := &entries[i]
		entry.Err = l.describe(entry)
	}
	slices.SortStableFunc(entries, newestFirst)
	return entries, err
}

func (l Library) describe(entry *Entry) error {
	size, err := sizeOf(entry.Path)
	if err != nil {
		return err
	}
	file, err := os.Open(entry.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	r, err := describe(file, size, l.Games)
	if err == nil {
		entry.Info = r.Info
	}
	return err
}

// Delete removes one of the library's files.
func (l Library) Delete(entry Entry) error { return remove(entry.Path) }
