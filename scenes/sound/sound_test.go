package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// measure returns the largest sample and the largest step between two, counting
// the silence before and after.
func measure(samples []float32) (peak, step float64) {
	previous := 0.0
	for _, s := range append(slices.Clone(samples), 0) {
		peak, step = max(peak, math.Abs(float64(s))), max(step, math.Abs(float64(s)-previous))
		previous = float64(s)
	}
	return peak, step
}

func TestCues(t *testing.T) {
	var earlier [][]float32
	for cue := range cueCount {
		samples := render(score(cue))
		longest := 600
		switch cue {
		case Move, Turn:
			longest = 60
		case Win, Lose:
			longest = 1600
		}
		if ms := len(samples) / samplesPerMS; ms < 30 || ms > longest {
			t.Fatalf("cue %d lasts %d ms", cue, ms)
		}
		// A step of a third of the peak would take a tone above 2.5 kHz, or a click.
		if peak, step := measure(samples); peak < 0.05 || peak > knee || step > peak/3 {
			t.Errorf("cue %d peaks at %.2f and jumps by %.2f", cue, peak, step)
		}
		if edge, _ := measure(slices.Concat(samples[:4], samples[len(samples)-4:])); edge > 0.001 {
			t.Errorf("cue %d starts or ends at %.4f", cue, edge)
		}
		if slices.ContainsFunc(earlier, func(other []float32) bool { return slices.Equal(other, samples) }) {
			t.Errorf("cue %d repeats another", cue)
		}
		earlier = append(earlier, samples)
	}
}

func listen(m *mixer, ms int) (left, right []float32) {
	frames := make([]float32, 2*ms*samplesPerMS)
	_ = binary.Read(m, binary.LittleEndian, frames)
	for frame := range slices.Chunk(frames, 2) {
		left, right = append(left, frame[0]), append(right, frame[1])
	}
	return left, right
}

func TestPileUpNeverClips(t *testing.T) {
	var m mixer
	m.setVolume(1)
	loudest := 0.0
	var cues [cueCount][]float32
	for cue := range cueCount {
		cues[cue] = render(score(cue))
	}
	for range 5 {
		for cue := range cueCount {
			m.start(cueCount-1-cue, cues[cueCount-1-cue], -1)
		}
		left, _ := listen(&m, 30)
		peak, _ := measure(left)
		loudest = max(loudest, peak)
	}
	if loudest <= knee || loudest >= 1 || len(m.voices) > maxVoices {
		t.Errorf("%d voices peak at %.3f", len(m.voices), loudest)
	}
	if listen(&m, 2000); len(m.voices) != 0 {
		t.Errorf("%d voices never end", len(m.voices))
	}
}

func TestMutingFadesOut(t *testing.T) {
	var m mixer
	m.setVolume(1)
	m.start(Go, slices.Repeat([]float32{0.5}, sampleRate), 0)
	before, _ := listen(&m, 10)
	m.setVolume(0)
	after, _ := listen(&m, 20)
	if jump := before[len(before)-1] - after[0]; jump > 0.01 || after[len(after)-1] != 0 {
		t.Errorf("it drops by %.3f, and ends at %.3f", jump, after[len(after)-1])
	}
}

type fakeDevice struct{ awake chan bool }

func (d fakeDevice) Suspend() error { d.awake <- false; return nil }
func (d fakeDevice) Resume() error  { d.awake <- true; return nil }

func TestPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out := fakeDevice{make(chan bool, 10)}
		p := open(slog.New(slog.DiscardHandler), func(io.Reader) (device, error) { return out, nil })
		defer p.Close()
		if <-out.awake {
			t.Error("the device starts awake")
		}
		for range 16 {
			p.PlayAt(Eat, 7)
		}
		left, right := listen(&p.mixer, 300)
		leftPeak, _ := measure(left)
		rightPeak, _ := measure(right)
		single, _ := measure(render(score(Eat)))
		if leftPeak > 1e-6 || math.Abs(rightPeak-single*math.Sqrt2) > 1e-3 {
			t.Errorf("one cue of %.3f on the right gave %.3f and %.3f", single, leftPeak, rightPeak)
		}
		if !<-out.awake || <-out.awake {
			t.Error("the device did not wake and then rest")
		}
		p.SetVolume(math.NaN())
		p.Play(Win)
		time.Sleep(time.Minute)
		if len(out.awake) > 0 {
			t.Error("a muted cue woke the device")
		}
	})
}

func TestNoDeviceIsSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(slog.New(slog.DiscardHandler), func(io.Reader) (device, error) { return nil, errors.New("no device") })
		synctest.Wait()
		for _, p := range []*Player{p, nil} {
			p.SetVolume(0.5)
			p.Play(Win)
			p.Play(cueCount)
			p.Close()
			p.Close()
		}
		if len(p.mixer.voices) > 0 {
			t.Error("cues pile up")
		}
	})
}
