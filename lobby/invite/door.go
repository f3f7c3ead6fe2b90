package invite

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"lancade/lobby/relay"
	"lancade/lobby/rendezvous"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/rtclink"
)

const (
	maxHandshakes = 64   // under way at once
	maxRemembered = 4096 // nonces

	// How long a code is held back for the other services, once one listens and
	// when none does.
	stragglerWait = 500 * time.Millisecond
	offlineWait   = 3 * time.Second
)

// door answers the offers for one code.
type door struct {
	host     *Host
	cfg      Config // with this code and its services
	ctx      context.Context
	shut     context.CancelFunc
	derive   func() *sharecode.Keys
	keys     atomic.Pointer[sharecode.Keys] // nil until derived
	busy     chan struct{}                  // holds a place for each handshake
	announce func()

	mu      sync.Mutex
	posts   []post
	offers  map[nonce]*exchange
	order   []nonce // of offers, oldest first
	pending *Invitation
	usable  bool
}

// post is the state of one rendezvous. Both fields are nil until it has answered or failed.
type post struct {
	publish rendezvous.Publish
	err     error
}

// exchange is one offer, which may come by every rendezvous.
type exchange struct {
	askedAt []int // posts
	sealed  []byte
}

func (h *Host) openDoor(code sharecode.Code) *door {
	cfg := h.cfg.Config
	if code != cfg.Code {
		cfg.Code, cfg.Pass = code, rtclink.TURN{}
	}
	d := &door{
		host: h, cfg: cfg.narrowed(), derive: sync.OnceValue(code.Keys),
		busy: make(chan struct{}, maxHandshakes), offers: map[nonce]*exchange{},
	}
	d.ctx, d.shut = context.WithCancel(h.ctx)
	d.announce = sync.OnceFunc(func() {
		d.mu.Lock()
		d.usable = true
		d.mu.Unlock()
		if d.ctx.Err() == nil && h.cfg.OnUsable != nil {
			h.cfg.OnUsable(code)
		}
	})
	all := meetingPlaces(d.cfg, d.pass)
	d.posts = make([]post, len(all))
	go func() {
		keys := d.derive()
		d.keys.Store(keys)
		for i, service := range all {
			go rendezvous.Keep(d.ctx, service, keys.Topic,
				func(publish rendezvous.Publish, err error) { d.update(i, service, post{publish, err}) },
				func(sealed []byte) { d.hear(i, sealed) })
		}
		if len(all) == 0 {
			d.announce()
		}
		time.AfterFunc(offlineWait, d.announce)
	}()
	return d
}

// meetingPlaces lists a code's rendezvous services. Guests have no pass to give.
func meetingPlaces(cfg Config, pass func() rtclink.TURN) []rendezvous.Service {
	all := slices.Clip(cfg.Services.Rendezvous)
	if cfg.Code.Relay != "" && !cfg.Services.LANOnly {
		all = append(all, relay.Rendezvous(cfg.Code.Relay, pass))
	}
	return all
}

// pass returns a pass for the code's relay, if it has one.
func (d *door) pass() rtclink.TURN {
	switch own := d.cfg.Services.Relay; {
	case d.cfg.Code.Relay == "":
		return rtclink.TURN{}
	case own.Secret != "":
		return relay.NewPass(own.Addr, own.Secret, d.derive().Topic, time.Now())
	}
	return d.cfg.Pass
}

func (d *door) update(i int, service rendezvous.Service, now post) {
	d.mu.Lock()
	before := d.posts[i]
	d.posts[i] = now
	settled := !slices.ContainsFunc(d.posts, func(p post) bool { return p.publish == nil && p.err == nil })
	d.mu.Unlock()
	if now.err != nil && before.err == nil {
		d.cfg.Log.Warn("a rendezvous is out of use for now", "service", service, "why", now.err)
	} else if now.err == nil {
		d.cfg.Log.Debug("a rendezvous is listening", "service", service)
	}
	if settled {
		d.announce()
	} else if now.publish != nil {
		time.AfterFunc(stragglerWait, d.announce)
	}
}

func (d *door) reach() Reach {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.cfg.Services.LANOnly:
		return LANOnly
	case slices.ContainsFunc(d.posts, func(p post) bool { return p.publish != nil }):
		return Anywhere
	case slices.ContainsFunc(d.posts, func(p post) bool { return errors.Is(p.err, rendezvous.ErrRefused) }):
		return Refused
	case d.usable:
		return Offline
	}
	return Opening
}

// hear answers an offer once at each rendezvous by which it comes. A copy that
// is played back later draws nothing.
func (d *door) hear(from int, sealed []byte) {
	n, ok := open(d.derive(), sealed, offer)
	if !ok || n.term > d.cfg.Term {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	e := d.offers[n.nonce]
	if e == nil {
		select {
		case d.busy <- struct{}{}:
		default:
			return // the guest asks again
		}
		if len(d.order) == maxRemembered {
			delete(d.offers, d.order[0])
			d.order = d.order[1:]
		}
		e = new(exchange)
		d.offers[n.nonce], d.order = e, append(d.order, n.nonce)
		go d.answer(n, e)
	}
	if !slices.Contains(e.askedAt, from) {
		e.askedAt = append(e.askedAt, from)
		d.send(from, e.sealed)
	}
}

// send needs the lock.
func (d *door) send(to int, sealed []byte) {
	if publish := d.posts[to].publish; publish != nil && sealed != nil {
		go func() {
			if err := publish(d.ctx, sealed); err != nil && d.ctx.Err() == nil {
				d.cfg.Log.Warn("a rendezvous did not take an answer", "why", err)
			}
		}()
	}
}

func (d *door) answer(theirs note, e *exchange) {
	cfg, pass := d.cfg, d.pass()
	l, err := cfg.Services.Connector(cfg.Connector, pass).Answer(d.ctx, theirs.handshake, func(handshake []byte) {
		sealed := note{answer, theirs.nonce, handshake, cfg.Term, d.host.cfg.Identity.Prove(handshake), pass.User, pass.Password}.seal(d.derive())
		d.mu.Lock()
		defer d.mu.Unlock()
		e.sealed = sealed
		for _, to := range e.askedAt {
			d.send(to, sealed)
		}
	})
	<-d.busy
	d.mu.Lock()
	e.sealed = nil
	d.mu.Unlock()
	if err == nil {
		err = d.admit(l)
	}
	cfg.Log.Debug("answered an offer", "err", err)
}

func (d *door) admit(l link.Link) error {
	if d.ctx.Err() != nil {
		l.Close(ErrStale.Error())
		return ErrStale
	}
	d.host.cfg.Admit(l)
	return nil
}
