package replay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/fixture"
)

func newLibrary(t *testing.T) Library {
	return Library{Dir: t.TempDir(), Games: games.Catalog{fixture.Game()}}
}

// plant puts a file of some size and age in a library.
func plant(t *testing.T, l Library, name string, size int64, age time.Duration) string {
	path, when := filepath.Join(l.Dir, name), time.Now().Add(-age)
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, size), os.Chtimes(path, when, when)); err != nil {
		t.Fatal(err)
	}
	return path
}

func save(t *testing.T, l Library, r *Replay, star bool, from string) string {
	t.Helper()
	path, err := l.Save(r, star, from)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheBudgetTakesOnlyTheOldestAutomaticReplays(t *testing.T) {
	l := newLibrary(t)
	kept := []string{
		plant(t, l, "starred-old.lancade", BudgetBytes/2, 9*time.Hour),
		plant(t, l, "From Ada.lancade", 1, 9*time.Hour),
		plant(t, l, "auto-insurance.pdf", 1, 9*time.Hour),
		plant(t, l, "auto-new.lancade", BudgetBytes/2, time.Hour),
	}
	old := plant(t, l, "auto-old.lancade", BudgetBytes/2, 2*time.Hour)
	kept = append(kept, save(t, l, walk(t, 1), false, ""))
	if exists(old) || slices.ContainsFunc(kept, func(path string) bool { return !exists(path) }) {
		t.Errorf("left %v", must(os.ReadDir(l.Dir)))
	}

	l = newLibrary(t)
	for i := range BudgetFiles {
		old = plant(t, l, fmt.Sprintf("auto-%d.lancade", i), 0, time.Duration(i+1)*time.Minute)
	}
	if save(t, l, walk(t, 1), false, ""); exists(old) || len(must(os.ReadDir(l.Dir))) != BudgetFiles {
		t.Errorf("%d files are left", len(must(os.ReadDir(l.Dir))))
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestStarsAndNotesGoWithTheFile(t *testing.T) {
	l, r := newLibrary(t), walk(t, 1)
	auto := save(t, l, r, false, "")
	if twin := save(t, l, r, false, ""); twin != auto || !regexp.MustCompile(`^auto-2027-01-02-walk-[0-9a-f]{8}\.lancade$`).MatchString(filepath.Base(auto)) {
		t.Errorf("two windows saved %s and %s", auto, twin)
	}
	notes := []Mark{{Tick: 9, Seat: games.Watcher, Text: `<b>"ここ"</b>`}}
	star := save(t, l, must(r.WithNotes(notes)), true, auto)

	// A friend's copy of the round is neither changed nor allowed to replace ours.
	friends := filepath.Join(t.TempDir(), "copy"+Extension)
	if err := os.WriteFile(friends, r.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	second := save(t, l, r, true, friends)
	if exists(auto) || !exists(friends) || second == star || !l.Starred(star) || l.Starred(friends) {
		t.Errorf("starred %s and %s", star, second)
	}
	noted := must(Open(star, l.Games))
	if !slices.Equal(noted.Notes, notes) || noted.Verify(t.Context()) != nil {
		t.Errorf("notes %v, check %v", noted.Notes, noted.Verify(t.Context()))
	}
	if again := save(t, l, noted, false, star); again != auto || exists(star) {
		t.Errorf("without its star it is %s", again)
	}
}

func TestTheListSaysWhatDoesNotOpen(t *testing.T) {
	l := newLibrary(t)
	save(t, l, walk(t, 1), false, "")
	plant(t, l, "empty.lancade", 0, time.Since(noon())+time.Hour)
	entries := must(l.List())
	if len(entries) != 2 || entries[0].Info.Ticks != 600 || !errors.Is(entries[1].Err, ErrTruncated) {
		t.Errorf("listed %+v", entries)
	}
}

func TestAReplayThatCannotBeSavedCanBeWatched(t *testing.T) {
	l := newLibrary(t)
	l.Dir = plant(t, l, "a file", 0, 0)
	recorder := NewRecorder(l, "", func(Outcome) {})
	recorder.Add(3, play(t, fixture.Game(), 1, nil))
	recorder.Close()
	if o := recorder.Latest(); o.Round != 3 || o.Replay == nil || o.Path != "" || o.Err == nil {
		t.Errorf("got %+v", o)
	}
}
