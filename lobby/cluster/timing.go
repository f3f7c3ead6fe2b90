package cluster

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"time"

	"lancade/games/wire"
)

// Defaults and limits of [Timing].
const (
	DefaultHeartbeat = 50 * time.Millisecond
	MinHeartbeat     = 10 * time.Millisecond
	MaxHeartbeat     = 2 * time.Second

	DefaultMisses = 40
	MinMisses     = 3
	MaxMisses     = 10_000
)

// Timing says how soon a silent member is given up. A field left at 0 has its default.
type Timing struct {
	Heartbeat time.Duration
	Misses    int // heartbeats in a row, before eviction
}

// Check returns what is wrong with a timing that someone chose.
func (t Timing) Check() error {
	switch {
	case t.Heartbeat < MinHeartbeat || t.Heartbeat > MaxHeartbeat:
		return fmt.Errorf("the heartbeat must be from %v to %v, not %v", MinHeartbeat, MaxHeartbeat, t.Heartbeat)
	case t.Misses < MinMisses || t.Misses > MaxMisses:
		return fmt.Errorf("misses must be from %d to %d, not %d", MinMisses, MaxMisses, t.Misses)
	}
	return nil
}

// OrDefault fills in what is left at 0.
func (t Timing) OrDefault() Timing {
	return Timing{cmp.Or(t.Heartbeat, DefaultHeartbeat), cmp.Or(t.Misses, DefaultMisses)}
}

// Code implements [wire.Value].
func (t *Timing) Code(c *wire.Codec) {
	c.Int(&t.Heartbeat, MinHeartbeat, MaxHeartbeat)
	c.Int(&t.Misses, MinMisses, MaxMisses)
}

// nextBeat is a heartbeat, give or take a fifth. Raft waits for a whole number of
// them, so members that beat in step would tie one vote in six.
func (t Timing) nextBeat() time.Duration { return t.Heartbeat*4/5 + rand.N(t.Heartbeat*2/5) }

// The rest count heartbeats.

// election is the least silence after which a follower stands. Raft draws each
// wait from between that and twice that.
func (t Timing) election() int { return min(t.Misses, 6) }

// patience outlasts an election whose first vote is split.
func (t Timing) patience() int { return 4 * t.election() }

// cardGap is between two cards on a link.
func (t Timing) cardGap() int { return max(int(250*time.Millisecond/t.Heartbeat), 1) }

// linkLife is the silence after which a link is made afresh.
func (t Timing) linkLife() int { return max(t.patience(), 5*t.cardGap()) }
