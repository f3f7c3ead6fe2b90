package window

import (
	"testing"
	"time"

	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

func TestARestingWindowDrawsOnlyNews(t *testing.T) {
	c, err := paint.NewCanvas()
	if err != nil {
		t.Fatal(err)
	}
	r, now, news := rest{}, time.Unix(1, 0), "no rooms"
	drawn := func(frames int, used bool) (count int) {
		for range frames {
			now = now.Add(restNap)
			c.Begin(1280, 720, r.begin(now, used, restNap.Seconds()))
			c.Text(news, paint.V(c.Time, 50), paint.Plain(20, theme.Text)) // it never stops moving
			if r.end(c); r.stale {
				count++
			}
		}
		return count
	}
	drawn(20, false)
	quiet := drawn(50, false)
	news = "one room"
	if afterNews, inUse := drawn(50, false), drawn(50, true); quiet != 0 || afterNews != 2 || inUse != 50 {
		t.Errorf("of 50 frames, %d were drawn at rest, %d after news and %d in use", quiet, afterNews, inUse)
	}
}
