package scenes

import (
	"context"

	"lancade/scenes/paint"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// section is one page of the settings. It keeps its own state.
type section interface {
	title() string
	draw(r paint.Rect)
	// leave stores what has been typed. If that cannot be used, it returns why.
	leave() error
}

// settings is the screen of sections.
type settings struct {
	*App
	sections []section
	open     int
	close    context.CancelFunc // ends what the sections have started

	mistake string // why the open section cannot be left
	target  int    // where the player wanted to go: a section, or toMenu
}

const toMenu = -1

func newSettings(a *App) *settings {
	ctx, cancel := context.WithCancel(a.life)
	return &settings{App: a, close: cancel, sections: []section{
		newPlayerSection(a),
		windowSection{a},
		&controlsSection{App: a},
		newInternetSection(a),
		&doctorSection{App: a, ctx: ctx},
	}}
}

func (s *settings) frame() {
	s.show("settings")
	c, u := s.canvas, s.ui
	r := c.Stage(1200, 800).Inset(44, 24)
	c.Label("Settings", r.CutTop(66), paint.Bold(40, theme.Text))
	r.CutTop(gutter)
	tabs := r.CutLeft(240)
	r.CutLeft(gutter + 6)

	for i, page := range s.sections {
		id, tab := ui.ID{Name: "section", N: i}, tabs.CutTop(54)
		tabs.CutTop(10)
		border, style := theme.Line, paint.Bold(22, theme.Text)
		if i == s.open {
			u.Prefer(id)
			border, style.Color = theme.Accent, theme.Accent
		}
		touch := u.Area(id, tab, 14)
		c.Panel(tab, 14, theme.Panel.Mix(theme.Line, touch.Warmth*0.8), border)
		c.Label(page.title(), tab.Inset(20, 0), style)
		if touch.Used {
			s.goTo(i)
		}
	}
	c.Panel(r, 16, theme.Panel, theme.Line)
	s.sections[s.open].draw(r.Inset(20, 16))
	if u.Button("Back", tabs.CutBottom(58), ui.Normal) || u.Back() {
		s.goTo(toMenu)
	}
	if page, ok := s.sections[s.open].(interface{ drawDialog() }); ok {
		page.drawDialog()
	}
	if s.stay != nil && s.stay.calledBack() {
		s.shut()
	}
	if s.mistake != "" {
		if answer := u.Ask("That cannot be used", s.mistake, "Leave it unsaved", "Mend it", ui.Risky); answer != ui.Undecided {
			if s.mistake = ""; answer == ui.Yes {
				s.move()
			}
		}
	}
}

func (s *settings) goTo(target int) {
	s.target = target
	if err := s.sections[s.open].leave(); err != nil {
		s.mistake = sentence(err.Error())
	} else {
		s.move()
	}
}

// shut closes the screen without a question, and keeps what can be used.
func (s *settings) shut() {
	_ = s.sections[s.open].leave()
	s.target = toMenu
	s.move()
}

func (s *settings) move() {
	if s.target != toMenu {
		s.open = s.target
		return
	}
	s.close()
	s.settings = nil
}
