package scenes

import (
	"lancade/scenes/input"
	"lancade/scenes/options"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// Options returns the player's choices as they stand. They are not to be changed.
func (a *App) Options() options.Options { return a.options }

// Choose changes the options at once, and has the same edit made to those stored.
func (a *App) Choose(edit func(*options.Options)) {
	edit(&a.options)
	a.applyOptions()
	a.save("your settings", func() error { return a.program.ChangeOptions(edit) })
}

func (a *App) applyOptions() {
	keymap, _ := input.ParseKeymap(a.options.Keys) // the store has mended them
	a.input.Rebind(keymap)
	a.sound.SetVolume(float64(a.options.Volume.Effects) / options.FullVolume)
	a.canvas.Calm = a.options.Window.ReducedMotion
}

func (a *App) ownLook() theme.Look { return theme.Player(max(a.options.Slot(), 0)) }

// playMusic keeps to the screen. A window in the background has none, so two on
// one desktop do not clash.
func (a *App) playMusic() {
	tune, volume := sound.Menu, float64(a.options.Volume.Music)/options.FullVolume
	if a.stay != nil && a.screen == "game" {
		tune = a.stay.now.Game
	}
	if a.input.Unfocused {
		volume = 0
	}
	a.sound.Music(tune, volume)
}

// Resting reports whether all that moves on the screen is decoration, which a
// window in the background can do without.
func (a *App) Resting() bool {
	return a.menu.attempt == nil && a.screen != "game" && a.screen != "replay"
}

// AskToQuit answers the window's close button. It asks first if others would
// suffer by it, unless it is asking already.
func (a *App) AskToQuit() {
	if a.stay == nil || !a.stay.hostsOthers() || a.stay.dialog == quitDialog {
		a.quit = true
		return
	}
	if a.stay.dialog = quitDialog; a.settings != nil {
		a.settings.shut()
	}
}

// Warning is something that the player must read. One with no cause is only a toast.
type Warning struct {
	Title string
	Cause error
}

// warn queues a warning. One that the player has had already is only a toast.
func (a *App) warn(w Warning) {
	if w.Cause == nil || a.warned[w.Title] {
		a.ui.Toast(w.Title)
		return
	}
	a.warned[w.Title], a.warnings = true, append(a.warnings, w)
}

// drawWarning waits until it is in the way of no round and no other dialog.
func (a *App) drawWarning() {
	if len(a.warnings) == 0 || a.ui.HasDialog() || !a.Resting() {
		return
	}
	a.scene = "warning"
	if w := a.warnings[0]; a.ui.Ask(w.Title, sentence(w.Cause.Error()), "", "OK", ui.Normal) != ui.Undecided {
		a.warnings = a.warnings[1:]
	}
}
