package rendezvous

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// ntfySilence is well over two of the keep-alives that ntfy sends every 45 s.
	ntfySilence = 2 * time.Minute
	// After a 429 that names no time. ntfy allows one more request every 5 s, and
	// bans those who keep asking.
	ntfyPause    = 30 * time.Second
	maxNtfyPause = time.Hour
	maxLine      = 16 << 10 // bytes
)

// Event is one line of ntfy's JSON stream.
type Event struct {
	Event   string `json:"event"`             // open, keepalive or message
	Message []byte `json:"message,omitempty"` // as base64, because ntfy carries text
}

// Ntfy is a server that speaks ntfy's HTTP API.
type Ntfy struct {
	URL *url.URL
	// Login, if set, is asked for each request.
	Login func() (user, password string)

	limited atomic.Pointer[LimitedError]
}

func (n *Ntfy) String() string { return name(n.URL) }

// Listen implements [Service].
func (n *Ntfy) Listen(ctx context.Context, topic string, ready func(Publish), deliver func([]byte)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	watchdog := time.AfterFunc(timeout, cancel)
	defer watchdog.Stop()
	stream, err := n.request(ctx, http.MethodGet, topic+"/json", "")
	if err != nil {
		return err
	}
	defer stream.Close()
	return readEvents(stream, func() { watchdog.Reset(ntfySilence) }, func() {
		ready(func(ctx context.Context, message []byte) error { return n.publish(ctx, topic, message) })
	}, deliver)
}

// readEvents follows a stream to its end. It calls alive after each line.
func readEvents(stream io.Reader, alive, opened func(), deliver func([]byte)) error {
	lines := bufio.NewScanner(stream)
	open := false
	for lines.Buffer(nil, maxLine); lines.Scan(); {
		var e Event
		switch err := json.Unmarshal(lines.Bytes(), &e); {
		case err == nil && e.Event == "open" && !open:
			open = true
			opened()
		case !open:
			return errors.New("something other than ntfy answered, perhaps this network's sign-in page")
		case err == nil && e.Event == "message" && len(e.Message) <= MaxMessage:
			deliver(e.Message)
		}
		alive()
	}
	return errors.New("it dropped the subscription")
}

func (n *Ntfy) publish(ctx context.Context, topic string, message []byte) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	receipt, err := n.request(ctx, http.MethodPost, topic, base64.StdEncoding.EncodeToString(message))
	if err != nil {
		return err
	}
	_, _ = io.CopyN(io.Discard, receipt, maxLine) // which lets the connection serve again
	return receipt.Close()
}

func (n *Ntfy) request(ctx context.Context, method, path, body string) (io.ReadCloser, error) {
	if limited := n.limited.Load(); limited != nil && time.Now().Before(limited.Until) {
		return nil, limited
	}
	request, err := http.NewRequestWithContext(ctx, method, n.URL.JoinPath(path).String(), strings.NewReader(body))
	if err != nil {
		return nil, plain(err)
	}
	request.Header.Set("User-Agent", "lancade")
	request.Header.Set("Cache", "no")    // or it keeps the message for 12 hours
	request.Header.Set("Firebase", "no") // or it sends Google a copy
	if n.Login != nil {
		request.SetBasicAuth(n.Login())
	}
	// A service does not get to send this machine elsewhere.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, plain(err)
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	_ = response.Body.Close()
	switch response.StatusCode {
	case http.StatusGone:
		return nil, ErrNoHost
	case http.StatusUnauthorized, http.StatusForbidden:
		return nil, ErrRefused
	case http.StatusTooManyRequests:
		pause := ntfyPause
		if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 32); err == nil {
			pause = min(time.Duration(seconds)*time.Second, maxNtfyPause)
		}
		limited := &LimitedError{time.Now().Add(pause)}
		n.limited.Store(limited)
		return nil, limited
	}
	return nil, fmt.Errorf("it answered with HTTP status %d", response.StatusCode)
}
