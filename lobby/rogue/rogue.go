// Package rogue plays the guest that a room must withstand. Each trick comes in
// by a link of its own, breaks one rule, and reports what the room did about it.
package rogue

import (
	"context"
	"errors"
	"math"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/client"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode/link"
)

// patience is how long a room gets to react.
const patience = protocol.GreetingTimeout + 2*time.Second

// Why a trick has no reason to report.
var (
	ErrUnpunished = errors.New("the room put up with it")
	ErrNoChance   = errors.New("there was no chance to try it")
)

// Rogue is a guest who cheats.
type Rogue struct {
	// Guest is who it claims to be. It only ever watches, so that being thrown out
	// again and again leaves no trail of seats for bots to cover.
	Guest client.Config
	Dial  func(context.Context) (link.Link, error)
}

// Trick is one way to misbehave. Play returns the reason that the room gave for
// closing the link.
type Trick struct {
	Name string
	Play func(context.Context) (reason string, err error)
}

// Tricks returns them all.
func (r Rogue) Tricks() []Trick {
	return []Trick{
		{"host-only command", r.inside(false, request(&room.Remove{Member: 1}))},
		{"inputs for other seats", r.inside(false, request(&room.Tick{Inputs: []games.Input{{Press: 1}}}))},
		{"input without a seat", r.inside(true, inputs(0, 1))},
		{"impossible moves", r.inside(true, inputs(5, 1))},
		{"far-off tick", r.inside(true, inputs(0, games.MaxTick))},
		{"request flood", r.inside(false, func(l link.Link, now client.Snapshot) {
			for range 1000 {
				request(&room.Ready{})(l, now)
			}
		})},
		{"datagram flood", r.inside(false, func(l link.Link, _ client.Snapshot) {
			for range 150 {
				for range 20 {
					l.SendDatagram([]byte{byte(protocol.Probe)})
				}
				time.Sleep(5 * time.Millisecond)
			}
		})},
		{"oversized message", r.inside(false, func(l link.Link, _ client.Snapshot) { l.Send(make([]byte, 16*link.MaxRequest)) })},
		{"truncated message", r.inside(false, func(l link.Link, _ client.Snapshot) {
			whole := protocol.Message(protocol.Request, &room.Request{Command: &room.Say{Text: "cut short"}})
			l.Send(whole[:len(whole)/2])
		})},
		{"stolen name", r.stealName},
		{"half-open handshake", r.sayNothing},
	}
}

type act func(link.Link, client.Snapshot)

func request(command room.Command) act {
	return func(l link.Link, _ client.Snapshot) {
		l.Send(protocol.Message(protocol.Request, &room.Request{Command: command}))
	}
}

// inputs forges a report of one input, which claims that some came before it.
// The fields are those of netcode's report.
func inputs(before, tick int) act {
	return func(l link.Link, now client.Snapshot) {
		const farAhead = 1 << 20 // of the sequence numbers that the honest client has used
		for try := range 5 {     // datagrams get lost
			fields := numbers{farAhead + try, now.Round.Number % 32 << 2, 0, 0, 1, before, tick - 1, math.MaxUint16, math.MaxUint16}
			l.SendDatagram(protocol.Message(protocol.Round, fields))
		}
	}
}

type numbers []int

func (n numbers) Code(c *wire.Codec) {
	for i := range n {
		c.Int(&n[i], 0, math.MaxInt32)
	}
}

func (r Rogue) enter(ctx context.Context, name string) (*client.Client, link.Link, error) {
	l, err := r.Dial(ctx)
	if err != nil {
		return nil, nil, err
	}
	guest := r.Guest
	guest.Name, guest.Watch = name, true
	c, err := client.Join(ctx, l, guest)
	return c, l, err
}

// inside makes a trick of something that a member does.
func (r Rogue) inside(needsRound bool, misbehave act) func(context.Context) (string, error) {
	return func(ctx context.Context) (string, error) {
		c, l, err := r.enter(ctx, r.Guest.Name)
		if err != nil {
			return "", err
		}
		defer leave(c)
		now := c.Snapshot()
		if needsRound && (now.Phase != room.Playing || now.Round.Over) {
			return "", ErrNoChance
		}
		misbehave(l, now)
		select {
		case <-c.Done():
			return verdict(c.Snapshot().Err)
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(patience):
			if c.Snapshot().Round.Number != now.Round.Number || c.Snapshot().Phase != now.Phase && needsRound {
				return "", ErrNoChance
			}
			return "", ErrUnpunished
		}
	}
}

func leave(c *client.Client) {
	c.Leave()
	<-c.Done()
}

func verdict(err error) (string, error) {
	_, refused := errors.AsType[*client.RefusedError](err)
	if _, taken := errors.AsType[*room.NameTakenError](err); refused || taken {
		return err.Error(), nil
	}
	return "", err
}

// stealName asks for the first member's name, with an invisible difference.
func (r Rogue) stealName(ctx context.Context) (string, error) {
	scout, _, err := r.enter(ctx, r.Guest.Name)
	if err != nil {
		return "", err
	}
	defer leave(scout)
	thief, _, err := r.enter(ctx, "\u2060"+scout.Snapshot().Members[0].Name)
	if err != nil {
		return verdict(err)
	}
	leave(thief)
	return "", ErrUnpunished
}

func (r Rogue) sayNothing(ctx context.Context) (string, error) {
	l, err := r.Dial(ctx)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, patience, ErrUnpunished)
	defer cancel()
	context.AfterFunc(ctx, func() { l.Close(protocol.Farewell) })
	err = l.Receive(func(link.Packet) {})
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	return text.Chat(err.Error()), nil
}
