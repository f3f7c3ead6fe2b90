package netcode

import (
	"time"

	"lancade/games"
)

// On a path that loses packets, both sides say everything three times without
// waiting to be asked: a retransmission would come a round trip too late. On a
// clean path they say it once.
const (
	copies = 3

	inputGap  = 10 * time.Millisecond // between copies of an input
	updateGap = 30 * time.Millisecond // between copies of news

	probation = 24  // unbroken packets after which a new path counts as clean
	penalty   = 500 // the same, after a loss
)

// path judges a link by the sequence numbers that arrive on it.
type path struct {
	newest    int
	missed    int
	cleanFrom int  // the sequence number at which the last loss is forgiven
	peerLossy bool // the other direction, as the peer sees it
}

// arrive notes a packet, and reports whether it is the newest so far.
func (p *path) arrive(h header) bool {
	if h.Seq <= p.newest {
		return false
	}
	if h.Seq > p.newest+1 {
		p.missed += h.Seq - p.newest - 1
		p.cleanFrom = h.Seq + penalty
	}
	p.newest, p.peerLossy = h.Seq, h.Lossy
	return true
}

func (p *path) untried() bool { return p.newest < probation }

func (p *path) lossyInbound() bool { return p.untried() || p.newest < p.cleanFrom }

func (p *path) lossy() bool { return p.lossyInbound() || p.peerLossy }

// viewEvery is the fewest ticks between two updates.
func viewEvery(t games.Traits) int { return max(t.ViewEvery, 1) }

// copyEvery is the ticks between two copies of the same news.
func copyEvery(t games.Traits) int { return max(viewEvery(t), t.Ticks(updateGap-1)+1) }
