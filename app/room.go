package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"lancade/games/battlesnake"
	"lancade/games/flashlight"
	"lancade/lobby/discovery"
	"lancade/lobby/estate"
	"lancade/lobby/invite"
	"lancade/lobby/lan"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/lobby/server"
	"lancade/netcode/link"
	"lancade/netcode/quiclink"
)

// roomOptions are the flags that describe a new room. The zero value is the default room.
type roomOptions struct {
	game     string
	settings []string
	mapFile  string
	bots     int
	snakes   urlsFlag
	seed     optionalInt
	port     portFlag
	public   bool
}

func (o *roomOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.game, "game", "", "the `GAME` to begin with; 'lancade games' lists them")
	flags.StringArrayVar(&o.settings, "set", nil, "one of the game's settings, as `KEY=VALUE`; may repeat")
	flags.StringVar(&o.mapFile, "map", "", "play on the map in a JSON `FILE`")
	flags.IntVar(&o.bots, "bots", 0, "add `N` bots")
	flags.Var(&o.snakes, "snake-url", "add the Battlesnake at `URL` to Flashlight Tag; may repeat")
	flags.Var(&o.seed, "seed", "derive every round from `N`, so that rounds repeat; by default they are secret")
	flags.Var(&o.port, "port", fmt.Sprintf("try UDP port `P` first; 0 for any (default %d)", quiclink.DefaultPort))
}

// serverConfig checks the options, for a room in which people hold some seats.
func (a *app) serverConfig(o roomOptions, people int) (server.Config, error) {
	cfg := server.Config{Bots: o.bots, Key: estate.NewKey(), Public: o.public}
	game := a.games[0]
	var err error
	if len(o.snakes) > 0 {
		o.game = cmp.Or(o.game, flashlight.ID)
	}
	if o.game != "" {
		if game, err = a.games.Find(o.game); err != nil {
			return cfg, usageError{err}
		}
	}
	var gameMap []byte
	if o.mapFile != "" {
		if game, gameMap, err = a.readMap(o); err != nil {
			return cfg, usageError{err}
		}
	}
	values, err := game.Parse(o.settings...)
	switch {
	case err != nil:
		return cfg, usagef("in %s, %w", game.Title, err)
	case people < 0 || people > game.MaxSeats:
		return cfg, usagef("--start-with must be from 0 to %d in %s", game.MaxSeats, game.Title)
	case o.bots < 0 || o.bots > game.MaxSeats:
		return cfg, usagef("--bots must be from 0 to %d in %s", game.MaxSeats, game.Title)
	case len(o.snakes) > 0 && (game.ID != flashlight.ID || len(o.snakes) > game.MaxSeats):
		return cfg, usagef("--snake-url is for --game %s, which seats %d", flashlight.ID, battlesnake.MaxSnakes)
	}
	cfg.Room = room.Config{Games: a.games, Game: game, Settings: values, Map: gameMap, StartWith: people}
	if o.seed.given {
		cfg.Secret = sha256.Sum256([]byte(o.seed.String()))
	} else {
		rand.Read(cfg.Secret[:])
	}
	return cfg, nil
}

// hostedRoom is a room that runs in this process.
type hostedRoom struct {
	*server.Server
	identity   quiclink.Identity
	door       atomic.Pointer[door]        // nil until it listens
	invitation atomic.Pointer[invite.Host] // likewise
	seeks      *rate.Limiter

	ctx    context.Context // ends when the server has stopped, or is to
	cancel context.CancelFunc
	tasks  sync.WaitGroup
}

// door is where guests on the LAN reach a room.
type door struct {
	port      int
	addresses []string
}

