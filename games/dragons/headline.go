package dragons

import (
	"strconv"

	"lancade/games"
)

// Headline implements [games.Narrator].
func (s *state) Headline() (string, games.Seat) {
	if s.Phase != Fighting {
		return "", games.Watcher
	}
	return "Wave " + strconv.Itoa(s.Wave), games.Watcher
}
