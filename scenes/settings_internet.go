package scenes

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"lancade/lobby/doctor"
	"lancade/lobby/services"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// internetSection is LAN only, and the services.
type internetSection struct {
	*App
	kept                          services.Settings
	overridden                    bool // by the command line
	rendezvous, stun, turn, relay ui.Field
}

func newInternetSection(a *App) *internetSection {
	stored, flags := a.program.Internet()
	s := &internetSection{App: a, kept: stored, overridden: !reflect.ValueOf(flags).IsZero()}
	fill := func(f *ui.Field, values []string, hint ...string) {
		f.Hint, f.Limit = strings.Join(hint, ", "), maxPasted
		f.Set(strings.Join(values, ", "))
	}
	fill(&s.rendezvous, stored.Rendezvous, services.Defaults().Rendezvous...)
	fill(&s.stun, stored.STUN, services.Defaults().STUN...)
	fill(&s.turn, stored.TURN, "turn:USER:PASSWORD@HOST:PORT")
	fill(&s.relay, []string{stored.Relay}, "SECRET@HOST:PORT")
	return s
}

func (*internetSection) title() string { return "Internet" }

func (s *internetSection) draw(r paint.Rect) {
	c, u, small := s.canvas, s.ui, paint.Plain(14.5, theme.Quiet)
	if u.Toggle(ui.Named("lan"), r.CutTop(40), "LAN only", s.kept.LANOnly, false).Used {
		next := s.kept
		next.LANOnly = !next.LANOnly
		s.keep(next)
	}
	r = r.Inset(10, 0)
	c.Label("Contact nothing beyond this network. Codes then work only here.", r.CutTop(24), small)
	r.CutTop(14)
	for _, row := range [...]struct {
		field       *ui.Field
		label, help string
	}{
		{&s.rendezvous, "Rendezvous", "Where a code is looked up. You and your friends need one in common."},
		{&s.stun, "STUN", "Tells this computer how the internet sees it."},
		{&s.turn, "TURN", "Carries the game where no direct link works."},
		{&s.relay, "Relay", "Your group's own 'lancade relay', in place of all three. Only the host sets it."},
	} {
		head := r.CutTop(34)
		head.CutLeft(c.Label(row.label, head, paint.Plain(17, theme.Text)) + 14)
		c.Label(row.help, head, small)
		if u.Field(ui.Named(row.label), row.field, r.CutTop(44)) {
			if err := s.leave(); err != nil {
				u.Refuse(sentence(err.Error()))
			} else {
				u.Toast("Saved")
			}
		}
		r.CutTop(16)
	}
	c.Label("Put commas between several. An empty line means what it shows in grey or, for TURN and Relay, none.", r.CutTop(24), small)
	if s.overridden {
		c.Label("This time, the command line overrides some of these.", r.CutTop(24), paint.Plain(14.5, theme.Accent))
	}
}

func (s *internetSection) leave() error {
	typed := services.Settings{
		LANOnly: s.kept.LANOnly, Relay: strings.TrimSpace(s.relay.Text()),
		Rendezvous: services.Split(s.rendezvous.Text()), STUN: services.Split(s.stun.Text()), TURN: services.Split(s.turn.Text()),
	}
	_, err := typed.Parse()
	if err == nil {
		s.keep(typed)
	}
	return err
}

func (s *internetSection) keep(next services.Settings) {
	s.kept = next
	s.save("the settings", func() error { return s.program.SetInternet(next) })
}

// doctorSection is the network check. It starts when it is opened.
type doctorSection struct {
	*App
	ctx    context.Context //nolint:containedctx // frames start the check, and have no context of their own
	report *atomic.Pointer[examination]
	list   ui.List
}

type examination struct {
	findings []doctor.Finding
	done     bool
}

func (*doctorSection) title() string { return "Network check" }

func (s *doctorSection) leave() error {
	s.report = nil
	return nil
}

func (s *doctorSection) examine() {
	report := new(atomic.Pointer[examination])
	report.Store(new(examination))
	s.report, s.list = report, ui.List{}
	saved := s.saved
	s.work.Go(func() {
		saved() // so that it checks what has just been typed
		var findings []doctor.Finding
		s.program.Examine(s.ctx, func(f doctor.Finding) {
			findings = append(slices.Clip(findings), f)
			report.Store(&examination{findings: findings})
		})
		report.Store(&examination{findings, true})
	})
}

func (s *doctorSection) draw(r paint.Rect) {
	if s.report == nil {
		s.examine()
	}
	now, foot := s.report.Load(), r.CutBottom(46)
	if !now.done {
		s.ui.Spinner(foot.At(1, 0.5).Sub(paint.V(50, 0)))
	} else if s.ui.Button("Check again", foot.CutRight(180), ui.Normal) {
		s.examine()
	}
	r.CutBottom(8)
	s.ui.List("findings", &s.list, r, len(now.findings), 50, func(i int, row paint.Rect) { s.drawFinding(now.findings[i], row.Inset(0, 3)) })
}

func (s *doctorSection) drawFinding(f doctor.Finding, r paint.Rect) {
	c := s.canvas
	c.Round(r, 8, theme.Raised)
	switch mark, arm := r.CutLeft(40).Center(), paint.V(5.5, 5.5); f.Verdict {
	case doctor.Good:
		s.drawTick(mark)
	case doctor.Limited:
		c.Label("!", paint.Around(mark, 20, 20), paint.Bold(22, theme.Accent).Centered())
	case doctor.Broken:
		c.Capsule(mark.Sub(arm), mark.Add(arm), 3, theme.Danger)
		c.Capsule(mark.Sub(arm.Left()), mark.Add(arm.Left()), 3, theme.Danger)
	case doctor.Skipped:
		c.Ring(mark, 6, 2, theme.Wall)
	}
	c.Label(f.Check, r.CutLeft(112), paint.Plain(15, theme.Quiet))
	if r = r.Inset(0, 2); f.Advice != "" {
		c.Label(f.Advice, r.CutBottom(19), paint.Plain(12.5, theme.Quiet))
	}
	c.Label(f.Detail, r, paint.Plain(15.5, theme.Text))
}
