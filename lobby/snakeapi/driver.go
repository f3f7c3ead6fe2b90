package snakeapi

import (
	"cmp"
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/games/grid"
	"lancade/lobby/server"
	"lancade/lobby/text"
)

// Driver seats a bot in a room's Flashlight Tag. The round keeps its own beat:
// each turn is asked for as it begins, and the reply counts if it comes before
// the next. In other games the room's own bot stands in.
type Driver struct {
	bot *Bot

	// Shared between the server's goroutine and Run.
	calls   chan call
	replies chan call
	latency atomic.Int64 // of the last move

	// The server goroutine's alone.
	round   int // the room's number of the last that the bot began
	playing bool
	about   Game
	players []Player
	sight   battlesnake.Sight
	move    grid.Dir // the last that counted
	pressed bool     // the round has been told of it this turn
}

// call is a request on its way to the bot, or a move on its way back.
type call struct {
	*Request
	step     callStep
	deadline time.Time // zero if the request's own time-out ends first
	move     grid.Dir
}

type callStep uint8

const (
	startCall callStep = iota
	moveCall
	endCall
)

// maxCalls is more than can pile up, since every call ends within about a turn.
const maxCalls = 16

var _ server.Driver = (*Driver)(nil)

// NewDriver takes over a bot, and closes it when it has run.
func NewDriver(bot *Bot) *Driver {
	return &Driver{bot: bot, calls: make(chan call, maxCalls), replies: make(chan call, maxCalls)}
}

// Name implements [server.Driver]. It does not show guests the URL.
func (d *Driver) Name() string { return cmp.Or(text.Name(d.bot.Info.Author), "Battlesnake") }

// Follow implements [server.Driver].
func (d *Driver) Follow(at server.Seating) {
	turn, period, seated := flashlight.TurnOf(at.State)
	if d.playing && (!seated || at.Round.Number != d.round) {
		d.end()
	}
	begins := seated && at.Round.Number != d.round
	if !begins && (!d.playing || turn == d.sight.Turn) {
		return
	}
	flashlight.See(at.State, at.Seat, &d.sight)
	var deadline time.Time
	if timeout := time.Duration(period) * time.Second / flashlight.TickRate; begins {
		d.begin(at, timeout)
	} else {
		deadline = time.Now().Add(timeout)
	}
	d.pressed = false
	if at.Round.Over {
		d.end()
	} else if d.sight.Snake(d.sight.You).Alive() {
		d.players[at.Seat].Latency = time.Duration(d.latency.Load())
		d.send(moveCall, deadline)
	}
}

func (d *Driver) begin(at server.Seating, timeout time.Duration) {
	d.round, d.playing, d.move = at.Round.Number, true, grid.Up
	d.about, d.players = NewGame(uuid(at.Room, d.round), &d.sight.Rules, timeout), nil
	for i, seat := range at.Round.Seats {
		d.players = append(d.players, Player{ID: uuid(d.about.ID, i), Name: seat.Name, Look: Look{"#888888", "default", "default"}})
	}
	d.players[at.Seat].Look = d.bot.Info.Look
	d.send(startCall, time.Time{})
}

func (d *Driver) end() {
	d.playing = false
	d.send(endCall, time.Time{})
}

func (d *Driver) send(step callStep, deadline time.Time) {
	offer(d.calls, call{Request: NewRequest(d.about, d.players, &d.sight), step: step, deadline: deadline})
}

func offer(to chan<- call, c call) {
	select {
	case to <- c:
	default:
	}
}

// Input implements [server.Driver].
func (d *Driver) Input() (games.Input, bool) {
	for range len(d.replies) {
		if reply := <-d.replies; reply.Game.ID == d.about.ID && reply.Turn == d.sight.Turn {
			d.move, d.pressed = reply.move, false
		}
	}
	if !d.playing || d.pressed {
		return games.Input{}, d.playing
	}
	d.pressed = true
	return flashlight.Move(d.move), true
}

// Run implements [server.Driver].
func (d *Driver) Run(ctx context.Context, log *slog.Logger) {
	defer d.bot.Close()
	var unended *Request // the last of a game whose end the bot has not been told
	warned := false      // once a game is enough
	for {
		select {
		case <-ctx.Done():
			if unended != nil {
				d.bot.End(ctx, unended)
			}
			return
		case c := <-d.calls:
			switch unended = c.Request; c.step {
			case startCall:
				d.bot.Start(ctx, c.Request)
				warned = false
			case moveCall:
				if err := d.ask(ctx, c); err != nil && !warned && ctx.Err() == nil {
					log.Warn("a bot repeats its last move", "snake", c.You.Name, "turn", c.Turn, "err", err)
					warned = true
				}
			case endCall:
				d.bot.End(ctx, c.Request)
				unended = nil
			}
		}
	}
}

func (d *Driver) ask(ctx context.Context, c call) (err error) {
	if !c.deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, c.deadline)
		defer cancel()
	}
	began := time.Now()
	c.move, err = d.bot.Move(ctx, c.Request)
	d.latency.Store(int64(time.Since(began)))
	if err == nil {
		offer(d.replies, c)
	}
	return err
}
