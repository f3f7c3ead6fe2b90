package invite

import (
	"testing"

	"lancade/netcode/quiclink"
	"lancade/netcode/simlink"
)

func identity(tb testing.TB, seed byte) quiclink.Identity {
	id, err := quiclink.IdentityFrom([32]byte{seed})
	if err != nil {
		tb.Fatal(err)
	}
	return id
}

func TestAHostCannotPassForAnotherRoom(t *testing.T) {
	_, l := simlink.Pipe(simlink.Conditions{})
	defer l.Close("done")
	room := identity(t, 1)
	genuine := note{handshake: []byte("the room's link"), proof: room.Prove([]byte("the room's link"))}
	if key := (vouched{l, genuine}).Peer().Key; key != room.Fingerprint().String() {
		t.Errorf("the room is known as %q", key)
	}
	for _, proof := range [][]byte{genuine.proof, genuine.proof[:32], nil} {
		if key := (vouched{l, note{handshake: []byte("another link"), proof: proof}}).Peer().Key; key != "" {
			t.Errorf("a stranger with %x is known as %q", proof, key)
		}
	}
}
