// Package window puts the screens in a window on the desktop.
package window

import (
	"context"
	"fmt"
	"image"
	"log/slog"
	"math"
	"runtime/debug"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"lancade/assets"
	"lancade/scenes"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/paint/sysfont"
	"lancade/scenes/sound"
	"lancade/scenes/ui"
)

// Timer, unless nil, is told how long each frame took in our own Update and Draw.
type Timer func(took time.Duration, drawCalls int)

// Run shows the screens until the player quits or ctx ends, and returns once any
// room has been left. It must be called on the main goroutine, and only once.
func Run(ctx context.Context, program scenes.Program, start scenes.Start, links <-chan string, log *slog.Logger, onFrame Timer) error {
	// The heap is small, so collecting twice as often costs
	// no time that shows, and saves 7 MB.
	debug.SetGCPercent(50)
	canvas, err := paint.NewCanvas()
	if err != nil {
		return err
	}
	canvas.UseFonts(sysfont.System(log))
	first := program.Options().Window
	w := &window{done: ctx.Done(), links: links, canvas: canvas, fullscreen: first.Fullscreen, onFrame: onFrame}
	// Nothing is hosted, joined or sounded until there is a window to show it in.
	w.open = func() {
		w.sound = sound.Open(log)
		w.app = scenes.New(ctx, program, start, scenes.Devices{Canvas: canvas, Input: &w.input, Clipboard: ui.SystemClipboard(), Sound: w.sound})
	}

	ebiten.SetWindowTitle("Lancade")
	ebiten.SetWindowIcon([]image.Image{assets.Icon(32), assets.Icon(64), assets.Icon(128)})
	shape(first)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetScreenClearedEveryFrame(false) // the canvas paints every pixel
	// One update to each frame of the display: the game's own ticks run elsewhere.
	ebiten.SetTPS(ebiten.SyncWithFPS)

	err = ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Lancade", X11InstanceName: "lancade"})
	if w.app == nil && err != nil {
		return fmt.Errorf("cannot open a window, as there seems to be no display; \"lancade serve\" runs a room without one (%w)", err)
	}
	if w.app != nil {
		w.keepSize()
		w.app.Close()
		w.sound.Close()
	}
	return err
}

// window is an [ebiten.Game].
type window struct {
	done  <-chan struct{}
	links <-chan string
	open  func()

	app     *scenes.App
	canvas  *paint.Canvas
	sound   *sound.Player
	devices input.Devices
	input   input.State

	size       image.Point // pixels
	shaped     image.Point // the last size that was looked into
	resized    image.Point // by the player, in the desktop's units; or zero
	fullscreen bool

	last, labelled time.Time
	rest           rest
	updateTook     time.Duration
	onFrame        Timer
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	if w.rest.resting && !w.rest.stale {
		time.Sleep(restNap)
	}
	now := time.Now()
	if w.app == nil {
		w.open()
		w.last = now
	}
	w.app.Presented() // only now is the last frame on the screen
	// After a stall, animations go on from where they were.
	dt := min(now.Sub(w.last).Seconds(), 0.1)
	w.last = now

	w.devices.Poll(w.input.Caret)
	w.input.Update(&w.devices, dt)
	// No event tells of a change of layout. A round is not held up to ask.
	if !w.input.Labelled || !w.input.Unfocused && w.app.Resting() && now.Sub(w.labelled) > time.Second {
		w.input.ReadLayout(ebiten.KeyName)
		w.labelled = now
	}
	w.followShape()
	closing := ebiten.IsWindowBeingClosed()
	if closing {
		w.app.AskToQuit()
	}

	if path, ok := dropped(); ok {
		w.app.OpenReplay(path)
	}
	select {
	case link := <-w.links:
		w.app.OpenLink(link)
	default:
	}

	used := !w.input.Unfocused || w.input.PointerMoved || closing || !w.app.Resting()
	w.canvas.Begin(w.size.X, w.size.Y, w.rest.begin(now, used, dt))
	if !w.app.Frame() {
		return ebiten.Termination
	}
	w.rest.end(w.canvas)
	w.updateTook = time.Since(now)
	return nil
}

// Draw only marks the frame as changed: Ebitengine stops presenting those that are not.
func (w *window) Draw(offscreen *ebiten.Image) {
	if !w.rest.stale {
		return
	}
	corner := offscreen.RecyclableSubImage(image.Rect(0, 0, 1, 1))
	corner.Clear()
	corner.Recycle()
}

// DrawFinalScreen draws straight to the window, which saves copying every pixel.
func (w *window) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	began := time.Now()
	w.canvas.Flush(screen)
	if w.onFrame != nil {
		w.onFrame(w.updateTook+time.Since(began), w.canvas.DrawCalls())
	}
}

// Layout notes the window's real pixels, whatever its monitor's scale.
func (w *window) Layout(width, height int) (int, int) {
	x, y := w.LayoutF(float64(width), float64(height))
	return int(x), int(y)
}

func (w *window) LayoutF(width, height float64) (float64, float64) {
	scale := ebiten.Monitor().DeviceScaleFactor()
	w.size = image.Pt(max(int(math.Round(width*scale)), 1), max(int(math.Round(height*scale)), 1))
	return float64(w.size.X) / input.Grain, float64(w.size.Y) / input.Grain
}
