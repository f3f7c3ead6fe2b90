package prefs_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"lancade/app/prefs"
	"lancade/scenes/options"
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

const brief = "version = 1\nname = 'Zoë 李'\n\n[best]\nsnake = 1240\n"

func TestTheFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(brief)
	for _, content := range []string{brief, "\ufeff" + strings.ReplaceAll(brief, "\n", "\r\n"), utf16, strings.ReplaceAll(brief, "= ", "=\u00a0")} {
		dir, path := stored(t, content)
		got := open(t, dir).Get()
		if after, _ := os.ReadFile(path); got.Name != "Zoë 李" || got.Best["snake"] != 1240 || string(after) != content {
			t.Errorf("%q read as %+v and became %q", content, got, after)
		}
	}
}

func TestTwoCopiesKeepEachOthersChanges(t *testing.T) {
	dir, _ := stored(t, brief)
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

// Every later release must open this file.
func TestTheFixtureOpens(t *testing.T) {
	content, err := os.ReadFile("testdata/settings-1.toml")
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := stored(t, string(content))
	got := open(t, dir).Get()
	want := options.Options{
		Colour: "pink", Recent: []string{"192.168.1.20", "den.local:24817"}, Volume: options.Volume{Effects: 70},
		Window: options.Window{Width: 1600, Height: 900, Fullscreen: true, ReducedMotion: true},
		Keys:   map[string]string{"up": "I", "action": "ShiftRight"},
	}
	if got.Name != "Zoë 李" || !got.LeftRight || !got.Internet.LANOnly || got.Best["dragons"] != 88 || !reflect.DeepEqual(got.Options, want) {
		t.Errorf("%+v", got)
	}
}

func TestCopiesThatWriteAtOnceLoseNothing(t *testing.T) {
	dir, _ := stored(t, brief)
	var copies sync.WaitGroup
	for range 4 {
		store := open(t, dir)
		copies.Go(func() {
			for range 5 {
				if err := store.Change(func(s *prefs.Settings) { s.Best["snake"]++ }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	copies.Wait()
	if got := open(t, dir).Get(); got.Best["snake"] != 1260 || got.Volume != options.Default().Volume {
		t.Errorf("%+v", got)
	}
}

func TestAMistakeIsNamedAndTheRestKept(t *testing.T) {
	for mistake, want := range map[string]string{
		"[volume]\nmusik = 3":          `line 7 (there is no setting "volume.musik")`,
		"[volume]\nmusic = 300":        "not to 300",
		"[volume]\nmusic = 50%":        "line 7",
		"[keys]\nup = 'Banana'":        "no key has that name",
		"[keys]\nup = 'enter'":         "fixed job",
		"[keys]\nup = 'K'\ndown = 'k'": "another control",
	} {
		dir, path := stored(t, brief+mistake)
		_, err := prefs.Open(dir)
		aside, _ := filepath.Glob(path + ".broken-*")
		if got := open(t, dir).Get(); err == nil || !strings.Contains(err.Error(), want) || len(aside) != 1 || got.Name != "Zoë 李" || got.Best["snake"] != 1240 {
			t.Errorf("%q gave %v and left %+v", mistake, err, got)
		}
	}
}

func TestAMistakeAtTheTopLosesNothingBelowIt(t *testing.T) {
	for mistake, want := range map[string]string{
		"colour = “pink”":     "straight quotes",
		"colour = 3":          "text in quotes",
		"left_right = 'true'": "true or false",
		"recent = 'den'":      "a list",
		"version = '1'":       "a whole number",
		"colour = 'ros\xe9'":  "UTF-8",
	} {
		dir, _ := stored(t, mistake+"\nname = 'Ann'\n[volume]\nmusic = 5%\n[best]\nsnake = 1240\n")
		_, err := prefs.Open(dir)
		if got := open(t, dir).Get(); err == nil || !strings.Contains(err.Error(), want) || got.Name != "Ann" || got.Best["snake"] != 1240 {
			t.Errorf("%q gave %v and left %+v", mistake, err, got)
		}
	}
}

func TestOddValuesAreTidied(t *testing.T) {
	dir, _ := stored(t, `recent = ["", " den\u001b "]`+"\n[window]\nwidth = 99999999\nheight = -4")
	if got := open(t, dir).Get(); !reflect.DeepEqual(got.Recent, []string{"den"}) || got.Window != (options.Window{Width: 8192, Height: 360}) {
		t.Errorf("%+v", got)
	}
}

func TestAMistakeNeverLiftsLANOnly(t *testing.T) {
	for _, content := range []string{"name = Ann\n[internet]\nlan_only = true", "[internet]\nlan-only = true", "[internet]\nlan_only = yes"} {
		dir, _ := stored(t, content)
		if store, err := prefs.Open(dir); err == nil || !store.Get().Internet.LANOnly || !open(t, dir).Get().Internet.LANOnly {
			t.Errorf("%q gave %+v, %v", content, store.Get().Internet, err)
		}
	}
}

func TestCopiesThatFirstRunAtOnceAgreeOnTheSecret(t *testing.T) {
	for range 20 {
		dir, secrets := filepath.Join(t.TempDir(), "new"), make([][]byte, 8)
		var copies sync.WaitGroup
		for i := range secrets {
			copies.Go(func() { secrets[i], _ = prefs.Secret(dir) })
		}
		copies.Wait()
		kept, err := prefs.Secret(dir)
		for _, secret := range secrets {
			if err != nil || string(secret) != string(kept) {
				t.Fatalf("a copy ran with %s, and would restart with %s (%v)", secret, kept, err)
			}
		}
	}
}
