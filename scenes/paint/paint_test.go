package paint

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"

	"lancade/scenes/paint/sysfont"
	"lancade/scenes/theme"
)

func newCanvas(t *testing.T, width, height int) *Canvas {
	t.Helper()
	c, err := NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	c.Begin(width, height, 0)
	return c
}

func TestCanvasGrowsAlongOneAxis(t *testing.T) {
	for _, test := range []struct {
		width, height int
		want          Rect
	}{
		{960, 540, R(0, 0, 1280, 720)},
		{3840, 2160, R(0, 0, 1280, 720)},
		{3440, 1440, R(0, 0, 1720, 720)},
		{640, 640, R(0, 0, 1280, 1280)},
	} {
		c := newCanvas(t, test.width, test.height)
		if got := c.Bounds(); got != test.want {
			t.Errorf("%dx%d has bounds %v, want %v", test.width, test.height, got, test.want)
		}
		if got := c.Logical(float64(test.width)/2, float64(test.height)/2); got != test.want.Center() {
			t.Errorf("the middle of %dx%d is %v", test.width, test.height, got)
		}
	}
}

func TestFitCutsBetweenCharacters(t *testing.T) {
	c := newCanvas(t, 1280, 720)
	for _, character := range []string{"W", "e\u0323\u0301", "龍", "👩‍👩‍👧", "🇳🇱"} {
		text := strings.Repeat(character, 20)
		for width := 30.0; width < 200; width += 7 {
			style := Plain(20, theme.Text).Within(width)
			got := c.Fit(text, style)
			kept, cut := strings.CutSuffix(got, "…")
			if !cut || strings.ReplaceAll(kept, character, "") != "" || c.Measure(got, style) > width+1 {
				t.Fatalf("%q within %v became %q, %v wide", text, width, got, c.Measure(got, style))
			}
		}
	}
	if got := c.Fit("Ada", Plain(20, theme.Text).Within(100)); got != "Ada" {
		t.Errorf("what fits became %q", got)
	}
}

func TestWrap(t *testing.T) {
	c := newCanvas(t, 1280, 720)
	style := Plain(20, theme.Text)
	style = style.Within(c.Measure("one two", style) + 1)
	for text, want := range map[string][]string{
		"":              nil,
		"one two three": {"one two", "three"},
		"one\ntwo":      {"one", "two"},
		"WWWWWWW":       {"WWW", "WWW", "W"},
		"一二三四五":         {"一二三四", "五"},
	} {
		if got := c.Wrap(nil, text, style); !slices.Equal(got, want) {
			t.Errorf("%q wraps to %q, want %q", text, got, want)
		}
	}
}

func TestEveryScriptLeavesAMark(t *testing.T) {
	c := newCanvas(t, 1280, 720)
	for _, r := range "aЖλ龍あ한שمक🐍" {
		for _, style := range []Style{Plain(18, theme.Text), Bold(40, theme.Text)} {
			c.Begin(1280, 720, 0)
			if width := c.Text(string(r), V(50, 50), style); width <= 0 || len(c.indices) == 0 {
				t.Errorf("%q is %v wide, with %d indices", r, width, len(c.indices))
			}
		}
	}
}

func TestHebrewTurnsRoundWhereItStands(t *testing.T) {
	got := ""
	for _, l := range newCanvas(t, 1280, 720).spell("a \u05d0\u05d1 \u05d2 b", Body) {
		got += string(l.shown)
	}
	if want := "a \u05d2 \u05d1\u05d0 b"; got != want {
		t.Errorf("drawn as %+q, want %+q", got, want)
	}
}

func TestAFullAtlasRecoversOnTheNextFrame(t *testing.T) {
	c := newCanvas(t, 1280, 720)
	draw := func() int {
		c.Begin(1280, 720, 0)
		for letter := 'A'; letter <= 'Z'; letter++ {
			c.Text(string(letter), V(0, 300), Bold(400, theme.Text))
		}
		return len(c.vertices) / 4
	}
	if first, second := draw(), draw(); first >= 26 || second != 26 {
		t.Errorf("drew %d letters and then %d", first, second)
	}
}

