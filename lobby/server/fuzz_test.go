package server_test

import (
	"testing"
	"time"

	"lancade/games/fixture"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/roomtest"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
)

// FuzzGuest says anything, as a greeting and then both ways, to a room in play.
func FuzzGuest(f *testing.F) {
	hello := protocol.Greet("", &protocol.Hello{Name: "Fuzz", Linkable: true, CanHost: true})
	f.Add(hello, protocol.Message(protocol.Request, &room.Request{Command: &room.Say{Text: "hi"}}))
	f.Add(hello, protocol.Message(protocol.Signal, &protocol.Handshake{Peer: 1, Purpose: protocol.Neighbour, Body: []byte("offer")}))
	f.Add(hello, protocol.Message(protocol.Succession, &protocol.Testimony{Heir: 3, Spent: true}))
	f.Add(hello, []byte{byte(protocol.Round), 0, 1 << 2, 0, 0, 1, 0, 5, 1, 1})
	f.Add(protocol.Greet("", &protocol.Hello{Claim: &protocol.Claim{Epoch: room.Epoch{Number: 9}}}), []byte{byte(protocol.Ping), 1})
	f.Fuzz(func(t *testing.T, greeting, message []byte) {
		hosted(t, fixture.Game(), func(t *testing.T, p *roomtest.Party, host roomtest.Guest) {
			host.Do(&room.Ready{On: true})
			theirs, ours := simlink.Pipe(simlink.Conditions{})
			p.Server.Admit(theirs)
			go func() { _ = ours.Receive(func(link.Packet) {}) }()
			time.Sleep(10 * time.Millisecond)
			ours.Send(greeting)
			time.Sleep(300 * time.Millisecond)
			ours.SendDatagram(message)
			time.Sleep(50 * time.Millisecond)
			ours.Send(message)
			time.Sleep(50 * time.Millisecond)
			if now := host.Snapshot(); now.Err != nil || now.Lost != 0 || now.Phase != room.Playing || !now.Hosting() || now.Locked {
				t.Errorf("the host is left with %+v, %+v", now, now.Status)
			}
		})
	})
}
