package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"lancade/scenes/input"
	"lancade/scenes/options"
)

// shape gives the window the size that it last had, as far as its monitor allows.
func shape(wanted options.Window) {
	width, height, fit := float64(wanted.Width), float64(wanted.Height), 1.0
	if monitor := ebiten.Monitor(); monitor != nil {
		if w, h := monitor.Size(); w > 0 && h > 0 {
			fit = min(fit, float64(w)/width, float64(h)/height)
		}
	}
	ebiten.SetWindowSize(int(width*fit), int(height*fit))
	ebiten.SetWindowSizeLimits(options.MinWidth, options.MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetFullscreen(wanted.Fullscreen)
}

// followShape keeps the window and the options in step, whichever has changed.
func (w *window) followShape() {
	wanted := w.app.Options().Window.Fullscreen
	if w.size != w.shaped { // asking the desktop takes time, so not in every frame
		first := w.shaped.X == 0
		w.shaped = w.size
		switch full := ebiten.IsFullscreen(); {
		case first:
		case full != w.fullscreen: // by the desktop's own button
			wanted, w.fullscreen = full, full
		case !full && !ebiten.IsWindowMaximized():
			w.resized.X, w.resized.Y = ebiten.WindowSize()
		}
	}
	if w.input.Pressed(input.Fullscreen) {
		wanted = !wanted
	}
	if wanted != w.app.Options().Window.Fullscreen {
		w.app.Choose(func(o *options.Options) { o.Window.Fullscreen = wanted })
	}
	if wanted != w.fullscreen {
		w.fullscreen = wanted
		ebiten.SetFullscreen(wanted)
	}
}

// keepSize stores the size that the player has dragged the window to.
func (w *window) keepSize() {
	if size := w.resized; size.X > 0 {
		w.app.Choose(func(o *options.Options) { o.Window.Width, o.Window.Height = size.X, size.Y })
	}
}
