package prefs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"lancade/app/prefs"
)

func stored(t *testing.T, content string) (dir, path string) {
	dir = t.TempDir()
	path = filepath.Join(dir, "settings.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir, path
}

func TestTheSteeringPreferenceIsKeptAndCanBeTakenBack(t *testing.T) {
	dir := t.TempDir()
	for _, on := range []bool{true, false} {
		if err := open(t, dir).Change(func(s *prefs.Settings) { s.LeftRight = on }); err != nil {
			t.Fatal(err)
		}
		if open(t, dir).Get().LeftRight != on {
			t.Errorf("%v was not kept", on)
		}
	}
}

func open(t *testing.T, dir string) *prefs.Store {
	t.Helper()
	store, err := prefs.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func TestAFirstRunMakesUpANameAndKeepsIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there")
	if name := open(t, dir).Get().Name; name == "" || open(t, dir).Get().Name != name {
		t.Errorf("the name %q was not kept", name)
	}
}

// This is format 1, which every later release must open.
const format1 = "version = 1\nname = 'Zoë 李'\n\n[best]\nsnake = 1240\n"

func TestTheFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(format1)
	for _, content := range []string{format1, "\ufeff" + strings.ReplaceAll(format1, "\n", "\r\n"), utf16} {
		dir, path := stored(t, content)
		got := open(t, dir).Get()
		if after, _ := os.ReadFile(path); got.Name != "Zoë 李" || got.Best["snake"] != 1240 || string(after) != content {
			t.Errorf("%q read as %+v and became %q", content, got, after)
		}
	}
}

func TestTwoCopiesKeepEachOthersChanges(t *testing.T) {
	dir, _ := stored(t, format1)
	first, second := open(t, dir), open(t, dir)
	if err := first.Change(func(s *prefs.Settings) { s.Name = "Ann" }); err != nil {
		t.Fatal(err)
	}
	if err := second.Change(func(s *prefs.Settings) { s.Best["snake"] = 2000 }); err != nil {
		t.Fatal(err)
	}
	if got := open(t, dir).Get(); got.Name != "Ann" || got.Best["snake"] != 2000 {
		t.Errorf("%+v", got)
	}
}

func TestABrokenFileIsSetAside(t *testing.T) {
	const broken = "version = 1\nname = Ann\n"
	dir, path := stored(t, broken)
	store, err := prefs.Open(dir)
	aside, _ := filepath.Glob(path + ".broken-*")
	if err == nil || !strings.Contains(err.Error(), "line 2") || store.Get().Name == "" || len(aside) != 1 {
		t.Fatalf("got %v, with %v set aside", err, aside)
	}
	if kept, _ := os.ReadFile(aside[0]); string(kept) != broken {
		t.Errorf("kept %q", kept)
	}
}

func TestANewerReleasesFileIsLeftAlone(t *testing.T) {
	const newer = "version = 99\nname = 'Ann'\nhat = 'tall'\n"
	dir, path := stored(t, newer)
	err := open(t, dir).Change(func(s *prefs.Settings) { s.Name = "Bo" })
	if after, _ := os.ReadFile(path); err == nil || string(after) != newer {
		t.Errorf("got %v, and the file is %q", err, after)
	}
}
