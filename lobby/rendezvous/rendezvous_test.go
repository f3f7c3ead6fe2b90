package rendezvous

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func serve(t *testing.T, handler http.HandlerFunc) Service {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	s, err := Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestNtfyIsAskedToKeepNothingAndIsLeftAloneAfterA429(t *testing.T) {
	var posts atomic.Int32
	s := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			fmt.Fprint(w, `{"event":"open"}`+"\n"+`{"event":"message","message":"not base64!"}`+"\n"+`{"event":"message","message":"aGk="}`+"\n")
			return
		}
		if body, _ := io.ReadAll(r.Body); string(body) != "aGk=" || r.Header.Get("Cache") != "no" || r.Header.Get("Firebase") != "no" {
			t.Errorf("posted %q with %v", body, r.Header)
		}
		posts.Add(1)
		w.WriteHeader(http.StatusTooManyRequests)
	})
	var publish Publish
	heard := ""
	if err := s.Listen(t.Context(), "topic", func(p Publish) { publish = p }, func(m []byte) { heard += string(m) }); err == nil || heard != "hi" {
		t.Fatalf("heard %q, then %v", heard, err)
	}
	for range 3 {
		if _, limited := errors.AsType[*LimitedError](publish(t.Context(), []byte("hi"))); !limited || posts.Load() != 1 {
			t.Errorf("limited: %t, after %d posts", limited, posts.Load())
		}
	}
}

func TestASignInPageIsNoRendezvous(t *testing.T) {
	for _, status := range []int{http.StatusOK, http.StatusFound} {
		s := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/elsewhere" {
				t.Error("followed a redirect")
			}
			http.Redirect(w, r, "/elsewhere", status)
		})
		if err := s.Listen(t.Context(), "topic", func(Publish) { t.Error("ready") }, nil); err == nil {
			t.Errorf("status %d is no error", status)
		}
	}
}

// failing counts its subscriptions.
type failing struct {
	Service
	err   func() error
	tries int
}

func (f *failing) Listen(context.Context, string, func(Publish), func([]byte)) error {
	f.tries++
	return f.err()
}

func TestKeepBacksOff(t *testing.T) {
	for _, c := range []struct {
		err         func() error
		least, most int
	}{
		{func() error { return io.EOF }, 30, 70},
		{func() error { return &LimitedError{time.Now().Add(25 * time.Minute)} }, 3, 3},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			s := &failing{err: c.err}
			if Keep(ctx, s, "topic", func(Publish, error) {}, nil); s.tries < c.least || s.tries > c.most {
				t.Errorf("%d tries in an hour of %v", s.tries, c.err())
			}
		})
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"  https://ntfy.sh/\r\n": "https://ntfy.sh", "TCP://ada:hush@broker.example": "tcp://broker.example:1883",
		"wss://broker.example:8081/mqtt": "wss://broker.example:8081", "ntfy.sh": "looks like", "unix:///run/x": "looks like",
	} {
		if s, err := Parse(text); err == nil && s.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v", text, s, err)
		}
	}
}
