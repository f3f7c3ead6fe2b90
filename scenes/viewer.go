package scenes

import (
	"cmp"
	"math"
	"slices"

	"lancade/games"
	"lancade/lobby/replay"
	"lancade/lobby/text"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
	"lancade/scenes/ui"
)

// In seconds of the round.
const (
	seekStride  = 3
	replayTail  = 2 // the end stays in motion for a while, as it did in play
	captionTime = 3
)

// Speeds are powers of two.
const slowest, fastest = -2, 3

// viewer plays one replay.
type viewer struct {
	*App
	replay *replay.Replay
	player *replay.Player
	file   *replayFile
	// Ahead of the file while it is being written.
	starred bool
	notes   []replay.Mark
	marks   []replay.Mark // the game's and the notes, by tick

	at     float64 // ticks
	paused bool
	speed  int
	seat   games.Seat

	board    boards.Board // nil after a jump, which no effect should take for an event
	scene    boards.Scene
	hands    input.State // all that a board hears: the pointer and most keys are the viewer's
	scrubber ui.Scrubber
	noting   bool
	note     ui.Field
}

func (a *App) watchReplay(r *replay.Replay, path string) {
	v := &viewer{
		App: a, replay: r, player: replay.NewPlayer(r), file: &replayFile{path},
		starred: a.program.Replays().Starred(path), seat: games.Watcher,
	}
	v.setNotes(r.Notes)
	a.theatre.viewer, a.theatre.loading = v, nil
}

func (v *viewer) close() {
	if v.theatre.viewer = nil; v.theatre.shelf != nil {
		v.restock(nil)
	}
}

// ticks converts seconds of the round.
func (v *viewer) ticks(seconds float64) float64 { return seconds * float64(v.replay.TickRate) }

func (v *viewer) end() float64 { return float64(v.replay.Ticks) + v.ticks(replayTail) }

// tick returns the stored tick that is on show.
func (v *viewer) tick() int { return min(int(v.at), v.replay.Ticks) }

func (v *viewer) draw() {
	v.show("replay")
	if !v.paused && !v.scrubber.Dragging {
		v.at = min(v.at+v.ticks(math.Ldexp(v.canvas.Delta, v.speed)), v.end())
		v.paused = v.at == v.end()
	}
	bar := v.canvas.Above(replayBarHeight, v.drawBoard)
	v.drawCaption(bar)
	v.drawControls(bar)
	if v.noting {
		v.askNote()
	} else {
		v.takeShortcuts()
	}
}

func (v *viewer) drawBoard() {
	c := v.canvas
	now, err := v.player.At(v.at, v.seat)
	if err != nil {
		v.close()
		v.refuseReplay("This replay cannot go on", err)
		return
	}
	jumped := v.board == nil || now.Seat != v.scene.Seat
	v.hands.Gamepad, v.hands.Symbols, v.hands.Presses = v.input.Gamepad, v.input.Symbols, v.hands.Presses[:0]
	if v.input.Pressed(input.Annotations) {
		v.hands.Presses = append(v.hands.Presses, input.Press{Action: input.Annotations})
	}
	v.scene = boards.Scene{Canvas: c, Input: &v.hands, Frame: now.Frame, Round: now.Round, Settings: now.Settings, Seat: now.Seat, Replay: true}
	if !v.paused && !v.scrubber.Dragging && v.speed <= 0 {
		v.scene.Sound = v.sound
	}
	delta := c.Delta
	if jumped {
		// One long frame puts cameras and counters where they belong.
		v.board, c.Delta = v.art[v.replay.Game].NewBoard(), 2
	}
	v.board.Draw(&v.scene)
	c.Delta = delta
}

func (v *viewer) seek(to float64) {
	if to = min(max(to, 0), v.end()); to != v.at {
		v.at, v.board = to, nil
	}
}

func (v *viewer) step(by int) {
	v.paused = true
	v.seek(float64(min(v.tick()+by, v.replay.Ticks)))
}

func (v *viewer) togglePause() {
	if v.paused = !v.paused; v.at == v.end() {
		v.seek(0)
	}
}

