package scenes

import (
	"path/filepath"

	"lancade/lobby/replay"
	"lancade/lobby/room"
	"lancade/lobby/text"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/ui"
)

// theatre is the screens of replays. They lie over the menu, or over a room
// between its matches, and give way as soon as a match begins.
type theatre struct {
	shelf   *shelf  // nil unless the list is open
	viewer  *viewer // over the list, if both are open
	loading *loading
	problem *problem

	errand  chan struct{} // closed when the last one has been run
	results chan func()
}

// loading is a replay being waited for: a file, or else the last round of the room.
type loading struct {
	recorder *replay.Recorder
	round    int
}

type problem struct{ title, message string }

func (t *theatre) close() { t.shelf, t.viewer, t.loading, t.problem = nil, nil, nil, nil }

// later runs an errand to the disk off the frame's goroutine, after all earlier
// ones, and then what it returns during a frame.
func (a *App) later(errand func() (then func())) {
	t := &a.theatre
	if t.results == nil {
		t.results = make(chan func())
	}
	before, done := t.errand, make(chan struct{})
	t.errand = done
	a.work.Go(func() {
		defer close(done)
		if before != nil {
			<-before
		}
		select {
		case t.results <- errand():
		case <-a.life.Done():
		}
	})
}

// awaitReplays takes in whatever has come from the disk or from the room.
func (a *App) awaitReplays() {
	t := &a.theatre
	select {
	case then := <-t.results:
		then()
	default:
	}
	if t.loading == nil || t.loading.recorder == nil {
		return
	}
	switch o := t.loading.recorder.Latest(); {
	case o == nil || o.Round != t.loading.round:
	case o.Replay == nil:
		a.refuseReplay("This round has no replay", o.Err)
	default:
		a.watchReplay(o.Replay, o.Path)
		if a.stay != nil {
			a.stay.results.replay = t.viewer
		}
	}
}

// OpenReplay shows a replay file, such as one that was dropped on the window.
func (a *App) OpenReplay(path string) {
	if a.stay != nil && a.stay.now.Phase == room.Playing {
		a.ui.Refuse("Replays open between matches.")
		return
	}
	wait := new(loading)
	a.theatre.loading, a.theatre.problem = wait, nil
	a.later(func() func() {
		r, err := replay.Open(path, a.games)
		return func() {
			switch {
			case a.theatre.loading != wait:
			case err != nil:
				a.refuseReplay("Could not open "+text.Chat(filepath.Base(path)), err)
			default:
				a.watchReplay(r, path)
			}
		}
	})
}

func (a *App) refuseReplay(title string, err error) {
	a.theatre.loading, a.theatre.problem = nil, &problem{title, sentence(err.Error())}
	a.sound.Play(sound.Refuse)
}

// drawTheatre draws the list or the replay, and reports whether either is open.
func (a *App) drawTheatre() bool {
	switch t := &a.theatre; {
	case t.viewer != nil:
		t.viewer.draw()
	case t.shelf != nil:
		a.drawShelf(t.shelf)
	default:
		return false
	}
	return true
}

// drawTheatreDialog draws, over any screen, the wait for a replay or why it failed.
func (a *App) drawTheatreDialog() {
	u, t := a.ui, &a.theatre
	switch {
	case t.problem != nil:
		a.scene = "failure"
		if u.Ask(t.problem.title, t.problem.message, "", "Back", ui.Normal) == ui.No {
			t.problem = nil
		}
	case t.loading != nil:
		r := u.Dialog("Getting the replay ready", "", ui.ButtonHeight)
		u.Spinner(r.At(1, 0.5).Sub(paint.V(40, 0)))
		if u.Answers(r, "", "Cancel", ui.Normal) == ui.No {
			t.loading = nil
		}
	}
}

// drawWatchReplay draws the results' way to the replay of the last round.
func (s *stay) drawWatchReplay(r paint.Rect) {
	if s.visit.Replays == nil || !s.ui.Button("Watch replay", r, ui.Normal) {
		return
	}
	if seen := s.results.replay; seen != nil {
		seen.seek(0)
		s.theatre.viewer, seen.paused = seen, false
		return
	}
	s.theatre.loading = &loading{s.visit.Replays, s.now.Round.Number}
	s.awaitReplays()
}

// noteReplay tells the player, once, of a round that leaves no file.
func (s *stay) noteReplay() {
	if s.visit.Replays == nil {
		return
	}
	if o := s.visit.Replays.Latest(); o != s.recorded {
		if s.recorded = o; o.Err != nil && o.Path == "" {
			s.ui.Toast("No replay was saved: " + o.Err.Error() + ".")
		}
	}
}
