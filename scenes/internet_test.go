package scenes

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"lancade/lobby/doctor"
	"lancade/lobby/invite"
	"lancade/lobby/services"
	"lancade/lobby/sharecode"
	"lancade/scenes/input"
	"lancade/scenes/ui"
)

func (*player) Internet() (stored, flags services.Settings) { return stored, flags }

func (p *player) SetInternet(settings services.Settings) error {
	p.internet.Store(&settings)
	return nil
}

func (p *player) Examine(_ context.Context, report func(doctor.Finding)) {
	for _, finding := range p.findings {
		report(finding)
	}
	report(doctor.Finding{Check: "STUN", Verdict: doctor.Good, Detail: strings.Join(p.internet.Load().STUN, " ")})
}

func (p *player) write(text string) { p.frame(input.State{Typed: []rune(text)}) }

func (p *player) use(widget string) {
	p.app.ui.Focus(ui.Named(widget))
	p.press(input.Confirm)
}

func TestATypoNeverLeavesTheJoinDialog(t *testing.T) {
	play(t, nil, func(p *player) {
		code := sharecode.New("").String()
		p.progress = &Progress{Step: invite.Connecting, Reply: "LANCADE-REPLY-A."}
		p.use("Join with a code")
		p.write(code[:len(code)-1] + "U")
		p.press(input.Confirm, input.Erase)
		if !slices.Equal(p.scenes, []string{"menu", "join"}) {
			p.t.Errorf("a typo led to %v", p.scenes)
		}
		p.write(code[len(code)-1:])
		p.press(input.Confirm)
		p.await("reply")
	})
}

func TestAFailureIsTitledWithItsCause(t *testing.T) {
	var f failure
	if f.nameCause(fmt.Errorf("%w. Ask again", invite.ErrNoRoom)); f.title != "No room has this code" || f.message != "Ask again." {
		t.Errorf("%+v", f)
	}
}

func TestTheHostReplacesTheCode(t *testing.T) {
	play(t, nil, func(p *player) {
		p.door = invite.Open(p.t.Context(), invite.HostConfig{LANOnly: true, Log: slog.Default()})
		defer p.door.Close()
		p.press(input.Confirm)
		first := p.app.stay.sharing.text
		p.use("Replace")
		p.press(input.Confirm)
		if shown := p.app.stay.sharing.text; first == "" || shown == first || shown != p.door.Code().String() {
			p.t.Errorf("the lobby showed %q, then %q", first, shown)
		}
		if allocations := testing.AllocsPerRun(50, p.draw); allocations > 0 {
			p.t.Errorf("%v allocations a frame", allocations)
		}
	})
}

func TestSettingsAreCheckedStoredAndThenExamined(t *testing.T) {
	play(t, nil, func(p *player) {
		p.use("Settings")
		p.pick("section", len(p.app.settings.sections)-2)
		p.use("lan")
		p.app.ui.Focus(ui.Named("STUN"))
		p.write("stun.example:99999")
		p.press(input.Back)
		if got := p.internet.Load(); p.app.settings.mistake == "" || !got.LANOnly || got.STUN != nil {
			p.t.Fatalf("a bad port left %+v stored", got)
		}
		p.press(input.Confirm, input.Erase)
		p.app.ui.Focus(ui.ID{Name: "section", N: len(p.app.settings.sections) - 1})
		p.press(input.Confirm)
		check := p.app.settings.sections[p.app.settings.open].(*doctorSection)
		if got := check.report.Load(); !got.done || got.findings[0].Detail != "stun.example:9999" {
			p.t.Errorf("the check found %+v", got)
		}
		p.press(input.Back)
		p.await("menu")
	})
}
