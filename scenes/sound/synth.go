package sound

import (
	"math"
	"math/rand/v2"
)

const (
	sampleRate   = 48000
	samplesPerMS = sampleRate / 1000
	attack       = 4 * samplesPerMS // long enough not to click, short enough to feel instant
)

// tone is the character of a note.
type tone uint8

const (
	wood   tone = iota // round and dry, like a marimba
	bell               // bright at first, then pure
	reed               // hollow, like a softened square wave
	drone              // swells and sinks, like a bowed string
	rumble             // noise, with the pitch as its upper edge
)

type note struct {
	tone          tone
	level         float64 // peak, where 1 is full scale
	start, length float64 // milliseconds
	pitch, slide  float64 // a MIDI number, and semitones moved by the end
}

// render turns notes into mono samples.
func render(notes []note) []float32 {
	var samples []float32
	for _, n := range notes {
		start, end := int(n.start*samplesPerMS), int((n.start+n.length)*samplesPerMS)
		samples = append(samples, make([]float32, max(0, end-len(samples)))...)
		n.addTo(samples[start:end])
	}
	return samples
}

func (n note) addTo(samples []float32) {
	noise := rand.New(rand.NewPCG(1, 1))
	var phase, rough, smooth float64
	for i := range samples {
		progress := float64(i) / float64(len(samples))
		hertz := 440 * math.Exp2((n.pitch+n.slide*progress-69)/12)
		step := 2 * math.Pi * hertz / sampleRate
		phase += step

		// Overtones die away faster than the fundamental, as in a struck object.
		left := 1 - progress
		wave, envelope := 0.0, left*left
		switch n.tone {
		case wood:
			wave = 0.85*math.Sin(phase) + 0.15*math.Pow(left, 6)*math.Sin(4*phase)
		case bell:
			wave = 0.7*math.Sin(phase) + 0.2*left*math.Sin(2*phase) + 0.1*left*left*math.Sin(3*phase)
		case reed:
			wave = 0.85*math.Sin(phase) + 0.25*left*math.Sin(3*phase) + 0.1*left*left*math.Sin(5*phase)
		case drone:
			// Two strings, slightly apart.
			wave = (0.5*math.Sin(phase) + 0.3*math.Sin(1.004*phase) + 0.2*math.Sin(2*phase))
			envelope = math.Sin(math.Pi * progress)
		case rumble:
			rough += step * (2*noise.Float64() - 1 - rough)
			smooth += step * (rough - smooth)
			wave = math.Tanh(3 * smooth)
		}
		rise := math.Sin(math.Pi / 2 * min(1, float64(i)/attack))
		samples[i] += float32(n.level * wave * rise * rise * envelope)
	}
}
