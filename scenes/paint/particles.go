package paint

import (
	"math"
	"math/rand/v2"
	"slices"

	"lancade/scenes/theme"
)

const maxParticles = 600

// Particles are short-lived decoration. The zero value has none.
type Particles struct{ live []particle }

type particleKind uint8

const (
	spark particleKind = iota
	ripple
	confetti
	caption
)

type particle struct {
	kind      particleKind
	at, speed Vec
	size      float64
	age, life float64 // seconds
	color     theme.Color
	text      string
}

// between returns a random number for looks alone, which no game's rules see.
func between(lo, hi float64) float64 { return lo + (hi-lo)*rand.Float64() } //nolint:gosec // decoration

func (ps *Particles) add(p particle) {
	if len(ps.live) < maxParticles {
		ps.live = append(ps.live, p)
	}
}

// Burst throws sparks that travel up to about reach from a point.
func (ps *Particles) Burst(at Vec, count int, reach float64, col theme.Color) {
	for range count {
		speed := Polar(reach*between(1, 5), between(0, 2*math.Pi))
		ps.add(particle{kind: spark, at: at, speed: speed, size: between(2, 5), life: between(0.35, 0.8), color: col})
	}
}

// Ripple sends a ring out to a radius.
func (ps *Particles) Ripple(at Vec, radius float64, col theme.Color) {
	ps.add(particle{kind: ripple, at: at, size: radius, life: 0.5, color: col})
}

// Caption floats a few words, such as "+10", up from a point. It pushes earlier
// ones up out of its way.
func (ps *Particles) Caption(at Vec, text string, col theme.Color) {
	const size = 26
	top := at.Y
	for i := range slices.Backward(ps.live) {
		if p := &ps.live[i]; p.kind == caption && math.Abs(p.at.X-at.X) < 2*size && p.at.Y > top-size && p.at.Y < at.Y+size {
			top -= size
			p.at.Y = top
		}
	}
	ps.add(particle{kind: caption, at: at, speed: V(0, -50), size: size, life: 0.9, color: col, text: text})
}

// Confetti drops pieces in the players' colours over an area.
func (ps *Particles) Confetti(over Rect, count int) {
	for i := range count {
		ps.add(particle{
			kind: confetti, at: over.At(between(0, 1), between(-0.6, 0)), speed: V(between(-40, 40), over.H*between(0.2, 0.42)),
			size: between(4, 7), life: between(3, 5), color: theme.Player(i).Color,
		})
	}
}

// Draw moves the particles on by one frame and draws them.
func (ps *Particles) Draw(c *Canvas) {
	kept := ps.live[:0]
	for _, p := range ps.live {
		if p.age += c.Delta; p.age >= p.life || c.Calm && (p.kind == spark || p.kind == confetti) {
			continue
		}
		p.at = p.at.Add(p.speed.Times(c.Delta))
		t := p.age / p.life
		col := p.color.Alpha(3 * (1 - t))
		switch p.kind {
		case spark:
			p.speed = p.speed.Times(math.Exp(-5 * c.Delta))
			c.Glow(p.at, 2.6*p.size*(1-t*t), col)
		case ripple:
			c.Ring(p.at, p.size*EaseOut(t), 1+4*(1-t), p.color.Alpha(1-t))
		case confetti:
			spin := p.age*p.size + p.life*9
			arm := Polar(p.size, spin)
			c.Line(1+p.size*Pulse(spin, 0.2), col, p.at.Sub(arm), p.at.Add(arm))
		case caption:
			c.Text(p.text, p.at, Bold(p.size, col).Centered())
		}
		kept = append(kept, p)
	}
	ps.live = kept
}
