package snakeapi_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"lancade/games/battlesnake"
	"lancade/games/grid"
	"lancade/lobby/snakeapi"
)

// spy keeps what a bot is sent.
type spy struct {
	http.Handler
	mu            sync.Mutex
	paths, bodies []string
}

func (s *spy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost {
		s.mu.Lock()
		s.paths, s.bodies = append(s.paths, r.URL.Path), append(s.bodies, string(body))
		s.mu.Unlock()
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	s.Handler.ServeHTTP(w, r)
}

func (s *spy) calls() (paths, bodies []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.paths), slices.Clone(s.bodies)
}

// scripted is a bot whose replies to /move are up to a test.
func scripted(move func(w http.ResponseWriter, r *http.Request, turn int)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request snakeapi.Request
		if body, _ := io.ReadAll(r.Body); json.Unmarshal(body, &request) == nil && r.URL.Path == "/move" {
			move(w, r, request.Turn)
		} else {
			fmt.Fprint(w, `{"apiversion":"1","author":"Script"}`)
		}
	})
}

func dial(t *testing.T, handler http.Handler) (*snakeapi.Bot, error) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	u, err := snakeapi.ParseURL(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return snakeapi.Dial(t.Context(), u)
}

func newMatch(t *testing.T, bots ...http.Handler) *snakeapi.Match {
	m := &snakeapi.Match{Rules: battlesnake.Official(), Seed: 1, Timeout: time.Minute, Log: slog.New(slog.DiscardHandler)}
	for i, handler := range bots {
		bot, err := dial(t, handler)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(bot.Close)
		m.Bots, m.Names = append(m.Bots, bot), append(m.Names, fmt.Sprint("snake ", i))
	}
	return m
}

func playOut(t *testing.T, m *snakeapi.Match) (snakeapi.Result, string) {
	var output strings.Builder
	m.Output = &output
	result, err := m.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result, output.String()
}

func TestTheSameSeedGivesTheSameFile(t *testing.T) {
	bot := snakeapi.Handler("test")
	m := newMatch(t, bot, bot, bot)
	m.Rules.Size, m.Rules.Filter.Radius = grid.Size{W: 7, H: 7}, 3
	result, first := playOut(t, m)
	m.Sequential = true
	_, again := playOut(t, m)
	m.Seed++
	_, other := playOut(t, m)
	if first != again || first == other || strings.Count(first, "\n") != result.Turns+3 {
		t.Errorf("the same seed gave the same: %v; another did: %v; %d lines for %+v", first == again, first == other, strings.Count(first, "\n"), result)
	}
}

func TestABadReplyRepeatsTheLastMove(t *testing.T) {
	for name, reply := range map[string]func(http.ResponseWriter, *http.Request){
		"late":      func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"dead":      func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"not 200":   func(w http.ResponseWriter, _ *http.Request) { http.Error(w, `{"move":"down"}`, http.StatusCreated) },
		"redirect":  func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/", http.StatusTemporaryRedirect) },
		"garbled":   func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"move":"down"`) },
		"misspelt":  func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"move":"Down"}`) },
		"oversized": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, `{"move":"down"}%20000s`, "") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMatch(t, scripted(func(w http.ResponseWriter, r *http.Request, turn int) {
				if turn == 0 || turn == 2 {
					reply(w, r)
				} else {
					fmt.Fprint(w, `{"move":"right","shout":"hi"}`)
				}
			}))
			m.Rules.Ruleset, m.Rules.Map = battlesnake.WrappedConstrictor, battlesnake.EmptyMap
			if name == "late" {
				m.Timeout = time.Second
			}
			var moves []grid.Dir
			m.OnTurn = func(g *battlesnake.Game) { moves = append(moves, g.Heading(&g.Snakes[0])) }
			if playOut(t, m); !slices.Equal(moves[1:5], []grid.Dir{grid.Up, grid.Right, grid.Right, grid.Right}) {
				t.Errorf("it moved %v", moves[1:])
			}
		})
	}
}

