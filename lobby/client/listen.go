package client

import (
	"slices"
	"time"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/estate"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/netcode/delta"
	"lancade/netcode/link"
)

// take acts on what the server says. An error means that it makes no sense.
func (c *Client) take(p link.Packet) error {
	kind, payload, err := protocol.Split(p.Data)
	switch {
	case err != nil:
		return err
	case kind == protocol.Round:
		return c.takeUpdate(payload)
	case kind == protocol.Ping && !p.Reliable:
		c.line.SendDatagram(p.Data)
		return nil
	case kind == protocol.Probe:
		return nil
	case kind == protocol.Status && p.Reliable:
		return c.takeStatus(payload)
	case kind == protocol.Mirrors && p.Reliable:
		return c.takeDirectory(payload)
	case kind == protocol.Chat && p.Reliable:
		return c.takeLine(payload)
	case kind == protocol.Record && p.Reliable:
		return c.takePiece(payload)
	case kind == protocol.Signal && p.Reliable:
		var handshake protocol.Handshake
		if err = wire.Decode(payload, &handshake); err == nil {
			c.takeHandshake(handshake)
		}
		return err
	case kind == protocol.Succession && p.Reliable && c.encoded != nil:
		var duty protocol.Duty
		if err = wire.Decode(payload, &duty); err == nil {
			c.takeDuty(duty)
		}
		return err
	case kind == protocol.Will && p.Reliable && c.duty.vault != nil:
		var page estate.Page
		if err = wire.Decode(payload, &page); err == nil {
			err = c.duty.vault.Keep(page)
		}
		return err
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
	before := c.now
	sameRound := c.round != 0 && status.Phase != room.Lobby && status.Round.Number == c.round
	if !present || !game.Settings.Allow(status.Settings) || sameRound && (game != c.now.Rules || seat != c.now.Seat) {
		return wire.ErrMalformed
	}

	c.encoded = encoded
	c.now.Status, c.now.Me, c.now.Rules, c.now.Seat, c.now.Server = status, me, game, seat, c.line.Peer()
	switch {
	case status.Phase == room.Lobby:
		c.round = 0
	case status.Phase == room.Playing && !sameRound:
		c.round = status.Round.Number
		c.predictor.Begin(game, c.round, status.Round.Start, seat != games.Watcher)
		c.flush(time.Now())
	}
	c.meetNeighbours()
	c.fetchRecord()
	c.followAgain()
	if c.cfg.OnStatus != nil {
		c.cfg.OnStatus(c.now)
	}
	if before.Status == nil {
		close(c.joined)
	}
	if c.returned {
		c.returned = false
		switch {
		case before.Status != nil && before.Epoch != status.Epoch:
			c.resumed(NewHost)
		case before.Status != nil && c.mirrors != nil && before.Server != c.now.Server:
			c.resumed(NewServer)
		default:
			c.resumed(Reconnect)
		}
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
	if line.Number != 0 {
		c.chatSeen = line.Number
	}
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
