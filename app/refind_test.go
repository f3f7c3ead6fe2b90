package app

import (
	"context"
	"errors"
	"testing"

	"lancade/netcode/link"
	"lancade/netcode/quiclink"
	"lancade/netcode/simlink"
)

func TestAGuestGreetsOnlyTheRoomThatItLost(t *testing.T) {
	keyless := func(context.Context) (link.Link, error) {
		_, l := simlink.Pipe(simlink.Conditions{})
		return l, nil
	}
	if _, err := onlyTo("the room's key", keyless)(t.Context()); !errors.Is(err, quiclink.ErrWrongKey) {
		t.Errorf("a stranger's answer gave %v", err)
	}
	l, err := onlyTo("", keyless)(t.Context())
	if err != nil {
		t.Fatalf("the room's own answer gave %v", err)
	}
	l.Close("done")
}
