package app

import (
	"context"
	"sync"
	"sync/atomic"

	"lancade/app/prefs"
	"lancade/games"
	"lancade/lobby/discovery"
	"lancade/lobby/protocol"
	"lancade/lobby/services"
	"lancade/netcode/link"
	"lancade/netcode/simlink"
	"lancade/scenes"
	"lancade/scenes/options"
)

// practiceBots make a table of four with the player.
const practiceBots = 3

// program is the app as the screens see it.
type program struct {
	*app
	prefs *prefs.Store
	room  roomOptions

	entered, failed atomic.Bool

	mu   sync.Mutex
	name string // from --name, until the player changes it
}

var _ scenes.Program = (*program)(nil)

func (p *program) Games() games.Catalog { return p.games }

func (*program) Version() (release string, version int) { return Release, protocol.Version }

func (p *program) Name() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.name != "" {
		return p.name
	}
	return p.prefs.Get().Name
}

func (p *program) SetName(name string) error {
	p.mu.Lock()
	p.name = name
	p.mu.Unlock()
	return p.prefs.Change(func(s *prefs.Settings) { s.Name = name })
}

func (p *program) Best(game string) int { return p.prefs.Get().Best[game] }

func (p *program) SetBest(game string, score int) error {
	return p.prefs.Change(func(s *prefs.Settings) { s.Best[game] = max(s.Best[game], score) })
}

func (p *program) LeftRight() bool { return p.prefs.Get().LeftRight }

func (p *program) SetLeftRight(on bool) error {
	return p.prefs.Change(func(s *prefs.Settings) { s.LeftRight = on })
}

func (p *program) Options() options.Options { return p.prefs.Get().Options }

func (p *program) ChangeOptions(edit func(*options.Options)) error {
	return p.prefs.Change(func(s *prefs.Settings) { edit(&s.Options) })
}

func (p *program) Warnings() []scenes.Warning { return p.warnings }

func (p *program) Internet() (stored, flags services.Settings) {
	return p.prefs.Get().Internet, p.internet
}

func (p *program) SetInternet(settings services.Settings) error {
	return p.prefs.Change(func(s *prefs.Settings) { s.Internet = settings })
}

func (p *program) Host(ctx context.Context, name string) (*scenes.Visit, error) {
	return p.host(ctx, name, p.room, true)
}

func (p *program) Practice(ctx context.Context, name string) (*scenes.Visit, error) {
	return p.host(ctx, name, roomOptions{bots: practiceBots}, false)
}

// host starts a room and enters it, as any guest would but over a link within
// the process. Only then may others come.
func (p *program) host(ctx context.Context, name string, options roomOptions, networked bool) (*scenes.Visit, error) {
	cfg, err := p.serverConfig(options, 1)
	if err != nil {
		return nil, err
	}
	if cfg.Drivers, err = options.snakes.drivers(ctx); err != nil {
		return nil, err
	}
	cfg.Hosted, cfg.Room.Title = true, name+"'s room"
	r := p.newRoom(ctx, cfg)
	r.start()
	v, err := p.enter(ctx, func(context.Context) (link.Link, error) {
		serverEnd, ourEnd := simlink.Pipe(simlink.Conditions{})
		r.Admit(serverEnd)
		return ourEnd, nil
	}, visitOptions{name: name, window: true, hosts: r})
	if err == nil && networked {
		err = p.listen(r, options)
	}
	if err != nil {
		if v != nil {
			v.Leave()
		}
		r.close()
		return nil, err
	}
	return p.arrive(v), nil
}

func (p *program) Join(ctx context.Context, name, target string, watch bool, progress func(scenes.Progress)) (*scenes.Visit, error) {
	dial, err := p.locate(ctx, target, progress)
	if err != nil {
		return nil, err
	}
	return p.join(ctx, dial, visitOptions{name: name, watch: watch, byCode: isCode(target)})
}

func (p *program) JoinRoom(ctx context.Context, name string, found discovery.Room) (*scenes.Visit, error) {
	return p.join(ctx, dialRoom(found), visitOptions{name: name})
}

func (p *program) join(ctx context.Context, dial dialer, options visitOptions) (*scenes.Visit, error) {
	options.window = true
	v, err := p.enter(ctx, dial, options)
	if err != nil {
		return nil, err
	}
	return p.arrive(v), nil
}

// arrive hands a visit to the screens.
func (p *program) arrive(v *visit) *scenes.Visit {
	p.entered.Store(true)
	return &scenes.Visit{Client: v.Client, Addresses: v.addresses, Door: v.invitation, Replays: v.replays, AddSnake: v.addSnake, Leave: v.leave}
}

func (p *program) Browse(ctx context.Context, changed func([]discovery.Room)) error {
	return discovery.Browse(ctx, p.log, changed)
}

func (p *program) Shown(scene string) { p.events.Scene(scene) }

func (p *program) Failed(err error) {
	p.failed.Store(true)
	p.report(p.events, err)
}
