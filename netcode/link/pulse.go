package link

import (
	"sync/atomic"
	"time"
)

// Pulse is when a packet of any kind last came from a peer. Congestion control
// may hold back all that a peer says for seconds, but never its acknowledgements,
// so this tells a choked peer from a dead one. It is safe from any goroutine.
type Pulse struct{ last atomic.Pointer[time.Time] }

// Beat notes a packet.
func (p *Pulse) Beat() { p.last.Store(new(time.Now())) }

// Within reports whether a packet has come lately. A nil pulse never beats.
func (p *Pulse) Within(d time.Duration) bool {
	if p == nil {
		return false
	}
	last := p.last.Load()
	return last != nil && time.Since(*last) < d
}
