package sound

import "strings"

// loop is a tune that is ready to play. It holds each different note once, and
// where it falls, so it takes a fraction of the memory of a recording.
type loop struct {
	length int // samples
	hits   []hit
}

type hit struct {
	start       int
	samples     []float32
	left, right float32
}

// arrange synthesises a tune's notes.
func (t tune) arrange() *loop {
	stepMS, barSteps := 60_000/t.tempo/4, 4*t.beats
	l := &loop{length: int(float64(bars*barSteps) * stepMS * samplesPerMS)}
	rendered := map[note][]float32{}
	for _, p := range t.parts {
		pattern := strings.Join(strings.Fields(p.pattern), "")
		left, right := placed(p.pan)
		for step := range bars * barSteps {
			rest := pattern[step%len(pattern):]
			pitch, sounds := pitchOf(rest[0], t.chords[step/barSteps])
			if !sounds {
				continue
			}
			n, steps := p.voice, len(rest)-len(strings.TrimLeft(rest[1:], "-"))
			n.pitch, n.length = n.pitch+pitch, max(n.length, float64(steps)*stepMS)
			if rendered[n] == nil {
				rendered[n] = render([]note{n})
			}
			l.hits = append(l.hits, hit{int(float64(step) * stepMS * samplesPerMS), rendered[n], float32(left), float32(right)})
		}
	}
	return l
}

// pitchOf reads one character of a [part]'s pattern.
func pitchOf(symbol byte, over chord) (pitch float64, sounds bool) {
	if symbol >= '1' && symbol <= '6' {
		return over[(symbol-'1')%3] + 12*float64((symbol-'1')/3), true
	}
	if semitones := strings.IndexByte("c d ef g a bC D EF G A B", symbol); semitones >= 0 {
		return c4 + float64(semitones), true
	}
	return 0, symbol == 'x'
}

// addTo adds the music from a sample onward. Notes ring on over the loop's end.
func (l *loop) addTo(frames [][2]float32, from int) {
	for _, h := range l.hits {
		// Start at the last time that the note was struck.
		for at := -((from + l.length - h.start) % l.length); at < len(frames); at += l.length {
			for i := max(-at, 0); i < min(len(h.samples), len(frames)-at); i++ {
				frames[at+i][0] += h.samples[i] * h.left
				frames[at+i][1] += h.samples[i] * h.right
			}
		}
	}
}

// deck plays one loop at a time, and fades it out before the next.
type deck struct {
	playing, next *loop
	position      int
	gain, target  float64
	frames        [][2]float32
}

// fade is the most that the music's gain changes from one sample to the next.
const fade = 1.0 / (600 * samplesPerMS)

// advance returns the next frames.
func (d *deck) advance(count int) [][2]float32 {
	d.frames = append(d.frames[:0], make([][2]float32, count)...)
	if d.playing != d.next && d.gain == 0 {
		d.playing, d.position = d.next, 0
	}
	goal := d.target
	if d.playing != d.next {
		goal = 0
	}
	if d.playing == nil || goal == 0 && d.gain == 0 {
		return d.frames
	}
	d.playing.addTo(d.frames, d.position)
	d.position = (d.position + count) % d.playing.length
	for i := range d.frames {
		d.gain += min(max(goal-d.gain, -fade), fade)
		d.frames[i][0] *= float32(d.gain)
		d.frames[i][1] *= float32(d.gain)
	}
	return d.frames
}