func TestShapesOfNoSizeStayFinite(t *testing.T) {
	c, p := newCanvas(t, 1280, 720), V(5, 5)
	c.Circle(p, 0, theme.Text)
	c.Capsule(p, p, 4, theme.Text)
	c.Line(4, theme.Text, p, p, V(9, 5), p)
	c.Panel(R(1, 1, -3, 0), 8, theme.Text, theme.Line)
	for _, v := range c.vertices {
		if !(math.Abs(float64(v.DstX))+math.Abs(float64(v.DstY)) < 100) {
			t.Fatalf("a vertex is at %v, %v", v.DstX, v.DstY)
		}
	}
	if last := slices.Max(c.indices); int(last) >= len(c.vertices) {
		t.Errorf("index %d among %d vertices", last, len(c.vertices))
	}
}

func TestClippingKeepsJustWhatIsInside(t *testing.T) {
	c := newCanvas(t, 1280, 720)
	c.Clip(R(100, 100, 50, 40))
	c.Circle(V(110, 130), 300, theme.Text)
	c.Text("outside", V(400, 400), Plain(20, theme.Text))
	area := 0.0
	for corners := range slices.Chunk(c.indices, 3) {
		at := func(i int) Vec { return V(float64(c.vertices[corners[i]].DstX), float64(c.vertices[corners[i]].DstY)) }
		area += math.Abs(at(1).Sub(at(0)).Left().Dot(at(2).Sub(at(0)))) / 2
	}
	if math.Abs(area-50*40) > 0.1 {
		t.Errorf("the triangles cover %v, want %v", area, 50*40)
	}
}

func TestNumber(t *testing.T) {
	c := newCanvas(t, 1280, 720)
	for n, want := range map[int]string{0: "0", 999: "999", 1240: "1,240", -123: "-123", -1234567: "-1,234,567"} {
		if got := c.Number(n); got != want {
			t.Errorf("%d is written %q", n, got)
		}
	}
}

func TestASystemFontTakesOverOnceFound(t *testing.T) {
	// Go Regular stands in for the system's font: unlike Inter, it draws boxes.
	face, err := font.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		c, disk := newCanvas(t, 1280, 720), make(chan struct{})
		c.UseFonts(sysfont.New(func(r rune) *sysfont.Font {
			if <-disk; r == '╬' {
				return face.Font
			}
			return nil
		}))
		fromSystem := func() (which []bool) {
			c.Begin(1280, 720, 0)
			if c.Text("a╬龍", V(50, 50), Plain(20, theme.Text)); len(c.vertices) != 3*4 {
				t.Errorf("%d vertices for three letters", len(c.vertices))
			}
			for _, l := range c.spell("a╬龍", Body) {
				which = append(which, l.system != sysfont.Glyph{})
			}
			return which
		}
		before := fromSystem()
		close(disk)
		synctest.Wait()
		if after := fromSystem(); slices.Contains(before, true) || !slices.Equal(after, []bool{false, true, false}) {
			t.Errorf("from the system's font: %v at first, then %v", before, after)
		}
	})
}

func TestCalmStopsShakingAndConfetti(t *testing.T) {
	for _, calm := range []bool{false, true} {
		c := newCanvas(t, 1280, 720)
		c.Calm = calm
		var ps Particles
		ps.Confetti(c.Bounds(), 50)
		ps.Burst(V(99, 99), 50, 10, theme.Text)
		ps.Draw(c)
		if still := c.Shake(9) == (Vec{}); still != calm || (len(c.vertices) == 0) != calm {
			t.Errorf("calm %v: shaken by %v, %d vertices", calm, c.Shake(9), len(c.vertices))
		}
	}
}

func TestCaptionsAtOnePointDoNotCoverEachOther(t *testing.T) {
	var ps Particles
	for range 3 {
		ps.Caption(V(200, 200), "+10", theme.Text)
	}
	for i, p := range ps.live[1:] {
		if gap := p.at.Y - ps.live[i].at.Y; gap < p.size {
			t.Errorf("caption %d is %v above the next", i, gap)
		}
	}
}
