package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

const (
	frameBytes = 2 * 4 // two channels of float32
	maxVoices  = 16
	knee       = 0.7 // the limiter leaves anything quieter alone
	// retrigger is the least time between two starts of one cue. Sixteen
	// players eating on the same tick are one sound, not one 16 times as loud.
	retrigger = 25 * samplesPerMS
	// glide is the most that the gain changes from one sample to the next.
	glide = 1.0 / (10 * samplesPerMS)
)

// mixer adds the cues that are playing and the music into an endless stereo stream.
type mixer struct {
	mu           sync.Mutex
	voices       []voice
	gain, target float64 // of the cues
	deck         deck
}

type voice struct {
	cue         Cue
	samples     []float32
	played      int
	left, right float64
}

func (m *mixer) setVolume(volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.target = volume * volume // nearer to how loudness is heard
	if len(m.voices) == 0 {
		m.gain = m.target
	}
}

// start adds a voice, and reports whether it will be heard.
func (m *mixer) start(cue Cue, samples []float32, pan float64) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.target == 0 || len(m.voices) == maxVoices ||
		slices.ContainsFunc(m.voices, func(v voice) bool { return v.cue == cue && v.played < retrigger }) {
		return false
	}
	left, right := placed(pan)
	m.voices = append(m.voices, voice{cue: cue, samples: samples, left: left, right: right})
	return true
}

// placed returns the gains that give a sound equal power wherever it stands.
func placed(pan float64) (left, right float64) {
	right, left = math.Sincos((pan + 1) * math.Pi / 4)
	return left * math.Sqrt2, right * math.Sqrt2
}

func (m *mixer) setMusic(next *loop, volume float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.deck.next, m.deck.target = next, volume*volume
}

// Read fills buf with frames of little-endian float32.
func (m *mixer) Read(buf []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	size := len(buf) - len(buf)%frameBytes
	for n, music := range m.deck.advance(size / frameBytes) {
		frame := buf[n*frameBytes:]
		var left, right float64
		for i := range m.voices {
			if v := &m.voices[i]; v.played < len(v.samples) {
				sample := float64(v.samples[v.played])
				left, right = left+sample*v.left, right+sample*v.right
				v.played++
			}
		}
		m.gain += min(max(m.target-m.gain, -glide), glide)
		binary.LittleEndian.PutUint32(frame, math.Float32bits(float32(limit(left*m.gain+float64(music[0])))))
		binary.LittleEndian.PutUint32(frame[4:], math.Float32bits(float32(limit(right*m.gain+float64(music[1])))))
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return v.played == len(v.samples) })
	return size, nil
}

// limit bends what is above the knee toward full scale, which it never reaches.
func limit(sample float64) float64 {
	over := math.Abs(sample) - knee
	if over <= 0 {
		return sample
	}
	const room = 1 - knee
	return math.Copysign(knee+room*over/(room+over), sample)
}
