package client

import (
	"sync/atomic"

	"lancade/netcode/link"
)

type traffic struct{ sent, received atomic.Int64 }

// Traffic returns the bytes exchanged with the server so far, without those that
// the link adds.
func (c *Client) Traffic() (sent, received int64) {
	return c.traffic.sent.Load(), c.traffic.received.Load()
}

type countedLink struct {
	link.Link
	total *traffic
}

func (l countedLink) Send(message []byte) {
	l.total.sent.Add(int64(len(message)))
	l.Link.Send(message)
}

func (l countedLink) SendDatagram(datagram []byte) {
	l.total.sent.Add(int64(len(datagram)))
	l.Link.SendDatagram(datagram)
}

func (l countedLink) Receive(deliver func(link.Packet)) error {
	return l.Link.Receive(func(p link.Packet) {
		l.total.received.Add(int64(len(p.Data)))
		deliver(p)
	})
}
