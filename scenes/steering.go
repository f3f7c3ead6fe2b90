package scenes

import (
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

const steeringHelp = "Yours alone: left and right turn you that way, wherever you are heading."

// drawSteering draws the player's own choice of steering, and stores a change.
func (s *stay) drawSteering(r paint.Rect) ui.Touch {
	touch := s.ui.Toggle(ui.Named("steering"), r, "Steer by left and right", s.input.LeftRight, false)
	if touch.Used {
		s.input.LeftRight = !s.input.LeftRight
		on := s.input.LeftRight
		s.save("your steering", func() error { return s.program.SetLeftRight(on) })
	}
	return touch
}
