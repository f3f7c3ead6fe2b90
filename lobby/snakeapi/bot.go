package snakeapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"lancade/games/grid"
)

// greetingTime is how long a bot has to say who it is. It may have to wake up first.
const greetingTime = 5 * time.Second

// Info is a bot's answer to GET /.
type Info struct {
	APIVersion string `json:"apiversion"`
	Author     string `json:"author"`
	Look
	Version string `json:"version"`
}

// Bot is somebody's snake at a URL. Make one call at a time.
type Bot struct {
	Info Info

	start, move, end *http.Request
	encoder          encoder
	line             line
}

// ParseURL reads a bot's address as a person types it.
func ParseURL(typed string) (*url.URL, error) {
	text := strings.Trim(typed, " \t\r\n\u00a0\"'<>")
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return nil, fmt.Errorf("%q is not a bot's URL, such as http://localhost:8000", typed)
	}
	if u.Path == "" {
		u.Path = "/"
	}
	return u, nil
}

// Dial asks the bot at a URL who it is. Close it after use.
func Dial(ctx context.Context, u *url.URL) (*Bot, error) {
	post := func(path string) *http.Request { return newCall(http.MethodPost, u.JoinPath(path)) }
	b := &Bot{start: post("start"), move: post("move"), end: post("end")}
	ctx, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	reply, err := b.line.call(ctx, newCall(http.MethodGet, u), nil)
	if err == nil && json.Unmarshal(reply, &b.Info) != nil {
		err = errors.New("its answer is not the JSON of a Battlesnake")
	}
	if err != nil {
		b.Close()
		return nil, fmt.Errorf("no Battlesnake answers at %s: %w", u.Redacted(), err)
	}
	return b, nil
}

// Close drops the connection that is kept between calls.
func (b *Bot) Close() { b.line.close() }

// newCall returns the head of a request, which serves any number of times.
func newCall(method string, u *url.URL) *http.Request {
	request := &http.Request{Method: method, URL: u, Header: http.Header{}}
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/json")
	}
	if password, _ := u.User.Password(); u.User != nil {
		request.SetBasicAuth(u.User.Username(), password)
	}
	return request
}

// post sends a request, and waits no longer than the time-out that it names.
func (b *Bot) post(ctx context.Context, head *http.Request, r *Request) ([]byte, error) {
	body := b.encoder.encode(r)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(r.Game.Timeout)*time.Millisecond)
	defer cancel()
	return b.line.call(ctx, head, body)
}

// Start tells the bot that a game begins. Its reply does not matter.
func (b *Bot) Start(ctx context.Context, r *Request) { _, _ = b.post(ctx, b.start, r) }

// End tells the bot that a game is over, even one that was cut short by ctx.
func (b *Bot) End(ctx context.Context, r *Request) {
	_, _ = b.post(context.WithoutCancel(ctx), b.end, r)
}

type moveReply struct {
	Move string `json:"move,omitempty"`
}

// Move asks the bot for its move. After an error it is to repeat its last.
func (b *Bot) Move(ctx context.Context, r *Request) (grid.Dir, error) {
	body, err := b.post(ctx, b.move, r)
	if errors.Is(err, context.DeadlineExceeded) {
		return grid.None, fmt.Errorf("it took over %d ms", r.Game.Timeout)
	} else if err != nil {
		return grid.None, err
	}
	return readMove(body)
}

func readMove(body []byte) (grid.Dir, error) {
	var reply moveReply
	if err := json.Unmarshal(body, &reply); err != nil {
		return grid.None, fmt.Errorf("its answer is malformed: %w", err)
	}
	if move := parseMove(reply.Move); move != grid.None {
		return move, nil
	}
	return grid.None, fmt.Errorf("%.20q is not up, down, left or right", reply.Move)
}
