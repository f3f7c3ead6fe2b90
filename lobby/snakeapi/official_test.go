package snakeapi_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lancade/games/battlesnake"
	"lancade/lobby/snakeapi"
)

// official returns one of the files that Battlesnake's own engine wrote. They are
// kept beside the checkout, and .ci/run insists on them.
func official(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("../../../shared/battlesnake", name))
	if os.IsNotExist(err) {
		t.Skip("../shared/battlesnake is not beside the checkout")
	}
	if err == nil && strings.HasSuffix(name, ".gz") {
		var unzipped io.Reader
		if unzipped, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(unzipped)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decode[T any](t *testing.T, lines string) (all []T) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatal(err)
		}
		all = append(all, value)
	}
	return all
}

func TestEveryOfficialCase(t *testing.T) {
	input := official(t, "public.jsonl.gz")
	if testing.Short() {
		t.Skip("nothing in it is concurrent")
	}
	var out strings.Builder
	if err := snakeapi.Step(strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	cases, got := decode[struct{ ID, After any }](t, input), decode[any](t, out.String())
	if len(cases) != 3000 || len(got) != len(cases) {
		t.Fatalf("%d answers to %d cases", len(got), len(cases))
	}
	for i, c := range cases {
		if !reflect.DeepEqual(got[i], c.After) {
			t.Errorf("%s:\n got %v\nwant %v", c.ID, got[i], c.After)
		}
	}
}

// shape lists the paths and types in some JSON values.
func shape(values ...any) []string {
	found := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		found[fmt.Sprintf("%s %T", path, value)] = true
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				walk(path+"."+key, field)
			}
		case []any:
			for _, element := range value {
				walk(path+"[]", element)
			}
		}
	}
	walk("", values)
	return slices.Sorted(maps.Keys(found))
}

func TestRequestsHaveTheOfficialShapeInTheLightAndTheDark(t *testing.T) {
	var theirs []any
	for _, r := range decode[struct{ Body any }](t, official(t, "requests.jsonl")) {
		theirs = append(theirs, r.Body)
	}
	for radius, extra := range map[int][]string{
		0: nil, 3: {"[].game.filter map[string]interface {}", "[].game.filter.name string", "[].game.filter.viewRadius float64"},
	} {
		spy := &spy{Handler: snakeapi.Handler("test")}
		m := newMatch(t, spy, spy, spy)
		m.Rules.Ruleset, m.Rules.ShrinkEvery, m.Rules.Filter.Radius = battlesnake.Royale, 2, radius
		playOut(t, m)
		got, want := shape(decode[any](t, strings.Join(spy.bodies, "\n"))...), append(shape(theirs...), extra...)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("\n got %q\nwant %q", got, want)
		}
	}
}

func TestTheOutputHasTheOfficialShape(t *testing.T) {
	want, bot := decode[any](t, official(t, "game.jsonl")), snakeapi.Handler("test")
	m := newMatch(t, bot, bot)
	m.Rules.Size.W = 4
	_, output := playOut(t, m)
	got := decode[any](t, output)
	for name, pick := range map[string]func([]any) []any{
		"first line": func(all []any) []any { return all[:1] },
		"turns":      func(all []any) []any { return all[1 : len(all)-1] },
		"last line":  func(all []any) []any { return all[len(all)-1:] },
	} {
		if got, want := shape(pick(got)...), shape(pick(want)...); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestOurBotAnswersTheOfficialEngine(t *testing.T) {
	bot := snakeapi.Handler("test")
	for _, r := range decode[struct {
		Path string
		Body json.RawMessage
	}](t, official(t, "requests.jsonl")) {
		w := httptest.NewRecorder()
		bot.ServeHTTP(w, httptest.NewRequest(http.MethodPost, r.Path, bytes.NewReader(r.Body)))
		if w.Code != http.StatusOK || (r.Path == "/move") != strings.Contains(w.Body.String(), `"move":`) {
			t.Errorf("%s: %d %s", r.Path, w.Code, w.Body)
		}
	}
}
