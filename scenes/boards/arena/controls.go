package arena

import (
	"lancade/games/dragons"
	"lancade/games/grid"
	"lancade/scenes/boards"
	"lancade/scenes/input"
	"lancade/scenes/paint"
)

// controls is what the player has chosen beyond the keys now down.
type controls struct {
	walk    grid.Dir       // the newest of the directions held
	target  dragons.Target // picked by mouse
	hovered dragons.Target
	byMouse dragons.Stance // what the button asks for while it is down
	// A click acts a frame later, once what lies under it is known.
	clicked bool

	// A watcher's camera.
	zoomed bool
	pan    paint.Vec // cells a second
}

// Controls implements [boards.Board].
func (k *controls) Controls(in *input.State, presses []uint16) (uint16, []uint16) {
	for _, p := range in.Presses {
		switch {
		case p.Repeat:
		case p.Action.IsDirection():
			k.walk, presses = grid.Dir(p.Action), append(presses, uint16(p.Action))
		case p.Action == input.Primary:
			k.zoomed, presses = !k.zoomed, append(presses, uint16(dragons.Strike))
		case p.Action == input.Secondary:
			presses = append(presses, uint16(dragons.Heal))
		}
	}
	if !in.Held(input.Action(k.walk)) {
		k.walk = grid.None
	}
	k.pan = paint.Vec{}
	for _, d := range grid.Dirs() {
		if in.Held(input.Action(d)) {
			if k.pan = k.pan.Add(boards.Toward(d).Times(closeUp)); k.walk == grid.None {
				k.walk = d
			}
		}
	}
	var stance dragons.Stance
	if k.clicked || in.Pointer.Down && !in.Pointer.Clicked {
		stance, k.target = k.byMouse, k.hovered
	}
	if k.clicked && first(stance) != 0 {
		presses = append(presses, uint16(first(stance))) // a short click may be over before the knight is ready
	}
	k.clicked = in.Pointer.Clicked
	if k.walk != grid.None {
		stance.Walk = k.walk
	}
	stance.Strike = stance.Strike || in.Held(input.Primary)
	stance.Heal = stance.Heal || in.Held(input.Secondary)
	stance.Target = k.target
	return stance.Held(), presses
}

// first returns what a stance does first.
func first(s dragons.Stance) dragons.Order {
	switch {
	case s.Walk == grid.None && s.Heal:
		return dragons.Heal
	case s.Walk == grid.None && s.Strike:
		return dragons.Strike
	}
	return dragons.Order(s.Walk)
}

// point works out what the mouse is over, and what its button would do: strike
// that dragon, heal that knight, or walk there.
func (b *board) point(s *boards.Scene, v *dragons.View) {
	b.hovered, b.byMouse = 0, dragons.Stance{}
	me, pointer := v.Knight(v.Seat), s.Canvas.Logical(s.Input.Pointer.X, s.Input.Pointer.Y)
	if me == nil || !b.window.Contains(pointer) {
		return
	}
	at := pointer.Sub(b.shift()).Times(1 / b.cell)
	goal := grid.Point{X: int(at.X), Y: int(at.Y)}
	friend, foe := v.At(goal)
	for near := range dragons.Around(goal, 2) {
		// A dragon is drawn larger than its cell.
		if _, d := v.At(near); d != nil && friend == nil && foe == nil && middle(near).Sub(at).Len() < 1.1 {
			foe = d
		}
	}
	reach := 0
	switch {
	case foe != nil:
		b.hovered, b.byMouse.Strike, goal, reach = dragons.DragonTarget(foe.ID), true, foe.Point, dragons.Reach
	case friend != nil && friend != me:
		b.hovered, b.byMouse.Heal, reach = dragons.KnightTarget(friend.Seat), true, dragons.HealReach
	}
	least := middle(goal).Sub(middle(me.Point)).Len()
	for _, d := range grid.Dirs() {
		k, dragon := v.At(me.Step(d))
		if left := middle(goal).Sub(middle(me.Step(d))).Len(); k == nil && dragon == nil && left < least && me.Distance(goal) > reach {
			b.byMouse.Walk, least = d, left
		}
	}
}
