package flashlight

import (
	"slices"

	"lancade/games"
	"lancade/games/battlesnake"
	"lancade/games/wire"
)

// View is what one seat knows.
//
// Nobody can foresee the rivals' moves or what the light will find, so
// prediction leaves the sight as the server sent it and moves only Own.
type View struct {
	battlesnake.Sight
	Marks []battlesnake.Mark // for watchers alone
	Beat
	Over     bool
	Steering Steering

	// Own is the viewer's snake, Ahead turns after the sight. It has no body in a
	// watcher's view.
	Own   battlesnake.Snake
	Ahead int
	// Doomed means that Own has run into a wall or itself, which only the server may declare.
	Doomed bool
}

// Watch fills in the whole board and its annotations, for one who has a snake
// that is out, or Nobody.
func (v *View) Watch(g *battlesnake.Game, you int) {
	g.SeeAll(you, &v.Sight)
	v.Marks = g.Annotate(v.Marks[:0])
	v.catchUp()
}

// catchUp drops the prediction.
func (v *View) catchUp() {
	v.Own, v.Ahead, v.Doomed = battlesnake.Snake{Body: v.Own.Body[:0]}, 0, false
	if you := v.Snake(v.You); you != nil {
		v.Own.Body, v.Own.Health, v.Own.Fate = append(v.Own.Body, you.Body...), you.Health, you.Fate
	}
}

// Steers reports whether the viewer has a snake to steer.
func (v *View) Steers() bool {
	return v.You != battlesnake.Nobody && v.Own.Alive() && !v.Over && !v.Doomed
}

// Predict implements [games.View].
func (v *View) Predict(in games.Input) bool {
	v.Tick++
	if !v.Steers() {
		return true
	}
	v.Steering.press(in, v.Turn+v.Ahead > 0)
	if v.Tick != v.TickOf(v.Turn+v.Ahead+1) {
		return true
	}
	v.Ahead++
	own := &v.Own
	v.Move(own, v.Steering.pop())
	ate := slices.Contains(v.Food, own.Head())
	if ate {
		own.Eat()
	}
	v.Doomed = !v.Contains(own.Head()) || slices.Contains(own.Body[1:], own.Head())
	if v.Ruleset.Constricts() {
		own.Constrict()
	}
	// The solo maze moves a snake that has eaten.
	return v.Map != battlesnake.SoloMaze || !ate && !v.Ruleset.Constricts()
}

// CodeSelf implements [games.View].
func (v *View) CodeSelf(c *wire.Codec) {
	v.Steering.Code(c)
	if len(v.Own.Body) > 0 {
		c.Signed(&v.Own.Body[0].X, battlesnake.MaxSide)
		c.Signed(&v.Own.Body[0].Y, battlesnake.MaxSide)
	}
}

// Code implements [wire.Value]. It leaves out the prediction.
func (v *View) Code(c *wire.Codec) {
	c.Int(&v.Tick, 0, games.MaxTick)
	v.Steering.Code(c)
	v.Sight.Code(c)
	v.CodeMarks(c, &v.Marks)
	c.Int(&v.Period, 1, slowestPeriod)
	c.Flags(&v.Over)
	if c.Reading() {
		v.catchUp()
	}
}

// Still returns a watcher's view of a game that is played elsewhere, as if at
// the default pace.
func Still(g *battlesnake.Game) *View {
	v := &View{Period: period(Game().Settings.Defaults()), Over: g.Over()}
	v.Tick = v.TickOf(g.Turn)
	v.Watch(g, battlesnake.Nobody)
	return v
}
