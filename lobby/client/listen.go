package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode/delta"
	"lancade/netcode/link"
)

// How a visit ends when the server goes.
var (
	ErrRoomClosed = errors.New(protocol.RoomClosed)
	ErrHostGone   = errors.New("the host stopped answering; their machine or the network may be down")
)

// RefusedError is the server's reason for keeping a guest out, or for ending
// their visit.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }

// listen reads the link for as long as it lasts.
func (c *Client) listen() {
	defer close(c.done)
	err := c.link.Receive(func(p link.Packet) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.now.Err != nil {
			return
		}
		c.heardAt = time.Now()
		if c.id == room.Server {
			if p.Reliable {
				c.takeAnswer(p.Data)
			}
		} else if err := c.take(p); err != nil {
			c.fail(fmt.Errorf("the room sent something that this program cannot use (%w)", err))
		}
	})
	switch closed, ok := errors.AsType[*link.ClosedError](err); {
	case ok && closed.Reason == protocol.RoomClosed:
		err = ErrRoomClosed
	case ok:
		err = &RefusedError{Reason: text.Chat(closed.Reason)}
	case errors.Is(err, link.ErrSilent):
		err = ErrHostGone
	}
	c.quit(err)
}

func (c *Client) takeAnswer(data []byte) {
	var greeting protocol.Greeting
	var answer protocol.Answer
	err := wire.Decode(data, &greeting)
	switch {
	case err == nil && greeting.Version != protocol.Version:
		c.fail(&protocol.MismatchError{Ours: c.cfg.Release, Theirs: greeting.Release, TheirVersion: greeting.Version})
	case err != nil || wire.Decode(greeting.Body, &answer) != nil:
		c.fail(errors.New("what answered there is not a Lancade room"))
	case answer.FreeName != "":
		c.fail(&room.NameTakenError{Name: text.Name(c.cfg.Name), Free: text.Name(answer.FreeName)})
	case answer.You == room.Server:
		c.fail(&RefusedError{Reason: text.Chat(answer.Reason)})
	default:
		c.id = answer.You
	}
}

func (c *Client) take(p link.Packet) error {
	kind, payload, err := protocol.Split(p.Data)
	switch {
	case err != nil:
		return err
	case kind == protocol.Round:
		return c.takeUpdate(payload)
	case kind == protocol.Ping && !p.Reliable:
		c.link.SendDatagram(p.Data)
		return nil
	case kind == protocol.Status && p.Reliable:
		return c.takeStatus(payload)
	case kind == protocol.Chat && p.Reliable:
		return c.takeLine(payload)
	}
	return wire.ErrMalformed
}

func (c *Client) takeStatus(change []byte) error {
	encoded, err := delta.Apply(nil, c.encoded, change, link.MaxMessage)
	if err != nil {
		return err
	}
	status := new(room.Status)
	if err := wire.Decode(encoded, status); err != nil {
		return err
	}
	game, err := c.cfg.Games.Find(status.Game)
	if err != nil {
		return err
	}
	c.clean(status)
	me, present := status.Member(c.id)
	seat := status.Round.SeatOf(c.id)
	first := c.now.Status == nil
	sameRound := !first && status.Phase != room.Lobby && status.Round.Number == c.round
	if !present || !game.Settings.Allow(status.Settings) || sameRound && (game != c.now.Rules || seat != c.now.Seat) {
		return wire.ErrMalformed
	}

	c.encoded = encoded
	c.now.Status, c.now.Me, c.now.Rules, c.now.Seat = status, me, game, seat
	switch {
	case status.Phase == room.Lobby:
		c.round = 0
	case status.Phase == room.Playing && !sameRound:
		c.round = status.Round.Number
		c.predictor.Begin(game, c.round, seat != games.Watcher)
		c.flush(time.Now())
	}
	if c.cfg.OnStatus != nil {
		c.cfg.OnStatus(c.now)
	}
	if first {
		close(c.joined)
	}
	select {
	case c.changed <- struct{}{}:
	default:
	}
	return nil
}

// clean makes the server's text safe to show. A name that is where it was in
// the last status is known to be clean, which spares a large room the work.
func (c *Client) clean(status *room.Status) {
	var last room.Status
	if c.now.Status != nil {
		last = *c.now.Status
	}
	status.Title = text.Chat(status.Title)
	for i := range status.Members {
		if name := &status.Members[i].Name; i >= len(last.Members) || last.Members[i].Name != *name {
			*name = text.Name(*name)
		}
	}
	for i := range status.Round.Seats {
		if name := &status.Round.Seats[i].Name; i >= len(last.Round.Seats) || last.Round.Seats[i].Name != *name {
			*name = text.Name(*name)
		}
	}
}

func (c *Client) takeLine(data []byte) error {
	var line room.Line
	if err := wire.Decode(data, &line); err != nil {
		return err
	}
	line.Name, line.Text = text.Name(line.Name), text.Chat(line.Text)
	// A new slice each time, since snapshots share the old one.
	c.now.Chat = slices.Concat(c.now.Chat[max(len(c.now.Chat)+1-room.ChatHistory, 0):], []room.Line{line})
	c.now.Lines++
	return nil
}

func (c *Client) takeUpdate(data []byte) error {
	now := time.Now()
	fresh, err := c.predictor.Receive(now, data)
	if fresh && c.cfg.OnView != nil {
		view, tick := c.predictor.Confirmed()
		c.cfg.OnView(tick, view)
	}
	if err == nil {
		c.flush(now)
	}
	return err
}
