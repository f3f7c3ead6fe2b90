package app

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"sync"
	"sync/atomic"

	"lancade/app/events"
	"lancade/app/prefs"
	"lancade/lobby/client"
	"lancade/lobby/estate"
	"lancade/lobby/invite"
	"lancade/lobby/replay"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/lobby/text"
	"lancade/netcode/link"
)

// visitOptions say who comes to a room.
type visitOptions struct {
	name    string
	watch   bool
	views   bool // report each view as an event
	window  bool
	crowd   bool        // one of so many bots that they are a load, and no heirs or witnesses
	replays string      // where one with no window saves replays, if at all
	byCode  bool        // the way in is a code or an invitation
	hosts   *hostedRoom // the room, if it runs in this process
}

// visit is a client whose stay is told as events, and the room too whenever
// that runs in this process.
type visit struct {
	*client.Client
	player  *events.Player
	replays *replay.Recorder // nil if none are saved
	room    atomic.Pointer[hostedRoom]
	dialled atomic.Pointer[[]string] // the server's address, if others could dial it too
	shared  atomic.Pointer[string]   // the room's [invite.Share]

	mu     sync.Mutex
	byCode *invite.Guest // kept, since it remembers which services want a rest
	asked  string        // the term and share that byCode is for
}

// enter joins a room.
func (a *app) enter(ctx context.Context, dial dialer, o visitOptions) (*visit, error) {
	l, err := dial(ctx)
	if err != nil {
		return nil, err
	}
	v, key := &visit{player: a.events.Player()}, l.Peer().Key
	if o.hosts != nil {
		// The way in was within the process. Should the room move, it is found by its key.
		v.room.Store(o.hosts)
		dial, key = nil, o.hosts.identity.Fingerprint().String()
	}
	if o.byCode {
		dial = nil // the room's status has the code, and follows it when it is replaced
	}
	v.shared.Store(new(""))
	cfg := client.Config{
		Name: o.name, Watch: o.watch, Ticket: a.ticket(key, o.name), Headless: !o.window, Release: Release, Games: a.games,
		Peers: peers{a, v}, DialMirror: a.mirrorDialer(l.Peer()),
		Redial: func(ctx context.Context, status *room.Status) (link.Link, error) {
			if o.crowd && dial != nil {
				return a.refind(ctx, dial, key, nil) // each would stretch the code's key anew
			}
			return a.refind(ctx, dial, key, v.dialCode(a, status))
		},
		Inherit: func(inherited estate.Estate) func(link.Link) { return a.inherit(ctx, v, inherited) },
		OnStatus: func(now client.Snapshot) {
			v.note(now.Server)
			v.shared.Store(&now.Invitation)
			v.player.Status(now)
		},
		OnResume: v.player.Resumed,
	}
	if o.window {
		cfg.Wish = a.prefs().Get().Slot() + 1
	}
	if o.crowd {
		cfg.Peers, cfg.Inherit = nil, nil
	}
	if o.views {
		cfg.OnView = v.player.View
	}
	if o.window || o.replays != "" {
		v.replays = a.newRecorder(o.replays, a.events.Named(o.name))
		cfg.OnRecord = v.replays.Add
	}
	if v.Client, err = client.Join(ctx, l, cfg); err != nil {
		v.replays.Close()
		return nil, err
	}
	return v, nil
}

// ticket is the same each time this installation visits a room under a name, so
// a restart needs no memory of the visit. It is no use in any other room.
func (a *app) ticket(roomKey, name string) room.Ticket {
	if roomKey == "" {
		return room.Ticket{}
	}
	mac := hmac.New(sha256.New, a.secret())
	mac.Write([]byte(roomKey + "\n" + text.Name(name)))
	return room.Ticket(mac.Sum(nil))
}

func (a *app) readSecret() []byte {
	secret, err := prefs.Secret(a.configDir)
	if err != nil {
		a.log.Warn("settings", "err", err)
	}
	return secret
}

// inherit runs a room that has come to a visit. Those who were linked to the
// heir are in at once; the doors for everyone else open meanwhile.
func (a *app) inherit(ctx context.Context, v *visit, inherited estate.Estate) func(link.Link) {
	cfg := server.Config{Estate: &inherited, Secret: estate.NewKey()}
	r := a.newRoom(ctx, cfg)
	r.start()
	r.tasks.Go(func() {
		if err := a.listen(r, roomOptions{}); err != nil {
			a.log.Warn("nobody new can join this room", "err", err)
		}
	})
	v.room.Store(r)
	return r.Admit
}

func (v *visit) note(server link.Peer) {
	var addresses []string
	if server.Via == "quic" {
		addresses = []string{server.String()}
	}
	v.dialled.Store(&addresses)
}

func (v *visit) share() invite.Share { return invite.ParseShare(*v.shared.Load()) }

// dialCode returns the way to whoever answers for the room's latest code, if it has one.
func (v *visit) dialCode(a *app, status *room.Status) dialer {
	share := invite.ParseShare(status.Invitation)
	if share.Code.IsZero() {
		return nil
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if asked := fmt.Sprint(status.Epoch.Number, share); asked != v.asked {
		v.byCode, v.asked = a.guest(share, status.Epoch.Number, nil), asked
	}
	return v.byCode.Dial
}

// invitation returns what answers for the room's code, if the room runs in this process.
func (v *visit) invitation() *invite.Host {
	if r := v.room.Load(); r != nil && r.ctx.Err() == nil {
		return r.invitation.Load()
	}
	return nil
}

// addresses returns where friends can reach the room.
func (v *visit) addresses() []string {
	if r := v.room.Load(); r != nil && r.ctx.Err() == nil && r.door.Load() != nil {
		return r.door.Load().addresses
	}
	return *v.dialled.Load()
}

// leave ends the visit, and returns once the room has been told or passed on.
func (v *visit) leave() {
	v.Leave()
	if r := v.room.Load(); r != nil {
		r.close()
	}
	<-v.Done()
	v.replays.Close()
	v.player.Summary(v.Stats())
}
