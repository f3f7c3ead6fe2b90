// Package prefs keeps a player's settings and records in one readable file.
package prefs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	atomicfile "github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lancade/games/dice"
	"lancade/lobby/services"
	"lancade/lobby/text"
	"lancade/scenes/options"
)

const (
	fileName = "settings.toml"
	format   = 1 // rises only when an older release could not rewrite the file without loss
)

// Settings are what is stored.
type Settings struct {
	Version   int    `toml:"version"`
	Name      string `toml:"name"`
	LeftRight bool   `toml:"left_right" comment:"Steer by left and right turns, where a game offers it."`
	options.Options
	Best     map[string]int    `toml:"best" comment:"Best score in each game."`
	Internet services.Settings `toml:"internet"`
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
	s.current.Store(&Settings{Version: format, Name: text.FriendlyName(&d), Options: options.Default(), Best: map[string]int{}})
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

// Change edits the settings and saves them. It reads the file first, under a
// lock, so as to keep what another copy of the program, or an editor, has put there.
func (s *Store) Change(edit func(*Settings)) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	var stored []byte // the file's settings, as write would put them
	next := s.Get().clone()
	unlock, err := lock(s.path)
	defer unlock()
	if err == nil {
		stored, err = s.read(&next)
	}
	edit(&next)
	s.current.Store(&next)

	_, broken := errors.AsType[*brokenError](err)
	switch {
	case err != nil && !broken || bytes.Equal(stored, next.encode()):
		return err
	case next.Version > format:
		return fmt.Errorf("%s is from a newer release, so this one leaves it as it is", s.path)
	}
	if failed := atomicfile.WriteFile(s.path, bytes.NewReader(next.encode())); failed != nil {
		return errors.Join(err, fmt.Errorf("cannot save the settings: %w", failed))
	}
	return err
}

func (s Settings) encode() []byte {
	data, _ := toml.Marshal(s) // every field has a form in TOML
	return data
}

func (s Settings) clone() Settings {
	clone := Settings{Options: options.Default(), Best: map[string]int{}}
	_ = toml.Unmarshal(s.encode(), &clone) // it reads what it wrote
	return clone
}

// lock keeps other copies of the program from the settings at path. Where the
// folder allows no lock, they can still be read.
func lock(path string) (unlock func(), err error) {
	if path == "" {
		return func() {}, errors.New("this system has no folder for settings")
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // if it fails, so does the writing
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	held := flock.New(path + ".lock")
	if _, failed := held.TryLockContext(ctx, time.Millisecond); errors.Is(failed, context.DeadlineExceeded) {
		err = errors.New("another copy of Lancade is holding the settings")
	}
	return func() { _ = held.Close() }, err
}

// read replaces settings by those on disk, and returns their encoding. From a
// broken file it takes what it can, and returns none.
func (s *Store) read(settings *Settings) ([]byte, error) {
	data, err := os.ReadFile(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	// Notepad may save with a byte order mark, or as UTF-16.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // what is not text fails below
	data = bytes.ReplaceAll(data, []byte("\u00a0"), []byte(" "))           // as pasted from a web page
	stored := Settings{Options: options.Default(), Best: map[string]int{}}
	if err = stored.decode(data, ""); err == nil || stored.Version > format {
		encoded := stored.encode()
		stored.Name = cmp.Or(stored.Name, settings.Name)
		*settings = stored
		return encoded, nil
	}
	settings.salvage(data)
	aside := s.path + time.Now().Format(".broken-20060102-150405.000")
	if err := os.Rename(s.path, aside); err != nil {
		return nil, fmt.Errorf("cannot set the broken settings aside: %w", err)
	}
	return nil, &brokenError{aside, err}
}

// decode reads a file over s, as far as it can. A file with no name gets name.
func (s *Settings) decode(data []byte, name string) error {
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(s)
	s.Version, s.Name = max(s.Version, format), cmp.Or(text.Name(s.Name), name)
	return cmp.Or(err, s.Mend())
}
