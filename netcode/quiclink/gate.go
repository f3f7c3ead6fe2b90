package quiclink

import (
	"sync"
	"time"

	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"

	"lancade/netcode/link"
)

// gateWidth is how many unsent datagrams quic-go may hold.
const gateWidth = 2

// datagramGate keeps quic-go's queue of datagrams nearly empty. Left alone, that
// queue grows to 32 on a congested path, which is seconds of stale state, and
// then blocks the sender.
//
// quic-go tells only its tracer when a datagram leaves, so the gate is the
// connection's tracer. On a clear path a datagram goes straight through, with no
// goroutine in between.
type datagramGate struct {
	mu       sync.Mutex
	transmit func([]byte) error
	unsent   int
	held     link.DatagramQueue
}

// open connects the gate to quic-go's queue, once the handshake is done.
func (g *datagramGate) open(transmit func([]byte) error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.transmit = transmit
}

func (g *datagramGate) send(datagram []byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.unsent < gateWidth {
		g.pass(datagram)
	} else {
		g.held.Push(datagram, time.Now())
	}
}

func (g *datagramGate) pass(datagram []byte) {
	if g.transmit(datagram) == nil {
		g.unsent++
	}
}

// RecordEvent implements [qlogwriter.Recorder].
func (g *datagramGate) RecordEvent(event qlogwriter.Event) {
	packet, ok := event.(qlog.PacketSent)
	if !ok {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, frame := range packet.Frames {
		if _, ok := frame.Frame.(*qlog.DatagramFrame); ok {
			g.unsent--
		}
	}
	for g.unsent < gateWidth {
		datagram, ok := g.held.Pop()
		if !ok {
			return
		}
		g.pass(datagram)
	}
}

// Close implements [qlogwriter.Recorder].
func (*datagramGate) Close() error { return nil }

// AddProducer implements [qlogwriter.Trace].
func (g *datagramGate) AddProducer() qlogwriter.Recorder { return g }

// SupportsSchemas implements [qlogwriter.Trace].
func (*datagramGate) SupportsSchemas(schema string) bool { return schema == qlog.EventSchema }
