// Package sound synthesises the game's effects and music, and plays them.
package sound

import (
	"io"
	"log/slog"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
)

const (
	deviceBuffer = 30 * time.Millisecond
	// mixAhead covers one whole request of the device, or there would be gaps.
	mixAhead = 40 * samplesPerMS * frameBytes
	// restAfter outlasts the longest cue and the pauses within a round.
	restAfter = 5 * time.Second
)

// Player plays cues and music. Its methods never wait for the device and are safe from
// any goroutine. A nil Player is silent.
type Player struct {
	mixer mixer
	cues  atomic.Pointer[[cueCount][]float32] // nil while there is no device
	music atomic.Pointer[wish]
	heard chan struct{}
	stop  func()
}

// wish is the music that should be playing.
type wish struct {
	tune   string
	volume float64
}

// device is an output that takes no CPU while it is suspended.
type device interface {
	Suspend() error
	Resume() error
}

// Open returns at once, at full volume, and opens the sound device in the
// background. Until then, and if there is none, cues are dropped. A process can
// open the device only once.
func Open(log *slog.Logger) *Player { return open(log, openSpeaker) }

func open(log *slog.Logger, connect func(io.Reader) (device, error)) *Player {
	closed := make(chan struct{})
	p := &Player{heard: make(chan struct{}, 1), stop: sync.OnceFunc(func() { close(closed) })}
	p.SetVolume(1)
	p.music.Store(&wish{})
	go func() {
		out, err := connect(&p.mixer)
		if err == nil {
			err = p.drive(out, closed)
		}
		if err != nil {
			log.Info("playing without sound", "cause", err)
		}
	}()
	return p
}

// drive keeps the device awake only while there is something to hear.
func (p *Player) drive(out device, closed <-chan struct{}) error {
	var cues [cueCount][]float32
	for cue := range cueCount {
		cues[cue] = render(score(cue))
	}
	p.cues.Store(&cues)
	defer p.cues.Store(nil)

	rest := time.NewTimer(0)
	defer rest.Stop()
	var (
		name     string
		arranged *loop
	)
	for {
		var err error
		select {
		case <-p.heard:
			rest.Reset(restAfter)
			music := p.music.Load()
			if music.volume > 0 && music.tune != name {
				name, arranged = music.tune, nil
				if t, ok := tuneNamed(name); ok {
					arranged = t.arrange()
				}
			}
			if p.mixer.setMusic(arranged, music.volume); arranged != nil && music.volume > 0 {
				rest.Stop()
			}
			err = out.Resume()
		case <-rest.C:
			err = out.Suspend()
		case <-closed:
			return out.Suspend()
		}
		if err != nil {
			return err
		}
	}
}

// Play plays a cue in the centre.
func (p *Player) Play(cue Cue) { p.PlayAt(cue, 0) }

// PlayAt plays a cue between the left (-1) and the right (1).
func (p *Player) PlayAt(cue Cue, pan float64) {
	if p == nil || cue >= cueCount {
		return
	}
	if cues := p.cues.Load(); cues != nil && p.mixer.start(cue, cues[cue], clamp(pan, -1, 1)) {
		p.wake()
	}
}

// Music fades to the tune with a name, at a volume from silent (0) to full (1).
// It is cheap enough to call in every frame.
func (p *Player) Music(tune string, volume float64) {
	if volume = clamp(volume, 0, 1); volume == 0 {
		tune = ""
	}
	if p != nil && *p.music.Load() != (wish{tune, volume}) {
		p.music.Store(&wish{tune, volume})
		p.wake()
	}
}

func (p *Player) wake() {
	select {
	case p.heard <- struct{}{}:
	default:
	}
}

// SetVolume sets the loudness of cues, from silent (0) to full (1).
func (p *Player) SetVolume(volume float64) {
	if p != nil {
		p.mixer.setVolume(clamp(volume, 0, 1))
	}
}

// Close stops the sound for good.
func (p *Player) Close() {
	if p != nil {
		p.stop()
	}
}

func clamp(v, lo, hi float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return min(max(v, lo), hi)
}

// speaker is the system's default output.
type speaker struct {
	*oto.Context
	stream *oto.Player // Oto closes a player that nothing refers to
}

func openSpeaker(source io.Reader) (device, error) {
	quietLibraries()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:      sampleRate,
		ChannelCount:    2,
		Format:          oto.FormatFloat32LE,
		BufferSize:      deviceBuffer,
		ApplicationName: "Lancade",
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return nil, err
	}
	stream := context.NewPlayer(source)
	stream.SetBufferSize(mixAhead)
	stream.Play()
	return &speaker{context, stream}, nil
}
