package netcode

import (
	"slices"
	"time"
)

const (
	clockSamples = 32
	clockMemory  = 6 * time.Second // a path that changed is believed after this long

	slewShare = 20                     // the clock runs at most one part in this fast or slow
	jumpAbove = 200 * time.Millisecond // an error too large to slew away
)

// clock maps the player's time to the round's. Each packet that crosses the
// link gives one sample of the instant at which the round was at tick 0, off by
// that packet's delay. The clock follows nearly the slowest of them, so its
// allowance grows and shrinks with the jitter.
type clock struct {
	// ahead is set for the clock that inputs are stamped by, which must run
	// ahead of the server. The clock that others are shown by runs behind it.
	ahead bool

	samples []sample
	target  time.Time
	zero    time.Time // slews toward target, so that motion stays smooth
	steered time.Time
}

type sample struct{ taken, zero time.Time }

func (c *clock) set() bool { return len(c.samples) > 0 }

// observe takes a sample. The clock will keep margin in hand beyond it.
func (c *clock) observe(now, zero time.Time, margin time.Duration) {
	first := !c.set()
	c.steer(now)
	c.samples = slices.DeleteFunc(c.samples, func(s sample) bool { return now.Sub(s.taken) > clockMemory })
	if len(c.samples) == clockSamples {
		c.samples = slices.Delete(c.samples, 0, 1)
	}
	c.samples = append(c.samples, sample{now, zero})

	sign := time.Duration(1)
	if c.ahead {
		sign = -1
	}
	var space [clockSamples]time.Duration
	delays := space[:len(c.samples)]
	for i, s := range c.samples {
		delays[i] = sign * s.zero.Sub(zero)
	}
	slices.Sort(delays)
	// Leaving out the slowest eighth keeps one hiccup from costing seconds of
	// lag. Half the spread makes up for it where delays vary all the time.
	slow := delays[len(delays)-1-len(delays)/8]
	c.target = zero.Add(sign * (slow + (slow-delays[0])/2 + margin))
	if first {
		c.zero = c.target
	}
}

// read returns the time since the round's tick 0.
func (c *clock) read(now time.Time) time.Duration {
	c.steer(now)
	return now.Sub(c.zero)
}

func (c *clock) steer(now time.Time) {
	if !now.After(c.steered) {
		return
	}
	off := c.target.Sub(c.zero)
	// During the countdown nothing moves, so nobody sees a jump.
	if off.Abs() < jumpAbove && now.After(c.zero) {
		most := now.Sub(c.steered) / slewShare
		off = min(max(off, -most), most)
	}
	c.zero, c.steered = c.zero.Add(off), now
}

// Lead is the clock of a server that passes inputs on to another, which ticks.
// It is ahead of that one by the time that they take to get there.
type Lead struct{ clock clock }

// Observe notes that what was due to leave at one time arrived at another,
// counted from the round's tick 0.
func (l *Lead) Observe(now, left time.Time, arrived time.Duration) {
	zero := left.Add(-arrived)
	if !l.clock.set() || zero.Sub(l.clock.target) > MaxPrediction/2 {
		l.clock = clock{ahead: true} // no delay explains that: the round was held up
	}
	const margin = 2 * time.Millisecond
	l.clock.observe(now, zero, margin)
}

// Zero returns when tick 0 is by this clock, once it has been set.
func (l *Lead) Zero(now time.Time) (time.Time, bool) {
	return now.Add(-l.clock.read(now)), l.clock.set()
}
