package relay

import (
	"crypto/hmac"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"lancade/lobby/rendezvous"
)

// Limits on the rendezvous.
const (
	maxRooms          = 256
	maxWaitingGuests  = 64 // of one room
	messagesPerSecond = 50 // of one room, and four times as many at once
	backlog           = 64 // messages for one listener

	keepAliveEvery = 45 * time.Second
	writeWait      = 10 * time.Second
)

// board is the rendezvous. A topic exists only while a host listens to it, and
// nothing is stored.
type board struct {
	secret string

	mu     sync.Mutex
	topics map[string]*topic
}

type topic struct {
	hosts     int
	listeners map[chan []byte]bool
	limiter   *rate.Limiter
}

func newBoard(secret string) *board { return &board{secret: secret, topics: map[string]*topic{}} }

func (b *board) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{topic}/json", b.stream)
	mux.HandleFunc("POST /{topic}", b.publish)
	return mux
}

func (b *board) open(name string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.topics[name] != nil
}

// subscribe returns an HTTP status.
func (b *board) subscribe(name string, host bool, inbox chan []byte) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.topics[name]
	switch {
	case t == nil && !host:
		return http.StatusGone
	case t == nil && len(b.topics) == maxRooms, !host && len(t.listeners)-t.hosts == maxWaitingGuests:
		return http.StatusServiceUnavailable
	case t == nil:
		t = &topic{listeners: map[chan []byte]bool{}, limiter: rate.NewLimiter(messagesPerSecond, 4*messagesPerSecond)}
		b.topics[name] = t
	}
	if t.listeners[inbox] = host; host {
		t.hosts++
	}
	return http.StatusOK
}

func (b *board) unsubscribe(name string, inbox chan []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.topics[name]
	if t == nil {
		return
	}
	if t.listeners[inbox] {
		t.hosts--
	}
	if delete(t.listeners, inbox); t.hosts == 0 {
		for guest := range t.listeners {
			close(guest)
		}
		delete(b.topics, name)
	}
}

// mayHost checks the login that [Rendezvous] sends.
func (b *board) mayHost(name, escapedUser, proof string) bool {
	user, _ := url.QueryUnescape(escapedUser)
	topic, fresh := topicOf(user, time.Now())
	return fresh && topic == name && hmac.Equal([]byte(proof), []byte(hostProof(sign(b.secret, user))))
}

func (b *board) stream(w http.ResponseWriter, r *http.Request) {
	name, inbox := r.PathValue("topic"), make(chan []byte, backlog)
	user, proof, host := r.BasicAuth()
	status := http.StatusUnauthorized
	if !host || b.mayHost(name, user, proof) {
		status = b.subscribe(name, host, inbox)
	}
	if w.WriteHeader(status); status != http.StatusOK {
		return
	}
	defer b.unsubscribe(name, inbox)
	control, lines, keepAlive := http.NewResponseController(w), json.NewEncoder(w), time.Tick(keepAliveEvery)
	for next := (rendezvous.Event{Event: "open"}); ; {
		if control.SetWriteDeadline(time.Now().Add(writeWait)) != nil || lines.Encode(next) != nil || control.Flush() != nil {
			return
		}
		select {
		case message, open := <-inbox:
			if next = (rendezvous.Event{Event: "message", Message: message}); !open {
				return
			}
		case <-keepAlive:
			next = rendezvous.Event{Event: "keepalive"}
		case <-r.Context().Done():
			return
		}
	}
}

func (b *board) publish(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(writeWait))
	body := http.MaxBytesReader(w, r.Body, int64(base64.StdEncoding.EncodedLen(rendezvous.MaxMessage)))
	message, err := io.ReadAll(base64.NewDecoder(base64.StdEncoding, body))
	b.mu.Lock()
	defer b.mu.Unlock()
	switch t := b.topics[r.PathValue("topic")]; {
	case err != nil:
		w.WriteHeader(http.StatusBadRequest)
	case t == nil:
		w.WriteHeader(http.StatusGone)
	case !t.limiter.Allow():
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	default:
		for inbox := range t.listeners {
			select {
			case inbox <- message:
			default: // its guest asks again
			}
		}
	}
}
