package link

import "context"

// MaxHandshake is the size in bytes of an offer or an answer.
const MaxHandshake = 2 << 10

// Connector links two machines that cannot simply dial each other, but have
// some way to pass one message each. That way must be authentic: the messages
// name the keys that the link will trust. Contexts govern only the connecting.
type Connector interface {
	// Call makes an offer, gets the answer to it from exchange, and returns the
	// guest's end of the link.
	Call(ctx context.Context, exchange func(offer []byte) (answer []byte, err error)) (Link, error)
	// Answer takes an offer, hands its answer to reply, and returns the server's
	// end of the link.
	Answer(ctx context.Context, offer []byte, reply func(answer []byte)) (Link, error)
}
