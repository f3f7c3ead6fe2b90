package scenes

import (
	"lancade/games/flashlight"
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

// drawAddSnake draws the host's way to seat a Battlesnake, at the bottom of r.
func (s *stay) drawAddSnake(r *paint.Rect) {
	if s.now.Game != flashlight.ID || !s.now.Hosting() || s.visit.AddSnake == nil {
		return
	}
	if s.ui.Button("+ Add a Battlesnake by URL", r.CutBottom(36).Inset(7, 2), ui.Link) {
		s.dialog, s.lobby.snakeURL.Hint, s.lobby.snakeURL.Limit = snakeDialog, "http://localhost:8000", 500
		s.lobby.snakeURL.Set(s.lobby.snakeURL.Text())
	}
}

// askSnakeURL leaves the greeting to the background. The bot then appears among
// the players, or a note says why not.
func (s *stay) askSnakeURL() ui.Answer {
	answer := s.lineDialog("Add a Battlesnake", "Any bot that speaks Battlesnake's HTTP API can play. Only this machine calls it.",
		"Add", &s.lobby.snakeURL)
	if answer != ui.Yes {
		return answer
	}
	url := s.lobby.snakeURL.Text()
	if url == "" {
		url = s.lobby.snakeURL.Hint
	}
	s.ui.Toast("Calling the snake…")
	s.work.Go(func() {
		note := "The snake has a seat."
		if err := s.visit.AddSnake(s.life, url); err != nil {
			note = sentence(err.Error())
		}
		s.note(Warning{Title: note})
	})
	return answer
}
