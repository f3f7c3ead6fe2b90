package client

import (
	"context"
	"time"

	"lancade/games"
	"lancade/games/dice"
	"lancade/lobby/room"
	"lancade/netcode"
)

// stalled is how long without a call of Steer means that the window has stopped,
// as it does while being dragged. Whatever it held is then let go.
const stalled = 300 * time.Millisecond

// Steer takes the player's controls: those held now, and a press or 0. Call it
// on every frame of a round, and once more for each further press.
func (c *Client) Steer(held, press uint16) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.playing() && !c.now.Round.Over {
		c.steeredAt = time.Now()
		c.predictor.Steer(c.steeredAt, held, press)
		c.flush(c.steeredAt)
	}
}

// Frame returns what to draw of the round with a number, or false if no view of
// it has come. Over the results it still gives the last round's end. Only one
// goroutine may call it, once per frame and after Steer.
func (c *Client) Frame(round int) (netcode.Frame, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if round == 0 || round != c.round {
		return netcode.Frame{}, false
	}
	return c.predictor.Frame(time.Now())
}

// Stats describes how the visit has gone so far.
func (c *Client) Stats() netcode.Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.predictor.Stats()
}

func (c *Client) playing() bool {
	return c.now.Err == nil && c.round != 0 && c.now.Phase == room.Playing
}

// flush lets the predictor report, and sets the timer for its next report.
func (c *Client) flush(now time.Time) {
	if !c.playing() {
		return
	}
	if now.Sub(c.steeredAt) > stalled {
		c.predictor.Steer(now, 0, 0)
	}
	c.timer.Reset(c.predictor.Flush(now))
}

func (c *Client) onTimer() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flush(time.Now())
}

// Autoplay readies up for every match and lets the game's bot play, until ctx
// or the visit ends.
func (c *Client) Autoplay(ctx context.Context, seed dice.Seed) {
	pilot := autopilot{dice: dice.New(seed)}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-c.ctx.Done():
			return
		case <-c.changed:
		case <-timer.C:
		}
		timer.Reset(pilot.fly(c))
	}
}

type autopilot struct {
	dice    dice.Dice
	bot     games.Bot
	round   int       // the one that bot plays
	askedAt time.Time // when it last said that it is ready
}

// fly does what there is to do now, and returns how long until there is more.
func (a *autopilot) fly(c *Client) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	const idle, askAgain = time.Hour, 500 * time.Millisecond
	now, me := time.Now(), c.now.Me
	switch {
	case me.Watches():
		return idle
	case !c.playing() && !me.Ready || me.SitsOut:
		if now.Sub(a.askedAt) >= askAgain {
			a.askedAt = now
			c.request(&room.Ready{On: true})
		}
		return askAgain - now.Sub(a.askedAt)
	case !c.playing() || c.now.Seat == games.Watcher || c.now.Round.Over:
		return idle
	case a.round != c.round:
		a.round, a.bot = c.round, c.now.Rules.NewBot(c.now.Settings, a.dice.Seed())
	}
	c.steeredAt = now
	wait := c.predictor.Play(now, a.bot)
	c.flush(now)
	return wait
}
