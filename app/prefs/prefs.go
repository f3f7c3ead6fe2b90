// Package prefs keeps a player's settings and records in one readable file.
package prefs

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	atomicfile "github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lancade/games/dice"
	"lancade/lobby/services"
	"lancade/lobby/text"
)

const (
	fileName = "settings.toml"
	format   = 2 // rises only when an older release could not rewrite the file without loss
)

// Settings are what is stored.
type Settings struct {
	Version   int               `toml:"version"`
	Name      string            `toml:"name"`
	LeftRight bool              `toml:"left_right" comment:"Steer by left and right turns, where a game offers it."`
	Best      map[string]int    `toml:"best" comment:"Best team score in each game."`
	Internet  services.Settings `toml:"internet"`
}

// Store is the settings file. It is safe from any goroutine.
type Store struct {
	path    string // empty if the system has no place for it
	current atomic.Pointer[Settings]
	writing sync.Mutex
}

// Open reads the settings in dir, or in the system's folder for them if dir is
// empty. A first run makes up a name. The store works even after an error,
// which is then only to be passed on to the player.
func Open(dir string) (*Store, error) {
	s := new(Store)
	d := dice.New(dice.Seed{rand.Uint64(), rand.Uint64()})
	s.current.Store(&Settings{Version: format, Name: text.FriendlyName(&d), Best: map[string]int{}})
	dir, err := Dir(dir)
	if err != nil {
		return s, err
	}
	s.path = filepath.Join(dir, fileName)
	return s, s.Change(func(*Settings) {})
}

// Dir returns dir, or the system's folder for settings if that is empty.
func Dir(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	system, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("settings will not be kept: %w", err)
	}
	return filepath.Join(system, "lancade"), nil
}

// Get returns the settings, without waiting for the disk. They are not to be changed.
func (s *Store) Get() Settings { return *s.current.Load() }

// Change edits the settings and saves them. It reads the file first, so as to
// keep what another copy of the program, or an editor, has put there.
func (s *Store) Change(edit func(*Settings)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	stored, readErr := s.read()
	next := s.Get()
	if stored != nil {
		next.Version, next.Best, next.LeftRight = max(stored.Version, format), stored.Best, stored.LeftRight
		next.Internet = stored.Internet
		if name := text.Name(stored.Name); name != "" {
			next.Name = name
		}
	}
	// A mistake elsewhere in the file must not put its owner on the internet.
	mistake, broken := errors.AsType[*brokenError](readErr)
	next.Internet.LANOnly = next.Internet.LANOnly || broken && mistake.lanOnly
	best := map[string]int{}
	maps.Copy(best, next.Best)
	next.Best = best
	edit(&next)
	s.current.Store(&next)

	switch {
	case s.path == "" || readErr != nil && !broken:
		return readErr
	case stored != nil && stored.Name == next.Name && stored.LeftRight == next.LeftRight && maps.Equal(stored.Best, next.Best) &&
		reflect.DeepEqual(stored.Internet, next.Internet):
		return nil
	case next.Version > format:
		return fmt.Errorf("%s is from a newer release, so this one leaves it as it is", s.path)
	}
	return errors.Join(readErr, s.write(next))
}

// brokenError means that the file made no sense, and has been set aside.
type brokenError struct {
	aside   string
	cause   error
	lanOnly bool // the file seemed to ask for it
}

func (e *brokenError) Error() string {
	where := ""
	if bad, ok := errors.AsType[*toml.DecodeError](e.cause); ok {
		line, _ := bad.Position()
		where = fmt.Sprintf(" on line %d", line)
	}
	return fmt.Sprintf("the settings file has a mistake%s (%v), so it was set aside as %s", where, e.cause, e.aside)
}

var lanOnly = regexp.MustCompile(`(?im)^\s*lan_only\s*=\s*["']?(true|yes|on|1)`)

// read returns what is on disk, or nil if nothing usable is.
func (s *Store) read() (*Settings, error) {
	data, err := os.ReadFile(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	// Notepad may save with a byte order mark, or as UTF-16.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what is not text fails below
	var stored Settings
	if err = toml.Unmarshal(data, &stored); err == nil {
		return &stored, nil
	}
	aside := s.path + time.Now().Format(".broken-20060102-150405.000")
	if err := os.Rename(s.path, aside); err != nil {
		return nil, fmt.Errorf("cannot set the broken settings aside: %w", err)
	}
	return nil, &brokenError{aside, err, lanOnly.Match(data)}
}

func (s *Store) write(settings Settings) error {
	data, err := toml.Marshal(settings)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(s.path), 0o700)
	}
	if err == nil {
		err = atomicfile.WriteFile(s.path, bytes.NewReader(data))
	}
	if err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return nil
}