// skip goes to the next mark, or to the one before, and stops there.
func (v *viewer) skip(forward bool) {
	before, after := 0, v.replay.Ticks
	for _, mark := range v.marks {
		if mark.Tick < v.tick() {
			before = mark.Tick
		} else if mark.Tick > v.tick() {
			after = min(after, mark.Tick)
		}
	}
	if v.paused = true; forward {
		v.seek(float64(after))
	} else {
		v.seek(float64(before))
	}
}

func (v *viewer) changeSpeed(by int) { v.speed = min(max(v.speed+by, slowest), fastest) }

func (v *viewer) changeView(by int) { v.seat = nextView(v.seat, by, len(v.replay.Seats)) }

// takeShortcuts acts on the keys that work wherever the focus is.
func (v *viewer) takeShortcuts() {
	u := v.ui
	switch {
	case !u.Live():
		return
	case u.Back():
		v.close()
	case u.Take(input.Primary):
		v.togglePause()
	case u.Take(input.Secondary):
		v.changeView(1)
	case u.Take(input.Chat):
		v.beginNote()
	case u.Take(input.Home):
		v.seek(0)
	case u.Take(input.End):
		v.seek(v.end())
	}
	for _, typed := range v.input.Typed {
		switch typed {
		case ',':
			v.step(-1)
		case '.':
			v.step(1)
		case '-':
			v.changeSpeed(-1)
		case '+', '=':
			v.changeSpeed(1)
		}
	}
}

func (v *viewer) setNotes(notes []replay.Mark) {
	v.notes, v.marks = notes, slices.Concat(v.replay.Marks, notes)
	slices.SortStableFunc(v.marks, func(a, b replay.Mark) int { return cmp.Compare(a.Tick, b.Tick) })
}

// noteHere returns the index of the note at this tick, or -1.
func (v *viewer) noteHere() int {
	return slices.IndexFunc(v.notes, func(note replay.Mark) bool { return note.Tick == v.tick() })
}

func (v *viewer) beginNote() {
	words := "Look at this" // so that a gamepad alone can leave one
	if i := v.noteHere(); i >= 0 {
		words = v.notes[i].Text
	} else if len(v.notes) == replay.MaxNotes {
		v.ui.Refuse("This replay has as many notes as it can hold.")
		return
	}
	const longest = 80 // characters; a caption is one line
	v.paused, v.noting, v.note.Limit = true, true, longest
	v.note.Set(words)
}

func (v *viewer) askNote() {
	u, id := v.ui, ui.Named("note")
	r := u.Dialog("Note this moment", "Notes go with the file, and star it. An empty one is removed.", 56+24+ui.ButtonHeight)
	u.Prefer(id)
	confirmed := u.Field(id, &v.note, r.CutTop(56))
	answer := u.Answers(r, "Save", "Cancel", ui.Accent)
	if v.noting = !confirmed && answer == ui.Undecided; v.noting || answer == ui.No {
		return
	}
	notes := slices.DeleteFunc(slices.Clone(v.notes), func(note replay.Mark) bool { return note.Tick == v.tick() })
	if words := text.Chat(v.note.Text()); words != "" {
		notes = append(notes, replay.Mark{Tick: v.tick(), Seat: games.Watcher, Text: words})
	}
	if !slices.Equal(notes, v.notes) {
		v.setNotes(notes)
		v.store(true)
	}
}

// store writes the replay to the library, with its notes.
func (v *viewer) store(star bool) {
	library, notes := v.program.Replays(), v.notes
	v.starred = star
	v.later(func() func() {
		noted, err := v.replay.WithNotes(notes)
		if err == nil {
			err = v.file.save(library, noted, star)
		}
		path := v.file.path
		return func() {
			if err != nil {
				v.starred = library.Starred(path)
				v.ui.Refuse("Could not save the replay: " + err.Error())
			}
		}
	})
}

// markWithin returns the latest mark from one tick to another.
func (v *viewer) markWithin(from, to float64) (mark replay.Mark, ok bool) {
	for _, m := range v.marks {
		if float64(m.Tick) >= from && float64(m.Tick) <= to {
			mark, ok = m, true
		}
	}
	return mark, ok
}

// drawCaption names the mark that has just gone by.
func (v *viewer) drawCaption(bar paint.Rect) {
	if mark, ok := v.markWithin(v.at-v.ticks(captionTime), v.at); ok {
		v.drawMarkLabel(mark, bar.At(0.5, 0).Sub(paint.V(0, 28)))
	}
}
