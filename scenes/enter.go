package scenes

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"lancade/lobby/discovery"
	"lancade/lobby/invite"
	"lancade/lobby/lan"
	"lancade/lobby/room"
	"lancade/scenes/options"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/ui"
)

// way is one way into a room, and the words for trying it.
type way struct {
	open                  func(ctx context.Context, name string) (*Visit, error)
	doing, detail, failed string
	typed                 bool                      // the player typed the address, and may want to mend it
	address               string                    // to remember, if it works
	game                  string                    // to pick, once in
	progress              *atomic.Pointer[Progress] // of a join by code
}

func (a *App) hosting() way {
	return way{
		open: a.program.Host, doing: "Opening your room", detail: "Getting ready for guests on your network.",
		failed: "Could not open a room",
	}
}

// practising leads to a room of bots, at a game or, given none, at the first.
func (a *App) practising(game string) way {
	return way{open: a.program.Practice, game: game, doing: "Waking the bots", failed: "Could not start the game"}
}

func (a *App) joining(target string, watch bool) way {
	progress, address := new(atomic.Pointer[Progress]), ""
	if parsed, err := invite.ParseTarget(target); err == nil && parsed.Code.IsZero() {
		targets, _ := lan.ParseAddress(target) // it has just been read
		for _, t := range targets {
			address = strings.TrimPrefix(address+","+t.String(), ",")
		}
	}
	return way{
		open: func(ctx context.Context, name string) (*Visit, error) {
			defer progress.Store(nil)
			return a.program.Join(ctx, name, target, watch, func(p Progress) { progress.Store(&p) })
		},
		progress: progress, address: address,
		doing: "Joining", detail: "Waiting for the room to answer.", failed: "Could not join", typed: true,
	}
}

func (a *App) joiningRoom(r discovery.Room) way {
	return way{
		open:  func(ctx context.Context, name string) (*Visit, error) { return a.program.JoinRoom(ctx, name, r) },
		doing: "Joining", detail: "Waiting for " + r.Title + " to answer.", failed: "Could not join",
	}
}

// attempt is a way being tried.
type attempt struct {
	way
	since   float64
	reached *Progress
	outcome chan outcome
	giveUp  context.CancelFunc // cancels the attempt, or leaves the room that it led to
}

type outcome struct {
	visit *Visit
	err   error
}

// enter starts on a way into a room, under the player's name.
func (a *App) enter(w way) { a.enterAs(a.name, w) }

func (a *App) enterAs(name string, w way) {
	if a.menu.attempt != nil {
		return
	}
	wanted, giveUp := context.WithCancel(a.life)
	try := &attempt{way: w, since: a.canvas.Time, outcome: make(chan outcome, 1), giveUp: giveUp}
	a.menu.attempt, a.menu.failure, a.menu.asking = try, nil, askNothing
	a.work.Go(func() {
		// Once in, the room's context outlives the wish to stay, so that it can say goodbye.
		ctx, cancel := context.WithCancel(context.WithoutCancel(wanted))
		defer cancel()
		stop := context.AfterFunc(wanted, cancel)
		visit, err := w.open(ctx, name)
		stop()
		try.outcome <- outcome{visit, err}
		if err == nil {
			<-wanted.Done()
			visit.Leave()
		}
	})
}

// awaitEntry moves on if the attempt has come to an end.
func (a *App) awaitEntry() {
	try := a.menu.attempt
	if try == nil {
		return
	}
	select {
	case o := <-try.outcome:
		a.menu.attempt = nil
		if o.err != nil {
			try.giveUp()
			a.fail(try.failed, o.err, try.way)
			return
		}
		if try.address != "" {
			a.Choose(func(o *options.Options) { o.Remember(try.address) })
		}
		if try.game != "" {
			o.visit.Client.Do(&room.Pick{Game: try.game})
		}
		a.menu.stopBrowsing()
		a.stay = newStay(a, o.visit, try)
		a.sound.Play(sound.Join)
	default:
	}
}

func (a *App) drawWaiting(try *attempt) {
	a.scene = "waiting"
	const glimpse = 0.15 // seconds; a shorter wait would only flash
	if a.canvas.Time-try.since < glimpse {
		return
	}
	if try.progress != nil {
		try.reached = cmp.Or(try.progress.Load(), try.reached)
	}
	var answer ui.Answer
	switch {
	case try.reached == nil:
		answer = a.drawBusy(a.ui.Dialog(try.doing, try.detail, ui.ButtonHeight))
	case try.reached.Reply == "":
		answer = a.drawSteps(try.reached.Step)
	default:
		answer = a.drawReply(try.reached.Reply)
	}
	if answer == ui.No {
		try.giveUp()
		a.menu.attempt = nil
	}
}

// drawBusy draws the foot of a dialog that can only be cancelled.
func (a *App) drawBusy(r paint.Rect) ui.Answer {
	a.ui.Spinner(r.At(1, 1).Sub(paint.V(40, ui.ButtonHeight/2)))
	return a.ui.Answers(r, "", "Cancel", ui.Normal)
}

// failure is what went wrong, and how to try again.
type failure struct {
	title, message string
	retry          way
	freeName       string // set if the player's name is taken
}

func (a *App) fail(title string, err error, w way) {
	a.program.Failed(err)
	a.sound.Play(sound.Refuse)
	f := &failure{title: title, message: sentence(err.Error()), retry: w}
	f.nameCause(err)
	if taken, ok := errors.AsType[*room.NameTakenError](err); ok {
		f.title, f.freeName = "That name is taken", taken.Free
		f.message = "Someone in this room is already called " + taken.Name + "."
	}
	a.menu.failure = f
}

func (a *App) drawFailure(f *failure) {
	a.scene = "failure"
	name, yes := a.name, "Try again"
	if f.freeName != "" {
		name, yes = f.freeName, a.canvas.Join("Join as ", f.freeName)
	}
	switch a.ui.Ask(f.title, f.message, yes, "Back", ui.Accent) {
	case ui.Yes:
		a.enterAs(name, f.retry)
	case ui.No:
		a.menu.failure = nil
		if f.retry.typed && a.menu.address.Text() != "" {
			a.menu.asking = askAddress
		}
	case ui.Undecided:
	}
}

// sentence gives an error's text a capital and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + strings.TrimRight(text[size:], ".") + "."
}
