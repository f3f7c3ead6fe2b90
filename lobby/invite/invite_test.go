package invite

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"lancade/lobby/rendezvous"
	"lancade/lobby/services"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
)

// board is a rendezvous in memory that ignores topics, as a nosy one might.
type board struct {
	mu        sync.Mutex
	listeners []func([]byte)
	heard     [][]byte
	// lose, if set, is asked about each message by its number, from 1.
	lose func(n int) bool
}

func (*board) String() string { return "a board" }

func (b *board) Listen(ctx context.Context, _ string, ready func(rendezvous.Publish), deliver func([]byte)) error {
	b.mu.Lock()
	b.listeners = append(b.listeners, func(message []byte) {
		if ctx.Err() == nil {
			deliver(message)
		}
	})
	b.mu.Unlock()
	ready(b.publish)
	<-ctx.Done()
	return ctx.Err()
}

func (b *board) publish(_ context.Context, message []byte) error {
	b.mu.Lock()
	b.heard = append(b.heard, message)
	listeners, lost := slices.Clone(b.listeners), b.lose != nil && b.lose(len(b.heard))
	b.mu.Unlock()
	for _, deliver := range listeners {
		if !lost {
			deliver(message)
		}
	}
	return nil
}

func (b *board) messages() [][]byte {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.heard)
}

type down struct{ rendezvous.Service }

func (down) String() string { return "a dead service" }

func (down) Listen(context.Context, string, func(rendezvous.Publish), func([]byte)) error {
	return errors.New("it is down")
}

// config keeps links on loopback, since its connector knows no network.
func config(code sharecode.Code, term int, places ...rendezvous.Service) Config {
	return Config{Code: code, Term: term, Services: services.Set{Rendezvous: places}, Log: slog.New(slog.DiscardHandler)}
}

type room struct {
	*Host
	guests chan link.Link
	usable chan sharecode.Code
}

func host(t *testing.T, cfg Config) room {
	r := room{guests: make(chan link.Link, 8), usable: make(chan sharecode.Code, 8)}
	r.Host = Open(t.Context(), HostConfig{
		Config: cfg, Identity: identity(t, byte(cfg.Term)),
		Admit: func(l link.Link) { r.guests <- l }, OnUsable: func(code sharecode.Code) { r.usable <- code },
	})
	t.Cleanup(r.Close)
	<-r.usable
	return r
}

// enter checks that a link leads to the room, and that the room's end is a server's.
func (r room) enter(t *testing.T, dial func(context.Context) (link.Link, error)) {
	t.Helper()
	guest, err := dial(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for { // past any attempt that lost the race
		server, size := <-r.guests, 0
		server.Send(make([]byte, 2*link.MaxRequest))
		if guest.Send(nil); server.Receive(func(link.Packet) { server.Close("bye") }).Error() != "bye" {
			continue
		}
		if err := guest.Receive(func(p link.Packet) { size = len(p.Data) }); size != 2*link.MaxRequest || guest.Peer().Key != r.cfg.Identity.Fingerprint().String() {
			t.Errorf("got %d bytes and %v from %+v", size, err, guest.Peer())
		}
		return
	}
}

func fails(t *testing.T, cfg Config, want error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	if _, err := NewGuest(GuestConfig{Config: cfg}).Dial(ctx); !errors.Is(err, want) {
		t.Errorf("ended with %v, want %v", err, want)
	}
}

func TestOneRendezvousIsEnoughAndPlayingItBackDrawsNothing(t *testing.T) {
	t.Parallel()
	b := new(board)
	r := host(t, config(sharecode.Code{}, 0, down{}, b))
	var steps []Step
	g := NewGuest(GuestConfig{Config: config(r.Code(), 0, b, down{}), OnStep: func(s Step) { steps = append(steps, s) }})
	r.enter(t, g.Dial)
	if !slices.IsSorted(steps) || steps[0] != Looking || steps[len(steps)-1] != Entering {
		t.Errorf("the steps were %v", steps)
	}
	r.enter(t, g.Dial)
	for _, message := range b.messages() {
		_ = b.publish(t.Context(), message)
	}
	fails(t, config(sharecode.New(""), 0, b), ErrNoRoom) // which also gives an answer the time to come
	answers := map[nonce]int{}
	for _, message := range b.messages() {
		if n, ok := open(g.keys(), message, answer); ok {
			if answers[n.nonce]++; answers[n.nonce] > 2 { // the answer, and its copy
				t.Error("an offer was answered twice")
			}
		}
	}
	if len(answers) < 2 {
		t.Errorf("%d answers for two joins", len(answers))
	}
}

func TestALostAnswerIsAskedForAgain(t *testing.T) {
	t.Parallel()
	b := &board{lose: func(n int) bool { return n == 2 }}
	r := host(t, config(sharecode.Code{}, 0, b))
	r.enter(t, NewGuest(GuestConfig{Config: config(r.Code(), 0, b)}).Dial)
}

func TestAReplacedCodeIsDead(t *testing.T) {
	t.Parallel()
	b := new(board)
	r := host(t, config(sharecode.Code{}, 0, b))
	old := r.Code()
	r.Replace()
	fresh := <-r.usable
	fails(t, config(old, 0, b), ErrNoRoom)
	r.enter(t, NewGuest(GuestConfig{Config: config(fresh, 0, b)}).Dial)
}

func TestOnlyTheHeirAnswersWhoKnowsOfIt(t *testing.T) {
	t.Parallel()
	b := new(board)
	code := host(t, config(sharecode.Code{}, 0, b)).Code()
	host(t, config(code, 1, b)).enter(t, NewGuest(GuestConfig{Config: config(code, 1, b)}).Dial)
}

func TestWithNoRendezvousTwoPastesDo(t *testing.T) {
	t.Parallel()
	r := host(t, config(sharecode.Code{}, 0, down{}))
	fails(t, config(r.Code(), 0, down{}), ErrNoRendezvous)
	invitation, err := r.Invite()
	if err != nil {
		t.Fatal(err)
	}
	mailed := func(text string) string {
		return "Ada wrote:\r\n> " + text[:70] + "\r\n> " + strings.ToLower(text[70:len(text)-1]) + " see you"
	}
	target, err := ParseTarget(mailed(invitation.Text))
	if err != nil || target.Code != r.Code() {
		t.Fatalf("the invitation reads as %v, %v", target.Code, err)
	}
	if _, err := ParseTarget(invitation.Text[:100]); !errors.Is(err, errDamaged) {
		t.Errorf("half of it gave %v", err)
	}
	r.enter(t, NewGuest(GuestConfig{Config: config(target.Code, 0)}).Dialer(target, func(reply string) {
		for _, wrong := range []string{"", invitation.Text, reply[:90], letter{sealed: target.sealed}.text(replyLabel)} {
			if invitation.Accept(wrong) == nil {
				t.Errorf("%q was taken for the reply", wrong)
			}
		}
		if err := invitation.Accept(mailed(reply)); err != nil {
			t.Error(err)
		}
	}))
	if err := invitation.Wait(); err != nil {
		t.Error(err)
	}
}

func TestALANOnlyRoomStaysSoForItsHeir(t *testing.T) {
	cfg := config(sharecode.Code{}, 0, down{})
	cfg.Services.STUN = []string{"stun.example:3478"}
	cfg.Share = ParseShare(Share{Code: sharecode.New(""), LANOnly: true}.String())
	if peers := cfg.Peers(); host(t, cfg).Reach() != LANOnly || !peers.LANOnly || peers.STUN != nil {
		t.Errorf("%+v links with %+v", cfg.Share, peers)
	}
}
