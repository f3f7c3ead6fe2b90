package cycles

import (
	"strconv"

	"lancade/games"
)

// Headline implements [games.Narrator].
func (s *state) Headline() (string, games.Seat) {
	last, riding := games.Watcher, 0
	for seat := range s.Cycles {
		if c := &s.Cycles[seat]; c.Fate == Riding {
			riding++
		} else if last < 0 || c.Crash.Tick > s.Cycles[last].Crash.Tick {
			last = games.Seat(seat)
		}
	}
	if last < 0 {
		return "", last
	}
	return "Crashes, which leaves " + strconv.Itoa(riding), last
}
