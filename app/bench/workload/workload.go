// Package workload is the rooms that the benchmarks measure.
package workload

import (
	"fmt"

	"lancade/games"
	"lancade/games/catalog"
)

// Room is one game with a bot in every seat.
type Room struct {
	Game     *games.Game
	Players  int
	Large    bool     // ten times the usual area and length, or as near as the settings go
	Settings []string // as for --set
}

// Name is the room's part of a benchmark's name.
func (r Room) Name() string {
	if r.Large {
		return r.Game.ID + "/large"
	}
	return fmt.Sprintf("%s/%d", r.Game.ID, r.Players)
}

// Values returns the room's settings, parsed.
func (r Room) Values() games.Values {
	values, err := r.Game.Parse(r.Settings...)
	if err != nil {
		panic(err) // the settings are this package's own
	}
	return values
}

// Rooms returns every game at 2, 8 and 16 players, and large at 8.
func Rooms() (rooms []Room) {
	// Better bots stay in a round, so that the count is of a full table.
	usual := map[string][]string{"cycles": {"bots=hard"}, "flashlight": {"skill=sharp"}, "dragons": {"waves=endless"}}
	large := map[string][]string{
		"snake":      {"tile=32", "length=240", "lives=9"},
		"cycles":     {"width=250", "height=240", "closing=never"},
		"hideseek":   {"map=generated", "size=17", "time=900"},
		"flashlight": {"size=49", "shrink=100"},
		"dragons":    {"board=79", "dragons=20"},
	}
	for _, game := range catalog.All() {
		for _, players := range []int{2, 8, 16} {
			rooms = append(rooms, Room{game, players, false, usual[game.ID]})
		}
		rooms = append(rooms, Room{game, 8, true, append(large[game.ID], usual[game.ID]...)})
	}
	return rooms
}

// Of returns every game's usual room with 2, 8 or 16 players.
func Of(players int) (rooms []Room) {
	for _, r := range Rooms() {
		if r.Players == players && !r.Large {
			rooms = append(rooms, r)
		}
	}
	return rooms
}
