package main

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"lancade/app/bench/workload"
	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/wire"
)

// recording is a round that bots played, to play again without them.
type recording struct {
	workload.Room
	setup  games.Setup
	inputs [][]games.Input // by tick
}

func record(r workload.Room, seed uint64, longest time.Duration) recording {
	table := conformance.NewTable(r.Game, r.Players, r.Values(), seed)
	played := recording{Room: r, setup: table.Setup}
	for table.Tick < r.Game.Ticks(longest) {
		if _, over := table.Finish(table.Tick + 1); over {
			break
		}
		played.inputs = append(played.inputs, slices.Clone(table.Inputs))
	}
	return played
}

// serving is a server's work for the game in each tick: the step, and every seat's view, encoded.
type serving struct {
	state   games.State
	view    games.View
	codec   wire.Codec
	encoded []byte
}

func (s *serving) play(ticks [][]games.Input) time.Duration {
	began := time.Now()
	for _, inputs := range ticks {
		s.state.Step(inputs)
		for seat := range inputs {
			s.state.Show(games.Seat(seat), s.view)
			s.encoded = s.codec.Append(s.encoded[:0], s.view)
		}
	}
	return time.Since(began)
}

func mallocs() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Mallocs
}

// BenchmarkTick takes a new seed on each run. Its allocations are those of a
// round's second half, where a slice may still grow now and then.
func BenchmarkTick(b *testing.B) {
	for _, r := range workload.Rooms() {
		b.Run(r.Name(), func(b *testing.B) {
			longest := 30 * time.Second
			if r.Large {
				longest *= 10
			}
			round := record(r, rand.Uint64(), longest)
			half := len(round.inputs) / 2
			s := serving{view: r.Game.NewView()}
			var early, late time.Duration
			var allocated uint64
			for b.Loop() {
				s.state = r.Game.NewState(round.setup)
				early += s.play(round.inputs[:half])
				before := mallocs()
				late += s.play(round.inputs[half:][:half])
				allocated += mallocs() - before
			}
			b.ReportMetric((early+late).Seconds()*1e6/float64(2*half*b.N), "µs/tick")
			b.ReportMetric(late.Seconds()/early.Seconds(), "late/early")
			b.ReportMetric(float64(allocated)/float64(half*b.N), "allocs/tick")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkPrediction decodes a view from late in a round and predicts 30 ticks.
func BenchmarkPrediction(b *testing.B) {
	for _, r := range workload.Rooms() {
		b.Run(r.Name(), func(b *testing.B) {
			const ahead = 30
			round := record(r, rand.Uint64(), time.Minute)
			from := len(round.inputs) / 2
			s := serving{state: r.Game.NewState(round.setup), view: r.Game.NewView()}
			s.play(round.inputs[:from])
			last := r.Players - 1 // whose view is the one left encoded
			for b.Loop() {
				if err := s.codec.Decode(s.encoded, s.view); err != nil {
					b.Fatal(err)
				}
				for _, inputs := range round.inputs[from:][:ahead] {
					s.view.Predict(inputs[last])
				}
			}
			b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(b.N), "µs/replay")
		})
	}
}
