package scenes

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"lancade/games"
	"lancade/lobby/replay"
	"lancade/lobby/text"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// shelf is the Replays screen.
type shelf struct {
	rows   []shelved
	read   bool
	usage  string
	list   ui.List
	doomed *shelved // about to be deleted, if the player agrees
}

// shelved is a file, and the words for it.
type shelved struct {
	replay.Entry
	file         *replayFile
	starred      bool
	title, about string
}

func (a *App) openShelf() {
	a.theatre.shelf, a.theatre.viewer = new(shelf), nil
	a.restock(nil)
}

// restock reads the folder again, after making any change to it.
func (a *App) restock(change func(replay.Library) error) {
	library, s := a.program.Replays(), a.theatre.shelf
	a.later(func() func() {
		var failed error
		if change != nil {
			failed = change(library)
		}
		entries, err := library.List()
		rows, used := make([]shelved, len(entries)), int64(0)
		for i, entry := range entries {
			if rows[i] = shelve(library, entry); !rows[i].starred {
				used += entry.Size
			}
		}
		return func() {
			s.rows, s.read = rows, true
			s.usage = fmt.Sprintf("Automatic replays use %.1f of %d MB. Past that, or %d files, the oldest go. Starred ones stay.",
				float64(used)/(1<<20), replay.BudgetBytes>>20, replay.BudgetFiles)
			if err := cmp.Or(failed, err); err != nil {
				a.ui.Refuse(sentence(err.Error()))
			}
		}
	})
}

func shelve(library replay.Library, entry replay.Entry) shelved {
	row, info := shelved{Entry: entry, file: &replayFile{entry.Path}, starred: library.Starred(entry.Path)}, &entry.Info
	if entry.Err != nil {
		row.title, row.about = text.Chat(filepath.Base(entry.Path)), sentence(entry.Err.Error())
		return row
	}
	game, _ := library.Games.Find(info.Game)
	if row.title = game.Title; info.Round > 1 || !info.Final {
		row.title += fmt.Sprintf(", round %d", info.Round)
	}
	row.title += " · " + ending(info)
	const named = 4
	var names []string
	for _, seat := range info.Seats[:min(len(info.Seats), named)] {
		names = append(names, seat.Name)
	}
	who := strings.Join(names, ", ")
	if len(info.Seats) > named { // the count first, as long names are cut short
		who = fmt.Sprintf("%d players, with %s", len(info.Seats), who)
	}
	row.about = fmt.Sprintf("%s · %s · %s", info.Played.Local().Format("2 Jan 2006, 15:04"), clock(info.Duration()), who)
	return row
}

// ending says in a few words how a round went.
func ending(info *replay.Info) string {
	best := slices.MaxFunc(info.Seats, func(a, b replay.Seat) int { return cmp.Compare(a.Points, b.Points) })
	level := 0
	for _, seat := range info.Seats {
		if seat.Points == best.Points {
			level++
		}
	}
	switch {
	case games.Verdict(info.Verdict) == games.TeamWon:
		return fmt.Sprintf("won with %d points", best.Points)
	case games.Verdict(info.Verdict) == games.TeamLost:
		return fmt.Sprintf("%d points", best.Points)
	case level > 1:
		return "a tie"
	}
	return best.Name + " won"
}

// clock writes a duration as "1:05".
func clock(d time.Duration) string {
	seconds := int(d / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func (a *App) drawShelf(s *shelf) {
	a.show("replays")
	c, u := a.canvas, a.ui
	r := c.Stage(1100, 1000).Inset(20, 24)
	head := r.CutTop(64)
	back := head.CutRight(130).Inset(0, 6)
	c.Label("Replays", head, paint.Bold(52, theme.Text))
	small := paint.Plain(15, theme.Quiet).Centered()
	c.Label(a.program.Replays().Dir, r.CutBottom(22), small)
	c.Label(s.usage, r.CutBottom(24), small)
	r = r.Inset(0, 12)
	c.Panel(r, 18, theme.Panel, theme.Line)

	switch {
	case !s.read:
		u.Spinner(r.Center())
	case len(s.rows) == 0:
		c.Text("Every round that you play or watch to its end is kept here.", r.At(0.5, 0.44), paint.Plain(22, theme.Text).Centered())
		c.Text("To watch a friend's replay, drop its file on this window.", r.At(0.5, 0.53), paint.Plain(18, theme.Quiet).Centered())
	default:
		u.Prefer(ui.Named("replay"))
		u.List("replays", &s.list, r.Inset(12, 12), len(s.rows), 82, func(i int, row paint.Rect) {
			row.H -= 10
			a.drawShelved(s, i, row)
		})
	}
	// Not before the rows are there, or it would take the focus from the first.
	if s.read && u.Button("Back", back, ui.Normal) || u.Back() {
		a.theatre.shelf = nil
	}
	if s.doomed != nil {
		entry := s.doomed.Entry
		answer := u.Ask("Delete this replay?", s.doomed.title, "Delete it", "Keep", ui.Risky)
		if answer == ui.Yes {
			a.restock(func(library replay.Library) error { return library.Delete(entry) })
		}
		if answer != ui.Undecided {
			s.doomed = nil
		}
	}
}

func (a *App) drawShelved(s *shelf, i int, r paint.Rect) {
	c, u, row := a.canvas, a.ui, &s.rows[i]
	remove, star := r.CutRight(96).Inset(4, 14), r.CutRight(72).Inset(12, 12)
	touch := u.Area(ui.ID{Name: "replay", N: i}, r, 12)
	c.Round(r, 12, theme.Raised.Mix(theme.Line, touch.Warmth))
	r = r.Inset(8, 8)
	picture, about := r.CutLeft(r.H), paint.Plain(15, theme.Quiet)
	c.Round(picture, 10, theme.Background)
	if row.Err != nil {
		about.Color = theme.Danger
	} else {
		a.art[row.Info.Game].Card(c, picture.Inset(3, 3))
	}
	r = r.Inset(14, 2)
	c.Label(row.title, r.CutTop(28), paint.Plain(20, theme.Text))
	c.Label(row.about, r, about)
	if touch.Used {
		a.OpenReplay(row.Path)
	}

	if row.Err == nil && a.starButton(ui.ID{Name: "star", N: i}, star, row.starred) {
		row.starred = !row.starred
		file, starred := row.file, row.starred
		a.restock(func(library replay.Library) error {
			stored, err := replay.Open(file.path, library.Games)
			if err != nil {
				return err
			}
			return file.save(library, stored, starred)
		})
	}
	if u.ButtonAs(ui.ID{Name: "delete", N: i}, "Delete", remove, ui.Risky) {
		s.doomed = row
	}
}

// replayFile is where a replay is, which changes with its star. Only errands use it.
type replayFile struct{ path string }

func (f *replayFile) save(library replay.Library, r *replay.Replay, star bool) error {
	path, err := library.Save(r, star, f.path)
	f.path = cmp.Or(path, f.path)
	return err
}

func (a *App) starButton(id ui.ID, r paint.Rect, starred bool) bool {
	used, col := a.ui.ButtonAs(id, "", r, ui.Normal), theme.Quiet
	var corners [11]paint.Vec
	for i := range corners {
		corners[i] = r.Center().Add(paint.Polar(r.H*[...]float64{0.3, 0.13}[i%2], math.Pi*(float64(i)/5-0.5)))
	}
	if starred {
		col = theme.Accent
		for i := 1; i < len(corners); i += 2 {
			a.canvas.Polygon(col, r.Center(), corners[(i+8)%10], corners[i-1], corners[i])
		}
	}
	a.canvas.Line(2, col, corners[:]...)
	return used
}
