// Package scenes is the screens that a player sees.
//
// A screen reads input and draws in one pass, onto a canvas that only records.
// So none of this needs a display, and nothing in it may wait.
package scenes

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"lancade/games"
	"lancade/lobby/discovery"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/options"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/ui"
)

// App is all the screens, and the way from one to the next.
type App struct {
	program Program
	games   games.Catalog
	art     map[string]boards.Art
	canvas  *paint.Canvas
	input   *input.State
	ui      *ui.UI
	sound   *sound.Player

	// life ends with the app, and work is what must finish before the process does.
	life context.Context //nolint:containedctx // frames start work, and have no context of their own
	end  context.CancelFunc
	work sync.WaitGroup
	// notes carries what went wrong off the frame's goroutine.
	notes chan Warning
	// saved waits for the latest save.
	saved func()

	warnings []Warning       // yet to be read
	warned   map[string]bool // by title

	options   options.Options
	graphs    *graphs // nil unless they are on show
	name      string
	best      map[string]int // by game; ahead of the program's while it saves them
	menu      menu
	settings  *settings  // nil unless that screen is open
	stay      *stay      // nil outside a room
	projector *projector // nil unless the window is for a screening
	quit      bool

	theatre theatre

	screen       string // the one being drawn
	enteredAt    float64
	scene, shown string // the screen or its dialog, and the last that was reported
}

// Devices is what the screens draw on, listen to and play through.
type Devices struct {
	Canvas    *paint.Canvas
	Input     *input.State
	Clipboard ui.Clipboard
	Sound     *sound.Player // nil is silent
}

// New returns the screens, at their start. They work until [App.Close].
func New(ctx context.Context, program Program, start Start, d Devices) *App {
	a := &App{
		program: program, games: program.Games(), art: gallery(), name: program.Name(), notes: make(chan Warning, 4),
		best: map[string]int{}, saved: func() {}, options: program.Options().Clone(), warnings: program.Warnings(), warned: map[string]bool{},
		canvas: d.Canvas, input: d.Input, sound: d.Sound, ui: ui.New(d.Canvas, d.Input, d.Clipboard),
	}
	a.input.LeftRight = program.LeftRight()
	a.applyOptions()
	a.life, a.end = context.WithCancel(ctx)
	if start.Screening != nil {
		a.projector = newProjector(a, start.Screening)
		return a
	}
	a.browse()
	switch {
	case start.Host:
		a.enter(a.hosting())
	case start.Replay != "":
		a.OpenReplay(start.Replay)
	case start.Link != "":
		a.OpenLink(start.Link)
	case start.Join != "":
		a.enter(a.joining(start.Join, start.Watch))
	}
	return a
}

// Frame runs one frame, after the canvas and the input have begun theirs. It
// reports whether the player wants more.
func (a *App) Frame() bool {
	a.ui.Begin()
	select {
	case note := <-a.notes:
		a.warn(note)
	default:
	}
	a.awaitEntry()
	a.awaitReplays()
	switch {
	case a.projector != nil:
		a.projector.frame()
	case a.settings != nil && a.theatre.viewer == nil && a.theatre.shelf == nil:
		a.settings.frame()
	case a.stay == nil || !a.stay.frame():
		a.drawMenu()
	}
	a.canvas.Pen.Alpha = 1
	a.drawTheatreDialog()
	a.drawWarning()
	a.ui.End()
	if a.input.Pressed(input.Graphs) {
		a.toggleGraphs()
	}
	if a.graphs != nil {
		a.graphs.measure(time.Now(), a.stay)
		a.graphs.draw(a.canvas)
	}
	a.playMusic()
	if f := a.ui.Feedback; f != ui.Nothing {
		a.sound.Play([...]sound.Cue{ui.Moved: sound.Move, ui.Selected: sound.Select, ui.WentBack: sound.Back, ui.Refused: sound.Refuse, ui.Typed: sound.Type}[f])
	}
	return !a.quit
}

// Presented tells the screens that the last frame has been drawn.
func (a *App) Presented() {
	if a.scene != a.shown {
		a.shown = a.scene
		a.program.Shown(a.scene)
	}
}

// Close leaves any room, and waits until that is done.
func (a *App) Close() {
	a.end()
	a.work.Wait()
}

// show names the screen that this frame draws, and eases it in if it is new.
func (a *App) show(screen string) {
	c := a.canvas
	if screen != a.screen {
		a.enteredAt = c.Time
		if a.screen == "" {
			a.enteredAt = -1 // the first frame of all is not kept waiting
		}
		a.screen = screen
		a.ui.Reset()
	}
	a.scene = screen
	c.Pen.Alpha = 0.15 + 0.85*paint.EaseOut(a.age()/0.25)
}

// age returns for how many seconds the screen has been on show.
func (a *App) age() float64 { return a.canvas.Time - a.enteredAt }

// save stores something off the frame's goroutine, and tells the player if it cannot.
func (a *App) save(what string, store func() error) {
	before, done := a.saved, make(chan struct{})
	a.saved = func() { <-done }
	a.work.Go(func() {
		defer close(done)
		before() // or an earlier value could be stored last
		if err := store(); err != nil {
			a.note(Warning{"A problem with saving " + what, err})
		}
	})
}

// note tells the player something from any goroutine.
func (a *App) note(w Warning) {
	select {
	case a.notes <- w:
	default:
	}
}

// neighbourhood is the rooms on the LAN, or why they cannot be looked for.
type neighbourhood struct {
	rooms []discovery.Room
	err   error
}

// browse keeps the menu's list of rooms up to date until the player enters one.
func (a *App) browse() {
	ctx, stop := context.WithCancel(a.life)
	found := new(atomic.Pointer[neighbourhood])
	found.Store(&neighbourhood{})
	a.menu.found, a.menu.stopBrowsing, a.menu.emptySince = found, stop, a.canvas.Time
	a.work.Go(func() {
		if err := a.program.Browse(ctx, func(rooms []discovery.Room) { found.Store(&neighbourhood{rooms: rooms}) }); err != nil {
			found.Store(&neighbourhood{err: err})
		}
	})
}
