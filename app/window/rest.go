package window

import (
	"time"

	"lancade/scenes/paint"
)

const (
	restAfter = 2 * time.Second        // without the focus or the pointer
	restNap   = 250 * time.Millisecond // between two looks for news
	// restLeap is the seconds that pass in one frame after news: enough to finish
	// whatever the news set in motion.
	restLeap = 30
)

// rest stills a window that nobody is using. Its clock stops, so that a frame
// differs from the last only if there is news, and only such frames are drawn.
type rest struct {
	usedAt  time.Time
	resting bool
	leaping bool // in this frame
	stale   bool // the window does not show this frame yet
	digest  uint64
}

// begin returns the seconds that a frame's clock moves on by, given the real ones.
func (r *rest) begin(now time.Time, used bool, dt float64) float64 {
	if used || r.usedAt.IsZero() {
		r.usedAt = now
	}
	if r.resting = now.Sub(r.usedAt) > restAfter; !r.resting {
		r.leaping = false
		return dt
	}
	if r.leaping = r.stale && !r.leaping; r.leaping {
		return restLeap
	}
	return 0
}

// end looks at the finished frame.
func (r *rest) end(c *paint.Canvas) {
	if r.stale = true; r.resting {
		digest := c.Digest()
		r.stale, r.digest = digest != r.digest, digest
	}
}
