package snakeapi

import (
	"fmt"
	"strings"

	"lancade/games/battlesnake"
)

// Picture draws a turn for a terminal. Each snake is a letter, a capital at its
// head, and has an ANSI colour too if asked.
func Picture(g *battlesnake.Game, names []string, coloured bool) string {
	tint := func(colour int, text string) string {
		if !coloured {
			return text
		}
		return fmt.Sprintf("\x1b[38;5;%dm%s\x1b[0m", colour, text)
	}
	const red, purple = 203, 97
	snakeColours := [...]int{75, 214, 43, 211, 227, 111, 209, 255}

	var out strings.Builder
	fmt.Fprintf(&out, "Turn %d: %s\n", g.Turn, g.Title())
	squares := make([]string, g.Size.Cells())
	for i := range squares {
		if squares[i] = "."; g.Hazards(g.At(i)) > 0 {
			squares[i] = tint(purple, "#")
		}
	}
	for _, food := range g.Food {
		squares[g.Index(food)] = tint(red, "*")
	}
	for id, s := range g.Snakes {
		colour := snakeColours[id%len(snakeColours)]
		head := tint(colour, string(rune('A'+id)))
		if !s.Alive() {
			fmt.Fprintf(&out, "%s %s: %v on turn %d\n", head, names[id], s.Fate.Cause, s.Fate.Turn)
			continue
		}
		fmt.Fprintf(&out, "%s %s: length %d, health %d\n", head, names[id], len(s.Body), s.Health)
		for _, cell := range s.Body {
			squares[g.Index(cell)] = tint(colour, string(rune('a'+id)))
		}
		squares[g.Index(s.Head())] = head
	}
	for y := g.Size.H - 1; y >= 0; y-- {
		fmt.Fprintln(&out, strings.Join(squares[y*g.Size.W:][:g.Size.W], " "))
	}
	return out.String()
}
