package sound

import (
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func tuneNames() []string {
	return []string{Menu, "snake", "cycles", "hideseek", "flashlight", "dragons"}
}

func TestTunes(t *testing.T) {
	for _, name := range tuneNames() {
		tune, _ := tuneNamed(name)
		for _, p := range tune.parts {
			if steps := len(strings.Join(strings.Fields(p.pattern), "")); bars*4*tune.beats%steps != 0 {
				t.Errorf("%s: a pattern of %d steps does not fill the loop", name, steps)
			}
		}
		l := tune.arrange()
		whole := make([][2]float32, l.length)
		l.addTo(whole, 0)
		left := make([]float32, len(whole))
		for i, frame := range whole {
			left[i] = frame[0]
		}
		if peak, step := measure(left); peak < 0.15 || peak > knee || step > peak/3 {
			t.Errorf("%s peaks at %.2f and jumps by %.2f", name, peak, step)
		}
		seam := make([][2]float32, 2000)
		if l.addTo(seam, l.length-1000); !slices.Equal(seam[:1000], whole[l.length-1000:]) || !slices.Equal(seam[1000:], whole[:1000]) {
			t.Errorf("%s does not run on from its end to its start", name)
		}
	}
}

func TestMusicHasItsOwnVolumeAndLetsTheDeviceRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		out := fakeDevice{make(chan bool, 10)}
		p := open(slog.New(slog.DiscardHandler), func(io.Reader) (device, error) { return out, nil })
		defer p.Close()
		<-out.awake
		hear := func(name string, volume float64) (peak float64, awake bool) {
			p.Music(name, volume)
			time.Sleep(time.Minute)
			for len(out.awake) > 0 {
				awake = <-out.awake
			}
			listen(&p.mixer, 700)
			left, _ := listen(&p.mixer, 1500)
			peak, _ = measure(left)
			return peak, awake
		}
		p.SetVolume(0)
		loud, awake := hear("cycles", 1)
		if soft, _ := hear("cycles", 0.5); !awake || soft == 0 || soft > loud/3 {
			t.Errorf("with effects off, music peaks at %.2f, and at half volume at %.2f; awake: %v", loud, soft, awake)
		}
		if peak, awake := hear("cycles", 0); peak != 0 || awake {
			t.Errorf("muted music peaks at %.2f; awake: %v", peak, awake)
		}
	})
}

// BenchmarkMusic reports what a tune costs to synthesise, to keep and to play.
func BenchmarkMusic(b *testing.B) {
	for _, name := range tuneNames() {
		tune, _ := tuneNamed(name)
		b.Run(name+"/arrange", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				tune.arrange()
			}
		})
		b.Run(name+"/second", func(b *testing.B) {
			m, buf := mixer{deck: deck{next: tune.arrange(), target: 1}}, make([]byte, mixAhead)
			for b.Loop() {
				for range sampleRate * frameBytes / mixAhead {
					_, _ = m.Read(buf)
				}
			}
		})
	}
}
