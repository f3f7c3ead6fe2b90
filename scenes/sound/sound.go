// Package sound synthesises the game's effects and plays them.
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

// Player plays cues. Its methods never wait for the device and are safe from
// any goroutine. A nil Player is silent.
type Player struct {
	mixer mixer
	cues  atomic.Pointer[[cueCount][]float32] // nil while there is no device
	heard chan struct{}
	stop  func()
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

// drive keeps the device awake only while cues are being played.
func (p *Player) drive(out device, closed <-chan struct{}) error {
	var cues [cueCount][]float32
	for cue := range cueCount {
		cues[cue] = render(score(cue))
	}
	p.cues.Store(&cues)
	defer p.cues.Store(nil)

	rest := time.NewTimer(0)
	defer rest.Stop()
	for {
		var err error
		select {
		case <-p.heard:
			rest.Reset(restAfter)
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
		select {
		case p.heard <- struct{}{}:
		default:
		}
	}
}

// SetVolume sets the loudness, from silent (0) to full (1).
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
