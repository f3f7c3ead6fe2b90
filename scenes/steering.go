package scenes

import (
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

const steeringHelp = "Yours alone: left and right turn you that way, wherever you are heading."

// drawSteering draws the player's own choice of steering, and stores a change.
func (a *App) drawSteering(r paint.Rect) ui.Touch {
	touch := a.ui.Toggle(ui.Named("steering"), r, "Steer by left and right", a.input.LeftRight, false)
	if touch.Used {
		a.input.LeftRight = !a.input.LeftRight
		on := a.input.LeftRight
		a.save("your steering", func() error { return a.program.SetLeftRight(on) })
	}
	return touch
}
