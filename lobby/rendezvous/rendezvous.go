// Package rendezvous passes short messages between strangers' machines through
// public services. A service is trusted with nothing: its users seal what they send.
package rendezvous

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/url"
	"strings"
	"time"
)

// MaxMessage is the most bytes that are delivered. As base64 they fit ntfy's 4,096.
const MaxMessage = 3000

// timeout bounds subscribing, and publishing one message.
const timeout = 8 * time.Second

// Publish sends a message to all who listen to a topic just now, the sender included.
type Publish func(ctx context.Context, message []byte) error

// Service is one rendezvous.
type Service interface {
	// Listen subscribes to a topic, calls ready, and then deliver for each
	// message, until ctx ends or the subscription drops. Neither may block.
	Listen(ctx context.Context, topic string, ready func(Publish), deliver func(message []byte)) error
	// String names the service, without its password.
	String() string
}

// What a relay's rendezvous may answer.
var (
	ErrNoHost  = errors.New("no room is waiting there")
	ErrRefused = errors.New("it refused the secret or password")
)

// LimitedError means that a service wants no requests from this address for a while.
type LimitedError struct{ Until time.Time }

func (*LimitedError) Error() string { return "it has had too many requests from this network" }

// Parse reads a service's URL: https or http for ntfy, and tcp, tls, ws or wss for MQTT.
func Parse(text string) (Service, error) {
	const forms = "a rendezvous looks like https://ntfy.sh, tcp://HOST:1883 or wss://HOST:8081"
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Hostname() == "" {
		return nil, errors.New(forms)
	}
	port := ""
	switch u.Scheme {
	case "http", "https":
		return &Ntfy{URL: u}, nil
	case "tcp", "mqtt":
		port = "1883"
	case "tls", "ssl", "mqtts":
		port = "8883"
	case "ws", "wss":
	default:
		return nil, errors.New(forms)
	}
	if u.Port() == "" && port != "" {
		u.Host = net.JoinHostPort(u.Hostname(), port)
	}
	return mqtt{u}, nil
}

func name(u *url.URL) string { return u.Scheme + "://" + u.Host }

// Pauses between subscriptions. The first is short, for a guest who is waiting.
const (
	firstPause = time.Second
	lastPause  = 2 * time.Minute
)

// Keep stays subscribed until ctx ends. It calls changed with a way to publish
// whenever there is a subscription, and with the cause whenever there is none.
func Keep(ctx context.Context, s Service, topic string, changed func(Publish, error), deliver func([]byte)) {
	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		began := time.Now()
		err := s.Listen(ctx, topic, func(publish Publish) { changed(publish, nil) }, deliver)
		if ctx.Err() != nil {
			return
		}
		changed(nil, err)
		if time.Since(began) > lastPause {
			pause = firstPause
		}
		// Chance keeps a service's users from all coming back at once.
		wait := pause/2 + rand.N(pause/2)
		if limited, ok := errors.AsType[*LimitedError](err); ok {
			wait = max(wait, time.Until(limited.Until))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
	}
}

// plain words a network error for players. It also drops the URL, which has the topic in it.
func plain(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("its name cannot be looked up")
	}
	if failed, ok := errors.AsType[net.Error](err); ok && failed.Timeout() || errors.Is(err, context.Canceled) {
		return errors.New("it does not answer")
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("it cannot be reached (%w)", failed.Err)
	}
	return err
}
