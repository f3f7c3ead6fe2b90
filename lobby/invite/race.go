package invite

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"lancade/lobby/rendezvous"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/rtclink"
)

// The timing of a join. Another attempt starts beside a slow one, never in its place.
const (
	joinLimit   = 9 * time.Second
	lanLimit    = 3 * time.Second // when the LAN is the only hope left
	answerWait  = 2500 * time.Millisecond
	connectWait = 1500 * time.Millisecond
	maxAttempts = 4 // each costs both sides one message at each rendezvous

	slowSTUNWait = 1500 * time.Millisecond
)

// race is one Dial. Its fields belong to the goroutine that runs its events.
type race struct {
	*Guest
	ctx    context.Context
	events chan func()
	retry  *time.Timer

	posts    []post
	attempts []*attempt
	step     Step
	link     link.Link
	nearby   error // why a room on the LAN could not be dialled
	broke    bool  // packets got through, but a handshake failed
}

// attempt is one offer.
type attempt struct {
	nonce   nonce
	sealed  []byte // nil before it is made, and once it is answered
	public  bool   // it has an address that the internet can reach
	answers chan note
}

func (g *Guest) race(parent context.Context) (link.Link, error) {
	ctx, cancel := context.WithTimeout(parent, joinLimit)
	defer cancel()
	r := &race{Guest: g, ctx: ctx, events: make(chan func()), retry: time.NewTimer(joinLimit), posts: make([]post, len(g.places))}
	if g.cfg.Browse != nil {
		go g.searchLAN(ctx, func() { r.post(func() { r.reach(Connecting) }) }, func(l link.Link, err error) {
			r.finish(l, func() { r.nearby = err })
		})
	}
	if len(g.places) > 0 {
		r.try() // STUN runs while the keys are derived
	}
	for i, service := range g.places {
		go func() {
			rendezvous.Keep(ctx, service, g.keys().Topic,
				func(publish rendezvous.Publish, err error) { r.post(func() { r.update(i, post{publish, err}) }) },
				func(sealed []byte) { r.post(func() { r.hear(sealed) }) })
		}()
	}
	lanOver := false
	go func() {
		g.keys() // on a slow machine, the search has only now something to look for
		time.AfterFunc(lanLimit, func() { r.post(func() { lanOver = true }) })
	}()
	for r.link == nil && ctx.Err() == nil && (!lanOver || r.hopeful()) {
		select {
		case event := <-r.events:
			event()
		case <-r.retry.C:
			r.try()
		case <-ctx.Done():
		}
	}
	switch {
	case r.link != nil:
		return r.link, nil
	case errors.Is(parent.Err(), context.Canceled):
		return nil, parent.Err()
	}
	return nil, r.failure()
}

// post runs an event on the race's goroutine, and reports false if the race is over.
func (r *race) post(event func()) bool {
	select {
	case r.events <- event:
		return true
	case <-r.ctx.Done():
		return false
	}
}

// finish takes the outcome of dialling or of an attempt.
func (r *race) finish(l link.Link, failed func()) {
	if l == nil {
		r.post(failed)
	} else if !r.post(func() { r.link = l }) {
		l.Close("another link was faster")
	}
}

func (r *race) reach(step Step) {
	if step > r.step {
		r.step = step
		r.Guest.step(step)
	}
}

func (r *race) hopeful() bool {
	return r.step == Connecting || slices.ContainsFunc(r.posts, func(p post) bool { return p.err == nil })
}

// try starts another attempt.
func (r *race) try() {
	if len(r.attempts) == maxAttempts {
		return
	}
	a, connector := &attempt{answers: make(chan note, 1)}, r.connector()
	rand.Read(a.nonce[:])
	if len(r.attempts) > 0 && len(connector.TURN) == 0 {
		connector.GatherWait = slowSTUNWait
	}
	r.attempts = append(r.attempts, a)
	go func() {
		var host note
		l, err := connector.Call(r.ctx, func(handshake []byte) ([]byte, error) {
			sealed := note{kind: offer, nonce: a.nonce, handshake: handshake, term: r.cfg.Term}.seal(r.keys())
			direct, relayed := rtclink.Reach(handshake)
			r.post(func() {
				a.sealed, a.public = sealed, direct || relayed
				for i := range r.posts {
					r.send(i, a)
				}
			})
			select {
			case host = <-a.answers:
				return host.handshake, nil
			case <-r.ctx.Done():
				return nil, r.ctx.Err()
			}
		})
		if err == nil {
			l = vouched{l, host}
		}
		r.cfg.Log.Debug("an attempt to join ended", "err", err)
		r.finish(l, func() { r.broke = r.broke || errors.Is(err, rtclink.ErrHandshake) })
	}()
}

func (r *race) update(i int, now post) {
	r.posts[i] = now
	r.send(i, r.attempts[len(r.attempts)-1])
}

func (r *race) send(to int, a *attempt) {
	publish, sealed := r.posts[to].publish, a.sealed
	if publish == nil || sealed == nil {
		return
	}
	r.retry.Reset(answerWait)
	go func() {
		err := publish(r.ctx, sealed)
		r.post(func() {
			if r.posts[to].err = err; err == nil {
				r.reach(Asking)
			}
		})
	}()
}

// hear takes the first answer to each offer.
func (r *race) hear(sealed []byte) {
	n, ok := open(r.keys(), sealed, answer)
	i := slices.IndexFunc(r.attempts, func(a *attempt) bool { return a.nonce == n.nonce && a.sealed != nil })
	if !ok || i < 0 {
		return
	}
	a := r.attempts[i]
	a.sealed = nil
	a.answers <- n
	r.keepPass(n)
	r.reach(Connecting)
	if i == 0 && !a.public && n.user != "" {
		r.retry.Reset(0) // UDP is blocked here, and only now is there a pass for TCP
	} else if i == len(r.attempts)-1 {
		r.retry.Reset(connectWait)
	}
}

// failure names why the race was lost, by how far it got.
func (r *race) failure() error {
	const check = "Ask the host for the code that the lobby shows now: it changes when a player is removed"
	switch {
	case r.nearby != nil:
		return r.nearby
	case r.broke:
		return errors.New("the room answered, but too many packets are lost on the way to open a link. Try again")
	case r.step == Connecting:
		return blocked(r.cfg.Code)
	case r.cfg.Services.LANOnly:
		return fmt.Errorf("%w. LAN only is on, so only this network was searched", ErrNoRoom)
	case r.step == Asking, slices.ContainsFunc(r.posts, func(p post) bool { return errors.Is(p.err, rendezvous.ErrNoHost) }):
		return fmt.Errorf("%w. %s", ErrNoRoom, check)
	}
	var causes []string
	for i, p := range r.posts {
		if p.err == nil {
			p.err = errors.New("it does not answer")
		}
		causes = append(causes, fmt.Sprintf("%v: %v", r.places[i], p.err))
	}
	if causes == nil {
		causes = []string{"none is set"}
	}
	return fmt.Errorf("%w. Check the internet connection, or ask the host to invite you by chat, "+
		"which needs no rendezvous. The room is not on this network either (%s)", ErrNoRendezvous, strings.Join(causes, "; "))
}

func blocked(code sharecode.Code) error {
	if code.Relay != "" {
		return fmt.Errorf("%w. The relay carried nothing either: its firewall must let in UDP on every port", ErrBlocked)
	}
	return fmt.Errorf("%w. The host can turn on UPnP in the router, someone else can host, "+
		"or one of you can run 'lancade relay' on a rented machine", ErrBlocked)
}
