package scenes

import (
	"slices"

	"lancade/lobby/room"
	"lancade/scenes/paint"
	"lancade/scenes/sound"
	"lancade/scenes/theme"
	"lancade/scenes/ui"
)

// finaleAfter is how many seconds a party's last match has its results to itself.
const finaleAfter = 5

// drawPartyButton takes the left of the footer for the way to the party's plan.
func (s *stay) drawPartyButton(footer *paint.Rect) {
	c, party := s.canvas, &s.now.Party
	label := "Party…"
	if party.On() {
		label = c.Join("Party: ", c.Number(party.Played%party.Length+1), " of ", c.Number(party.Length))
	}
	switch {
	case s.now.Hosting():
		if s.ui.ButtonAs(ui.Named("party"), label, footer.CutLeft(170), ui.Normal) {
			s.dialog = partyDialog
		}
	case party.On():
		c.Label(label, footer.CutLeft(170), paint.Plain(17, theme.Accent))
	}
}

// drawPartyPlan lets the host choose how games follow each other.
func (s *stay) drawPartyPlan() ui.Answer {
	const pitch, off, playlist, vote = 40, 0, 1, 2
	u, c, party := s.ui, s.canvas, &s.now.Party
	r := u.Dialog("Party", "Several games, one scoreboard. A match's first three get 3, 2 and 1 stars; a team gets 2 for winning and 1 for trying.",
		float64(len(s.games)+2)*pitch+16+ui.ButtonHeight)
	plan := room.Plan{Games: party.Games, ByVote: party.ByVote, Length: party.Length}
	mode := playlist
	if !party.On() {
		mode = off
	} else if party.ByVote {
		mode = vote
	}

	u.Prefer(ui.Named("mode"))
	choice := ui.Choice{Label: "Next game", Value: [...]string{"no party", "in order", "by vote"}[mode], Less: mode > off, More: mode < vote}
	step, _ := u.Stepper(ui.Named("mode"), r.CutTop(pitch), choice)
	changed := step != 0
	switch plan.ByVote = mode+step == vote; {
	case mode+step == off:
		plan = room.Plan{}
	case mode == off:
		for _, game := range s.games {
			plan.Games = append(plan.Games, game.ID)
		}
		plan.Length = len(plan.Games)
	}
	choice = ui.Choice{Label: "Matches", Value: c.Number(party.Length), Less: party.Length > 1, More: party.Length < room.MaxPartyLength, ReadOnly: mode == off}
	if step, _ := u.Stepper(ui.Named("matches"), r.CutTop(pitch), choice); step != 0 {
		plan.Length, changed = plan.Length+step, true
	}
	for i, game := range s.games {
		// Games are played in the order that they were switched on.
		place, label := slices.Index(party.Games, game.ID), game.Title
		if place >= 0 && mode == playlist {
			label = c.Join(c.Number(place+1), ". ", label)
		}
		if u.Toggle(ui.ID{Name: "listed", N: i}, r.CutTop(pitch), label, place >= 0, mode == off).Used {
			if plan.Games, changed = append(slices.Clone(party.Games), game.ID), true; place >= 0 {
				plan.Games = slices.DeleteFunc(plan.Games, func(id string) bool { return id == game.ID })
			}
		}
	}
	if changed {
		sent := plan // so that only a change costs an allocation
		s.do(&sent)
	}
	return u.Answers(r, "", "Done", ui.Normal)
}

// mayVote reports whether the player can ask for a game to be next.
func (s *stay) mayVote(game string) bool {
	return s.now.Party.ByVote && !s.now.Me.Watches() && slices.Contains(s.now.Party.Games, game)
}

// upcoming returns the games that may be next, until the next call.
func (s *stay) upcoming() []string {
	s.lobby.upcoming = s.now.Upcoming(s.lobby.upcoming[:0])
	return s.lobby.upcoming
}

// drawPartyBadge says on a game's card what the party has in store for it.
func (s *stay) drawPartyBadge(game string, card paint.Rect) {
	c, party := s.canvas, &s.now.Party
	place := slices.Index(party.Games, game)
	if place < 0 {
		return
	}
	label, fill, ink := c.Number(place+1), theme.Raised, theme.Text
	switch next := slices.Contains(s.upcoming(), game); {
	case party.ByVote:
		label = c.Join("Votes: ", c.Number(s.now.Votes(game)))
		if s.now.Me.Vote == game {
			fill, ink = theme.Accent, theme.Background
		}
	case next:
		label, fill, ink = "Next", theme.Accent, theme.Background
	}
	style := paint.Plain(15, ink).Centered()
	badge := paint.R(card.X+4, card.Y+4, c.Measure(label, style)+20, 26)
	c.Round(badge, 13, fill)
	c.Label(label, badge, style)
}

// readyLabel names what readying up leads to, over the results.
func (s *stay) readyLabel() string {
	switch party := &s.now.Party; {
	case !party.On():
		return "Rematch"
	case party.Over():
		return "New party"
	}
	return "Next game"
}

// drawPartyNext takes the bottom of the results for the stars, and the next game or the vote on it.
func (s *stay) drawPartyNext(r *paint.Rect) {
	c, party := s.canvas, &s.now.Party
	if !party.On() || party.Over() {
		return
	}
	row := r.CutBottom(44)
	if party.ByVote {
		width := min(row.W/float64(len(party.Games)), 230)
		row = paint.Around(row.Center(), width*float64(len(party.Games)), row.H)
	}
	for i, game := range s.games {
		switch {
		case party.ByVote && slices.Contains(party.Games, game.ID):
			button := row.CutLeft(min(r.W/float64(len(party.Games)), 230)).Inset(5, 0)
			if s.ui.ButtonAs(ui.ID{Name: "vote", N: i}, c.Join(game.Title, " · ", c.Number(s.now.Votes(game.ID))), button, ui.Normal) {
				s.do(&room.Vote{Game: game.ID})
			}
			if s.now.Me.Vote == game.ID {
				c.Outline(button, 12, 2, theme.Accent)
			}
		case !party.ByVote && s.upcoming()[0] == game.ID:
			next := c.Join("Match ", c.Number(party.Played+1), " of ", c.Number(party.Length), " is ", game.Title)
			c.Label(next, row, paint.Bold(26, theme.Accent).Centered())
		}
	}
	r.CutBottom(4)
	c.Label(s.results.tonight, r.CutBottom(36), paint.Plain(19, theme.Quiet).Centered())
}

// finale reports whether the results have given way to the party's podium.
func (s *stay) finale() bool {
	res := &s.results
	if s.now.Party.Over() && !res.finale && s.scene == "results" && s.age() > finaleAfter {
		table := new(room.Round)
		for _, m := range s.now.Members {
			if !m.Watches() {
				table.Seats = append(table.Seats, room.Seat{Member: m.ID, Name: m.Name, Slot: m.Slot, Score: m.Stars})
			}
		}
		if len(table.Seats) > 0 { // or only watchers are left
			*res = results{finale: true, table: table}
			s.sound.Play(sound.Win)
		}
	}
	return res.finale
}
