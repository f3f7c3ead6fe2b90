package ui

import (
	"slices"
	"testing"
	"testing/synctest"

	"lancade/scenes/input"
	"lancade/scenes/paint"
)

// rig runs a screen at twice the logical size.
type rig struct {
	*UI
	screen func()
}

func newRig(t *testing.T) *rig {
	t.Helper()
	c, err := paint.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	return &rig{UI: New(c, &input.State{}, NewClipboard(func() (string, error) { return " a\tb\n", nil }, nil))}
}

func (r *rig) frame(in input.State) {
	*r.Input = in
	r.Canvas.Begin(2*paint.MinWidth, 2*paint.MinHeight, 1.0/60)
	r.Begin()
	r.screen()
	r.End()
}

// press makes all its presses within one frame, and lets the screen settle.
func (r *rig) press(actions ...input.Action) {
	r.frame(input.State{})
	var in input.State
	for _, a := range actions {
		in.Presses = append(in.Presses, input.Press{Action: a})
	}
	r.frame(in)
	for range len(actions) + 1 {
		r.frame(input.State{})
	}
}

func (r *rig) click(x, y float64) {
	r.frame(input.State{Pointer: input.Pointer{X: 2 * x, Y: 2 * y, Clicked: true}})
}

func TestFocusFollowsDirectionsAndOrder(t *testing.T) {
	r := newRig(t)
	var used []string
	r.screen = func() {
		r.Prefer(Named("b"))
		for i, name := range []string{"a", "b", "c", "d"} { // a b over c d
			if r.Button(name, paint.R(float64(i%2)*200, float64(i/2)*100, 150, 50), Normal) {
				used = append(used, name)
			}
		}
	}
	r.press(input.Confirm, input.Down, input.Confirm, input.Left, input.Left, input.Primary, input.Next, input.Next, input.Confirm)
	r.click(210, 110)
	r.click(170, 110)
	if want := []string{"b", "d", "c", "a", "d"}; !slices.Equal(used, want) {
		t.Errorf("used %v, want %v", used, want)
	}
}

func TestKeysWalkALongListBeforeLeavingIt(t *testing.T) {
	r := newRig(t)
	var list List
	r.screen = func() {
		r.List("rows", &list, paint.R(0, 0, 300, 200), 100, 40, func(i int, row paint.Rect) { r.Area(ID{"row", i}, row, 0) })
		r.Button("below", paint.R(0, 205, 300, 40), Normal)
	}
	for i := 1; i < 100; i++ {
		if r.press(input.Down); r.Focused() != (ID{"row", i}) {
			t.Fatalf("press %d reached %v", i, r.Focused())
		}
	}
	if r.press(input.Down); r.Focused() != Named("below") {
		t.Errorf("the end of the list led to %v", r.Focused())
	}
}

func TestADialogTakesAllInputAndGivesTheFocusBack(t *testing.T) {
	r := newRig(t)
	opened, open, answer := 0, false, Undecided
	r.screen = func() {
		r.Button("first", paint.R(0, 0, 100, 50), Normal)
		if r.Button("open", paint.R(0, 60, 100, 50), Normal) {
			opened, open = opened+1, true
		}
		if open {
			answer = r.Ask("Sure?", "", "Yes", "No", Risky)
			open = answer == Undecided
		}
	}
	r.press(input.Down, input.Confirm)
	r.click(10, 70)
	r.press(input.Confirm)
	if opened != 1 || answer != No || r.Focused() != Named("open") {
		t.Errorf("opened %d times, answer %v, focus on %v", opened, answer, r.Focused())
	}
}

func TestFieldEditsWholeCharacters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, field := newRig(t), Field{Limit: 5}
		r.screen = func() {
			r.Field(Named("field"), &field, paint.R(0, 0, 300, 50))
			r.Button("below", paint.R(0, 60, 300, 50), Normal)
		}
		want := func(text string) {
			t.Helper()
			if field.Text() != text {
				t.Fatalf("the field holds %q, want %q", field.Text(), text)
			}
		}
		r.press()
		r.frame(input.State{Typed: []rune("s👩‍👩‍👧e\u0301龍"), Presses: []input.Press{{Action: input.Down, Types: true}}})
		r.press(input.Left, input.Erase, input.Left, input.Delete)
		want("s龍")
		r.frame(input.State{Typed: []rune("12345")})
		want("s123龍")
		r.press(input.SelectAll, input.Paste)
		synctest.Wait()
		r.press()
		want("a b")
	})
}

func TestAGamepadTypesOnTheScreen(t *testing.T) {
	r, field, confirmed, left := newRig(t), Field{Limit: 9}, 0, false
	r.screen = func() {
		left = left || r.Back()
		if r.Field(Named("field"), &field, paint.R(0, 0, 300, 50)) {
			confirmed++
		}
	}
	pad := func(actions ...input.Action) {
		for _, a := range actions {
			r.frame(input.State{Gamepad: true, Presses: []input.Press{{Action: a}}})
		}
	}
	const a, x, y = input.Primary, input.Secondary, input.Chat
	pad(input.None, a, a, input.Up, input.Left, a, a, x, y) // q, then round the edge to 0
	pad(input.Right, input.Up, a, input.Up, a)              // capitals, then Z
	if pad(input.Back); field.Text() != "q0 Z" || confirmed != 0 || left {
		t.Errorf("typed %q, confirmed %d times, left the screen: %v", field.Text(), confirmed, left)
	}
	if pad(a, input.Menu); confirmed != 1 || left {
		t.Errorf("Start confirmed %d times, left the screen: %v", confirmed, left)
	}
}

func TestCompositionIsShownButNotYetTyped(t *testing.T) {
	r, field := newRig(t), Field{Limit: 9}
	r.screen = func() { r.Field(Named("field"), &field, paint.R(0, 0, 300, 50)) }
	r.press()
	empty := r.Input.Caret
	if r.frame(input.State{Composing: "にほん"}); field.Text() != "" || empty.Empty() || r.Input.Caret.Min.X < empty.Max.X+60 {
		t.Errorf("the field holds %q, and the caret went from %v to %v", field.Text(), empty, r.Input.Caret)
	}
	if r.frame(input.State{Typed: []rune("日本")}); field.Text() != "日本" {
		t.Errorf("the field holds %q", field.Text())
	}
}