// newRoom returns a room that is on no network, and has not started.
func (a *app) newRoom(ctx context.Context, cfg server.Config) *hostedRoom {
	r := &hostedRoom{seeks: newSeekAllowance()}
	cfg.OnRemove = func() {
		if host := r.invitation.Load(); host != nil {
			host.Replace()
		}
	}
	cfg.Release, cfg.Log = Release, a.log
	if cfg.Cluster == nil { // mirrors are no rivals
		cfg.Seek = func(ctx context.Context, status *room.Status) (link.Link, error) { return a.seekRival(ctx, r, status) }
	}
	r.Server = server.New(cfg)
	r.identity, _ = quiclink.IdentityFrom(r.Key()) // signing with a valid key does not fail
	r.ctx, r.cancel = context.WithCancel(ctx)
	return r
}

func (r *hostedRoom) start() {
	r.tasks.Go(func() {
		defer r.cancel()
		r.Run(r.ctx)
	})
}

// close passes the room on or ends it, and returns once the guests have been told.
func (r *hostedRoom) close() {
	r.cancel()
	r.tasks.Wait()
}

// listen opens a room to the LAN and announces it there, and opens it to those with its code.
func (a *app) listen(r *hostedRoom, o roomOptions) error {
	identity := r.identity
	if err := a.checkPublic(o); err != nil {
		return err
	}
	cfg := quiclink.ListenConfig{Identity: identity, Port: quiclink.DefaultPort, Admit: o.admits}
	if o.port.given {
		cfg.Port = o.port.value
	}
	listener, err := quiclink.Listen(cfg)
	if err != nil {
		return err
	}
	if cfg.Port != 0 && listener.Port() != cfg.Port {
		a.log.Info("the port is taken, so the room uses another", "wanted", cfg.Port, "port", listener.Port())
	}
	r.door.Store(&door{listener.Port(), addresses(listener.Port())})
	a.events.Hosting(discovery.RoomID(identity.Fingerprint()), listener.Port(), r.door.Load().addresses)
	invitation := a.invite(r)
	announcement := discovery.Announce(discovery.AnnounceConfig{
		Socket: listener, Fingerprint: identity.Fingerprint(), Public: o.public,
		Details: func() discovery.Details { return a.details(r.Status(), invitation.Tag()) }, Log: a.log,
	})

	r.tasks.Go(func() {
		r.accept(listener, r.Admit)
		announcement.Close()
		<-r.Done() // the server gives each guest the reason first
		a.closePorts(listener)
	})
	return nil
}

// admits reports whether a guest at an address may come in without the code.
func (o roomOptions) admits(from netip.Addr) bool { return o.public || lan.IsLocal(from) }

func (a *app) checkPublic(o roomOptions) error {
	if o.public && a.prefs().Get().Internet.LANOnly {
		return errors.New("a room cannot be public while LAN only is on in the settings")
	}
	return nil
}

// accept hands on each link that comes, until the room is to stop.
func (r *hostedRoom) accept(listener *quiclink.Listener, admit func(link.Link)) {
	for l, err := listener.Accept(r.ctx); err == nil; l, err = listener.Accept(r.ctx) {
		admit(l)
	}
}

func (a *app) closePorts(listeners ...*quiclink.Listener) {
	for _, listener := range listeners {
		if err := listener.Close(); err != nil {
			a.log.Warn("closing the room's port", "err", err)
		}
	}
}

// addresses returns what a guest may type to reach a port of this machine.
func addresses(port int) []string {
	all := lan.Addresses()
	if len(all) == 0 {
		all = append(all, netip.AddrFrom4([4]byte{127, 0, 0, 1}))
	}
	typed := make([]string, len(all))
	for i, addr := range all {
		typed[i] = netip.AddrPortFrom(addr, uint16(port)).String()
	}
	return typed
}

func (a *app) details(status *room.Status, tag [16]byte) discovery.Details {
	details := discovery.Details{
		Title: status.Title, Game: status.Game, Players: status.Players(), Locked: status.Locked,
		Release: Release, Protocol: protocol.Version, Tag: tag,
	}
	if game, err := a.games.Find(status.Game); err == nil {
		details.Capacity = game.MaxSeats
	}
	if status.Phase == room.Playing {
		details.Round = status.Round.Number
	}
	return details
}