func TestBotsAreAskedTogetherAndAllHearOfTheEnd(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	goes := func(moves ...string) *spy {
		return &spy{Handler: scripted(func(w http.ResponseWriter, _ *http.Request, turn int) {
			if turn == 0 {
				both.Done()
				both.Wait()
			}
			fmt.Fprintf(w, `{"move":%q}`, moves[turn])
		})}
	}
	loser, winner := goes("up", "down"), goes("up", "left")
	m := newMatch(t, loser, winner)
	m.Rules.Ruleset, m.Rules.Map = battlesnake.Wrapped, battlesnake.EmptyMap
	if result, _ := playOut(t, m); result.WinnerName != "snake 1" || result.IsDraw || result.Turns != 2 {
		t.Errorf("the result is %+v", result)
	}
	for _, bot := range []*spy{loser, winner} {
		if !slices.Equal(bot.paths, []string{"/start", "/move", "/move", "/end"}) {
			t.Errorf("a bot got %v", bot.paths)
		}
	}
}

func TestWhatIsNoSnakeIsRefused(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"status 404": http.NotFound,
		"status 302": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/elsewhere", http.StatusFound) },
		"JSON":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
	} {
		if _, err := dial(t, handler); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word of %q", err, want)
		}
	}
}

func TestURLsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:8000": "http://localhost:8000/", " HTTP://[::1]:80/my/snake/\n": "http://[::1]:80/my/snake/",
		`"https://localhost/?key=1"`: "https://localhost/?key=1", "": "", "ftp://localhost": "", "http://": "", "two words": "",
	} {
		if u, err := snakeapi.ParseURL(typed); (err != nil) != (want == "") || err == nil && u.String() != want {
			t.Errorf("%q reads as %v, %v", typed, u, err)
		}
	}
}

func TestStepReadsCasesAsTheyAreSaved(t *testing.T) {
	const (
		good = `{"ruleset":"solo","before":{"width":3,"height":3,"snakes":[{"id":"é","health":5,"body":[{"x":0,"y":0}]}]},"moves":{"é":"right"}}`
		want = `{"food":[],"snakes":[{"id":"é","health":4,"body":[{"x":1,"y":0}],"eliminatedCause":"","eliminatedBy":""}]}` + "\n"
	)
	var out strings.Builder
	if err := snakeapi.Step(strings.NewReader("\ufeff"+good+"\r\n\r\n "+good), &out); err != nil || out.String() != want+want {
		t.Errorf("got %q, %v", out.String(), err)
	}
	for word, edit := range map[string][2]string{
		"wrapped_constrictor": {"solo", "squad"}, "off the 3x3": {`"x":0`, `"x":3`}, "1 to 100": {`"health":5`, `"health":0`},
		"no such snake": {`{"é":`, `{"e":`}, "JSON": {"}}", "}"}, `no "before"`: {"before", "after"}, "segments": {`{"x":0,"y":0}`, ""},
	} {
		err := snakeapi.Step(strings.NewReader(good+"\n"+strings.Replace(good, edit[0], edit[1], 1)), io.Discard)
		if err == nil || !strings.HasPrefix(err.Error(), "line 2: ") || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want a word of %q", err, word)
		}
	}
}

func TestABotMayHangUpBetweenCalls(t *testing.T) {
	server := httptest.NewServer(scripted(func(w http.ResponseWriter, _ *http.Request, _ int) { fmt.Fprint(w, `{"move":"left"}`) }))
	defer server.Close()
	u, _ := snakeapi.ParseURL(server.URL)
	bot, err := snakeapi.Dial(t.Context(), u)
	if err != nil {
		t.Fatal(err)
	}
	defer bot.Close()
	server.CloseClientConnections()
	if move, err := bot.Move(t.Context(), &snakeapi.Request{Game: snakeapi.Game{Timeout: 60_000}}); move != grid.Left {
		t.Errorf("got %v, %v", move, err)
	}
}
