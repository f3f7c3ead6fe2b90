package snakeapi

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"lancade/games/battlesnake"
	"lancade/games/dice"
	"lancade/games/grid"
)

func FuzzStep(f *testing.F) {
	const before = `"before":{"width":3,"height":2,"food":[{"x":1,"y":0}],"hazards":[{"x":2,"y":0}],"snakes":[` +
		`{"id":"a","health":5,"body":[{"x":0,"y":0},{"x":0,"y":1}]},{"id":"b","health":1,"body":[{"x":2,"y":0}]}]}`
	for _, ruleset := range battlesnake.RulesetNames() {
		f.Add([]byte(`{"ruleset":"` + ruleset + `","hazardDamagePerTurn":-3,` + before + `,"moves":{"a":"right","b":"left"}}`))
	}
	f.Fuzz(func(t *testing.T, cases []byte) {
		var out bytes.Buffer
		_ = Step(bytes.NewReader(cases), &out) // the lines before an error count too
		for line := range bytes.Lines(out.Bytes()) {
			var after stepAfter
			if err := json.Unmarshal(line, &after); err != nil {
				t.Fatal(err)
			}
			for _, s := range after.Snakes {
				if s.Health < 0 || s.Health > battlesnake.MaxHealth || s.Health == 0 && s.Cause == "" {
					t.Errorf("a turn left %+v", s)
				}
			}
		}
	})
}

// FuzzOurBot sends two requests, since the second meets what the first left in memory.
func FuzzOurBot(f *testing.F) {
	for radius := range 3 {
		rules := battlesnake.Official()
		rules.Size, rules.Filter.Radius, rules.Ruleset = grid.Size{W: 4, H: 3}, radius, battlesnake.Ruleset(2*radius)
		g, bodies := battlesnake.New(rules, 2, dice.Seed{}), [2][]byte{}
		for i := range bodies {
			var sight battlesnake.Sight
			g.See(0, &sight)
			bodies[i], _ = json.Marshal(NewRequest(NewGame("g", &rules, 0), []Player{{ID: "a"}, {ID: "b"}}, &sight))
			g.Advance(make([]grid.Dir, 2))
		}
		f.Add(bodies[0], bodies[1])
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		bot := Handler("test")
		for _, body := range [][]byte{first, second} {
			w := httptest.NewRecorder()
			bot.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/move", bytes.NewReader(body)))
			if _, err := readMove(w.Body.Bytes()); err != nil && w.Code != http.StatusBadRequest {
				t.Errorf("it answered %d %s", w.Code, w.Body)
			}
		}
	})
}

func FuzzEncoder(f *testing.F) {
	f.Add("Snake 1", "#3366cc", 7)
	f.Add("\"Zoë\" <蛇>\\", "\x00\xff\u2028", -1)
	var e encoder
	f.Fuzz(func(t *testing.T, name, colour string, n int) {
		body := []grid.Point{{X: n, Y: 1}, {X: 2, Y: -n}}
		s := Snake{"id", name, "3", n, body, body[0], 4, "shout", "squad", Look{colour, "head", "tail"}}
		r := &Request{Game{ID: name, Timeout: n}, n + 1, Board{5, 6, []Snake{s, s}, body[:1], body[:0]}, s}
		plain, _ := json.Marshal(r)
		var got, want any
		if err := errors.Join(json.Unmarshal(e.encode(r), &got), json.Unmarshal(plain, &want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v\n got %s\nwant %s", err, e.out, plain)
		}
	})
}

func FuzzReply(f *testing.F) {
	f.Add("HTTP/1.1 200 OK\r\nContent-Length: 13\r\n\r\n{\"move\":\"up\"}")
	f.Add("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nf\r\n{\"move\":\"left\"}\r\n0\r\n\r\n")
	f.Add("HTTP/1.0 200 OK\n\n{\"move\":\"down\",\"shout\":\"\\u001b\"}")
	f.Add("HTTP/1.1 302 Found\r\nLocation: /\r\n\r\n")
	f.Fuzz(func(t *testing.T, reply string) {
		l := &line{limit: io.LimitedReader{R: strings.NewReader(reply)}, out: bufio.NewWriter(io.Discard)}
		l.in = bufio.NewReader(&l.limit)
		body, _, err := l.exchange(httptest.NewRequest(http.MethodPost, "/move", nil))
		if len(body) > maxReply || err != nil && body != nil {
			t.Errorf("it kept %d bytes, with the error %v", len(body), err)
		}
		if move, err := readMove(body); (err == nil) == (move == grid.None) {
			t.Errorf("%q reads as %v, %v", body, move, err)
		}
	})
}

func FuzzURL(f *testing.F) {
	f.Add("localhost:8000")
	f.Add(" <https://ada:secret@[::1]:80/my/snake?key=1>\n")
	f.Fuzz(func(t *testing.T, typed string) {
		if u, err := ParseURL(typed); err == nil && (u.Hostname() == "" || !strings.HasPrefix(u.JoinPath("move").String(), "http")) {
			t.Errorf("%q reads as %v", typed, u)
		}
	})
}
