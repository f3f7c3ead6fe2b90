package catalog_test

import (
	"testing"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/wire"
)

func TestEveryGameConforms(t *testing.T) {
	for _, game := range catalog.All() {
		t.Run(game.ID, func(t *testing.T) {
			t.Parallel()
			conformance.Run(t, game)
		})
	}
}

func FuzzView(f *testing.F) {
	all := catalog.All()
	for i, game := range all {
		table, view := conformance.NewTable(game, 4, nil, 1), game.NewView()
		table.Finish(3 * game.TickRate)
		for seat := games.Outsider; seat < 4; seat++ {
			table.State.Show(seat, view)
			f.Add(uint8(i), wire.Encode(view))
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		game := all[int(which)%len(all)]
		conformance.Exercise(t, data, game.NewView(), game.NewBot(game.Settings.Defaults(), dice.Seed{}))
	})
}

// BenchmarkTick is a server's work in one tick of 16 bots, without the sending.
func BenchmarkTick(b *testing.B) {
	for _, game := range catalog.All() {
		b.Run(game.ID, func(b *testing.B) {
			table, view := conformance.NewTable(game, min(16, game.MaxSeats), nil, 1), game.NewView()
			var codec wire.Codec
			var encoded []byte
			b.ReportAllocs()
			for b.Loop() {
				if _, over := table.State.Result(); over {
					b.StopTimer()
					table = conformance.NewTable(game, table.Setup.Seats, nil, uint64(table.Tick))
					b.StartTimer()
				}
				table.Ask()
				table.Step()
				for seat := range games.Seat(table.Setup.Seats) {
					table.State.Show(seat, view)
					encoded = codec.Append(encoded[:0], view)
				}
			}
		})
	}
}
