package snakeapi

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// maxReply bounds a reply, headers included, in bytes.
const maxReply = 16 << 10

// line is one connection to one bot, kept between calls and used on the caller's
// goroutine. An http.Client hands each call through two goroutines more, which
// costs several times what a turn does. It would also follow redirects and ask
// proxies, where a line calls only the address that the host gave.
type line struct {
	conn  net.Conn // nil until it is needed, and after any failure
	limit io.LimitedReader
	in    *bufio.Reader
	out   *bufio.Writer
}

// call returns the body of a reply with status 200.
func (l *line) call(ctx context.Context, request *http.Request, body []byte) ([]byte, error) {
	kept := l.conn != nil
	reply, err := l.try(ctx, request, body)
	if err != nil && kept && l.limit.N == maxReply && ctx.Err() == nil {
		// Not a byte came back: the bot had hung up since the last call.
		reply, err = l.try(ctx, request, body)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return reply, nil
}

func (l *line) try(ctx context.Context, request *http.Request, body []byte) ([]byte, error) {
	if body != nil {
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	if l.conn == nil {
		if err := l.dial(ctx, request.URL); err != nil {
			return nil, err
		}
	}
	conn := l.conn
	inTime := context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Unix(1, 0)) })
	reply, reusable, err := l.exchange(request)
	if !inTime() || !reusable {
		l.close()
	}
	return reply, err
}

func (l *line) exchange(request *http.Request) (reply []byte, reusable bool, err error) {
	l.limit.N = maxReply
	if err := cmp.Or(request.Write(l.out), l.out.Flush()); err != nil {
		return nil, false, err
	}
	response, err := http.ReadResponse(l.in, request)
	if err == nil {
		reply, err = io.ReadAll(response.Body)
	}
	switch {
	case l.limit.N == 0:
		return nil, false, fmt.Errorf("its answer is over %d KiB", maxReply>>10)
	case err != nil:
		return nil, false, err
	case response.StatusCode != http.StatusOK:
		return nil, false, fmt.Errorf("it answered with status %d", response.StatusCode)
	}
	return reply, !response.Close && l.in.Buffered() == 0, nil
}

func (l *line) dial(ctx context.Context, to *url.URL) error {
	dial, port := new(net.Dialer).DialContext, "80"
	if to.Scheme == "https" {
		dial, port = new(tls.Dialer).DialContext, "443"
	}
	conn, err := dial(ctx, "tcp", net.JoinHostPort(to.Hostname(), cmp.Or(to.Port(), port)))
	if err != nil {
		return err
	}
	l.conn, l.limit.R = conn, conn
	if l.in == nil {
		const oneRequest = 16 << 10 // bytes; most then leave in one write
		l.in, l.out = bufio.NewReader(nil), bufio.NewWriterSize(nil, oneRequest)
	}
	l.in.Reset(&l.limit)
	l.out.Reset(conn)
	return nil
}

func (l *line) close() {
	if l.conn != nil {
		l.conn.Close()
		l.conn = nil
	}
}
