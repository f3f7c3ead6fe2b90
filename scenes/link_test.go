package scenes

import (
	"slices"
	"strings"
	"testing"

	"lancade/lobby/sharecode"
	"lancade/scenes/input"
)

func TestALinkJoinsOnlyWhenThePlayerAgrees(t *testing.T) {
	link := sharecode.New("relay.example:4000").Link()
	for _, c := range []struct {
		link, says string
		answer     input.Action
		then       string
	}{
		{link, "@relay.example:4000", input.Confirm, "waiting"},
		{link, "@relay.example:4000", input.Back, "menu"},
		{"lancade://4XK7-9QMD-2TB6U", "typo", input.Confirm, "menu"},
		{"lancade://192.0.2.1:24816", "no share code", input.Confirm, "menu"},
	} {
		play(t, nil, func(p *player) {
			p.app.OpenLink(c.link)
			if p.press(input.None); p.app.menu.attempt != nil || !strings.Contains(p.app.menu.offer.message, c.says) {
				p.t.Errorf("%s: attempt %v, offer %+v", c.link, p.app.menu.attempt, p.app.menu.offer)
			}
			if p.press(c.answer); !slices.Equal(p.scenes, []string{"menu", "link", c.then}) {
				p.t.Errorf("%s led to %v", c.link, p.scenes)
			}
		})
	}
}

func TestALinkTakesNobodyOutOfTheirRoom(t *testing.T) {
	play(t, nil, func(p *player) {
		p.press(input.Confirm)
		p.app.OpenLink(sharecode.New("").Link())
		if p.press(input.None); p.app.shown != "lobby" || p.app.menu.offer == nil {
			p.t.Errorf("the screens were %v, with offer %v", p.scenes, p.app.menu.offer)
		}
	})
}
