package hideseek

import "lancade/games"

// Headline implements [games.Narrator].
func (s *state) Headline() (string, games.Seat) {
	switch {
	case s.Hiding():
		return "", games.Watcher
	case s.Tick < s.LastStretch():
		return "The seekers set out", games.Watcher
	}
	return "The last stretch", games.Watcher
}
