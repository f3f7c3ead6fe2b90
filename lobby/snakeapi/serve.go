package snakeapi

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"lancade/games/battlesnake/brain"
	"lancade/games/dice"
)

// maxMinds bounds how many snakes our bot remembers for. An engine may never send /end.
const maxMinds = 256

// mind is our bot in one game.
type mind struct {
	mu    sync.Mutex
	brain *brain.Brain
	ids   []string // of the snakes, by the brain's numbers
	used  int      // the server's count of calls, at its last
}

// mindKey is a digest of the IDs of a game and a snake, so it has a fixed size.
type mindKey [sha256.Size]byte

type botServer struct {
	mu    sync.Mutex
	minds map[mindKey]*mind
	calls int
}

// Handler offers the built-in bot as an HTTP snake. It can play any number of
// snakes and games at once, and the same requests get the same moves.
func Handler(release string) http.Handler {
	s := &botServer{minds: map[mindKey]*mind{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, Info{APIVersion: "1", Author: "lancade", Version: release, Look: Look{"#ffc145", "default", "default"}})
	})
	mux.Handle("POST /start", handle(s.forget))
	mux.Handle("POST /move", handle(s.move))
	mux.Handle("POST /end", handle(s.forget))
	return mux
}

func handle(act func(mindKey, *Request) (moveReply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		var r Request
		var answer moveReply
		err := json.NewDecoder(http.MaxBytesReader(w, request.Body, maxJSON)).Decode(&r)
		if err == nil {
			answer, err = act(sha256.Sum256(fmt.Appendf(nil, "%q%q", r.Game.ID, r.You.ID)), &r)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		reply(w, answer)
	}
}

func reply(w http.ResponseWriter, body any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has gone
}

func (s *botServer) forget(key mindKey, _ *Request) (moveReply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.minds, key)
	return moveReply{}, nil
}

func (s *botServer) move(key mindKey, r *Request) (moveReply, error) {
	m := s.mind(key, r)
	m.mu.Lock()
	defer m.mu.Unlock()
	sight, err := r.sight(&m.ids)
	if err != nil {
		return moveReply{}, err
	}
	m.brain.Observe(sight)
	return moveReply{m.brain.Choose(&sight.Snake(sight.You).Snake, 0).String()}, nil
}

// mind finds a snake's mind, or makes one in place of the longest unused.
func (s *botServer) mind(key mindKey, r *Request) *mind {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.minds[key]
	if m == nil {
		if len(s.minds) == maxMinds {
			oldest, used := key, s.calls+1
			for other, o := range s.minds {
				if o.used < used {
					oldest, used = other, o.used
				}
			}
			delete(s.minds, oldest)
		}
		// Not from the IDs, which other engines draw afresh for the same seed.
		m = &mind{brain: brain.New(dice.Seed{uint64(r.You.Head.X), uint64(r.You.Head.Y)})}
		s.minds[key] = m
	}
	s.calls++
	m.used = s.calls
	return m
}
