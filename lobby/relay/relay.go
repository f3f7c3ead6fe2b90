// Package relay is a rendezvous, STUN and TURN server on one port, for one group
// of friends. UDP is STUN and TURN. TCP is TURN or, for the rendezvous, the part
// of ntfy's HTTP API that Lancade uses.
package relay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/turn/v5"

	"lancade/lobby/lan"
)

// Limits on TCP connections.
const (
	maxConnections        = 2048
	maxConnectionsPerAddr = 128
	firstByteWait         = 5 * time.Second
	// idleLimit outlasts the five minutes after which a TURN client refreshes.
	idleLimit = 11 * time.Minute
)

// Config describes a relay.
type Config struct {
	Listen   netip.AddrPort // the zero address for all of the machine's
	PublicIP netip.Addr     // IPv4, as players reach it
	Secret   string
	Log      *slog.Logger
}

// Relay is a running server.
type Relay struct {
	cfg   Config
	own   []netip.Addr // this machine's addresses
	tcp   *net.TCPListener
	udp   *turn.Server
	board *board

	connections *quota[netip.Addr]
	allocations *quota[string] // by topic
	ports       sync.Map       // the uint16 of each allocation
}

// Listen opens the relay's ports.
func Listen(cfg Config) (*Relay, error) {
	r := &Relay{
		cfg: cfg, own: lan.Addresses(), board: newBoard(cfg.Secret),
		connections: newQuota[netip.Addr](maxConnections, maxConnectionsPerAddr),
		allocations: newQuota[string](maxAllocations, maxAllocationsPerRoom),
	}
	var err error
	ip := cfg.Listen.Addr().AsSlice()
	if r.tcp, err = net.ListenTCP("tcp", &net.TCPAddr{IP: ip, Port: int(cfg.Listen.Port())}); err != nil {
		return nil, fmt.Errorf("cannot open the relay's port: %w", err)
	}
	udp, err := net.ListenUDP("udp4", &net.UDPAddr{IP: ip, Port: int(r.Addr().Port())})
	if err == nil {
		r.udp, err = r.serveTURN(udp)
	}
	if err != nil {
		_ = r.tcp.Close()
		return nil, fmt.Errorf("cannot open the relay's port: %w", err)
	}
	return r, nil
}

// Addr is where players reach the relay.
func (r *Relay) Addr() netip.AddrPort {
	return netip.AddrPortFrom(r.cfg.PublicIP, r.tcp.Addr().(*net.TCPAddr).AddrPort().Port())
}

// Serve runs the relay until ctx ends.
func (r *Relay) Serve(ctx context.Context) {
	web := &handoff{Listener: r.tcp, conns: make(chan net.Conn), done: ctx.Done()}
	server := &http.Server{
		Handler: r.board.handler(), ReadHeaderTimeout: firstByteWait, IdleTimeout: time.Minute, MaxHeaderBytes: 4 << 10,
		ErrorLog: slog.NewLogLogger(r.cfg.Log.Handler(), slog.LevelDebug),
	}
	go func() { _ = server.Serve(web) }() // it ends with ctx
	defer server.Close()
	defer r.udp.Close()
	context.AfterFunc(ctx, func() { _ = r.tcp.Close() })
	for {
		conn, err := r.tcp.AcceptTCP()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // out of files, which passes
			r.cfg.Log.Warn("cannot take a connection", "err", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		release, ok := r.connections.take(conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap())
		if !ok {
			_ = conn.Close()
			continue
		}
		stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
		go r.sort(&peeked{Conn: conn, reader: bufio.NewReader(conn), release: func() { stop(); release() }}, web)
	}
}

// sort tells TURN from HTTP. A STUN message starts with two zero bits, and no letter does.
func (r *Relay) sort(conn *peeked, web *handoff) {
	_ = conn.SetReadDeadline(time.Now().Add(firstByteWait))
	first, err := conn.reader.Peek(1)
	switch {
	case err != nil:
	case first[0]>>6 == 0:
		// With a server to itself, a connection's allocation ends when it does.
		if _, err := r.serveTURN(turn.NewSTUNConn(impatient{conn})); err == nil {
			return
		}
	default:
		select {
		case web.conns <- conn:
			return
		case <-web.done:
		}
	}
	_ = conn.Close()
}

// peeked is a connection whose first bytes have been looked at.
type peeked struct {
	net.Conn
	reader  *bufio.Reader
	release func()
}

func (c *peeked) Read(p []byte) (int, error) { return c.reader.Read(p) }

func (c *peeked) Close() error {
	c.release()
	return c.Conn.Close()
}

// impatient is a connection that closes when its peer stops sending or reading.
type impatient struct{ net.Conn }

func (c impatient) Read(p []byte) (int, error) {
	_ = c.SetDeadline(time.Now().Add(idleLimit))
	n, err := c.Conn.Read(p)
	if err != nil {
		_ = c.Close()
	}
	return n, err
}

// handoff is a listener for connections that have already been accepted.
type handoff struct {
	net.Listener
	conns chan net.Conn
	done  <-chan struct{}
}

func (h *handoff) Accept() (net.Conn, error) {
	select {
	case conn := <-h.conns:
		return conn, nil
	case <-h.done:
		return nil, net.ErrClosed
	}
}

// quota counts what is in use, in all and by each owner.
type quota[Owner comparable] struct {
	mu           sync.Mutex
	left, forOne int
	used         map[Owner]int
}

func newQuota[Owner comparable](total, forOne int) *quota[Owner] {
	return &quota[Owner]{left: total, forOne: forOne, used: map[Owner]int{}}
}

// take claims one, if there is room. Only the first call of release counts.
func (q *quota[Owner]) take(owner Owner) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.left == 0 || q.used[owner] == q.forOne {
		return nil, false
	}
	q.left--
	q.used[owner]++
	return sync.OnceFunc(func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.left++
		if q.used[owner]--; q.used[owner] == 0 {
			delete(q.used, owner)
		}
	}), true
}
