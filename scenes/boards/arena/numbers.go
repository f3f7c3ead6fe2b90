package arena

import (
	"lancade/games/grid"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

// number is an amount of harm or healing that floats up from a cell.
type number struct {
	cell   grid.Point
	sign   string
	color  theme.Color
	mine   bool
	amount int
	drift  float64 // sideways, in cells
	born   float64
}

// count floats a number up from a cell. In a crowd, only the player's own are sure to show.
func (b *board) count(c *paint.Canvas, cell grid.Point, sign string, amount int, col theme.Color, mine bool) {
	const together = 0.25 // seconds within which numbers add up
	earlier := 0
	for i := range b.numbers {
		if n := &b.numbers[i]; n.cell == cell {
			if earlier++; n.color == col && !n.mine && !mine && c.Time-n.born < together {
				n.amount += amount
				return
			}
		}
	}
	if mine || len(b.numbers) < 40 && b.cell >= detailed {
		b.tosses++
		drift := float64(min(earlier, 1)*(b.tosses%3-1)) * 0.9
		b.numbers = append(b.numbers, number{cell, sign, col, mine, amount, drift, c.Time})
	}
}

func (b *board) drawNumbers(c *paint.Canvas) {
	for _, n := range b.numbers {
		t := (c.Time - n.born) / numberTime
		style := paint.Bold(17, n.color.Alpha(2.5*(1-t))).Centered().Zoomed(0.5 + 0.5*paint.Pop(t*5))
		if n.mine {
			style.Size = 24
		}
		at := middle(n.cell).Add(paint.V(n.drift*paint.EaseOut(3*t), -0.6-1.7*t)).Times(b.cell)
		text := c.Join(n.sign, c.Number(n.amount))
		shadow := style
		shadow.Color = night.Alpha(2.5 * (1 - t))
		c.Text(text, at.Add(paint.V(1, 1.5)), shadow)
		c.Text(text, at, style)
	}
}
