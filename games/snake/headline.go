package snake

import (
	"strconv"

	"lancade/games"
)

// Headline implements [games.Narrator].
func (s *state) Headline() (string, games.Seat) {
	n := len(s.Crashes)
	switch {
	case n == 0:
		return "", games.Watcher
	case s.Crashes[n-1].Wall:
		return "Crash " + strconv.Itoa(n) + ", into the wall", s.Crashes[n-1].Seat
	}
	return "Crash " + strconv.Itoa(n) + ", into its own body", s.Crashes[n-1].Seat
}
