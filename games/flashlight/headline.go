package flashlight

import (
	"strconv"

	"lancade/games"
	"lancade/games/battlesnake"
)

// Headline implements [games.Narrator].
func (s *state) Headline() (string, games.Seat) {
	last, seat := battlesnake.Fate{}, games.Watcher
	for i := range s.game.Snakes {
		if fate := s.game.Snakes[i].Fate; fate.Turn > last.Turn {
			last, seat = fate, games.Seat(i)
		}
	}
	if seat == games.Watcher {
		return "", seat
	}
	return [...]string{
		battlesnake.Hazard: "Falls to a hazard", battlesnake.OutOfHealth: "Starves",
		battlesnake.WallCollision: "Hits the wall", battlesnake.SelfCollision: "Bites itself",
		battlesnake.BodyCollision: "Runs into a rival", battlesnake.HeadCollision: "Meets a rival head-on",
	}[last.Cause] + " on turn " + strconv.Itoa(last.Turn), seat
}
