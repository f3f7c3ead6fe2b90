package feel

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"lancade/games"
	"lancade/games/conformance"
	"lancade/games/dice"
	"lancade/games/hideseek"
	"lancade/netcode"
)

// tap collects what one side sends in a tick.
type tap struct{ packets [][]byte }

func (t *tap) Send(message []byte)          { t.SendDatagram(message) }
func (t *tap) SendDatagram(datagram []byte) { t.packets = append(t.packets, bytes.Clone(datagram)) }

// wiretap is a round in which one player is connected through the real netcode.
type wiretap struct {
	*conformance.Table
	seat      games.Seat
	down, up  tap
	feed      *netcode.Feed
	predictor *netcode.Predictor
	losses    dice.Dice
	truth     hideseek.View
}

func newWiretap(seats int, seat games.Seat, seed uint64) *wiretap {
	w := &wiretap{Table: conformance.NewTable(hideseek.Game(), seats, nil, seed), seat: seat, losses: dice.New(dice.Seed{seed})}
	w.feed, w.predictor = netcode.NewFeed(&w.down), netcode.NewPredictor(&w.up)
	w.feed.Begin(w.Game, 1, seat >= 0)
	w.predictor.Begin(w.Game, 1, 0, seat >= 0)
	return w
}

// play runs one tick, and returns the packets that the player is sent in it.
func (w *wiretap) play(t *testing.T) [][]byte {
	now := time.Unix(0, 0).Add(w.Game.Duration(w.Tick))
	deliver := func(from *tap, receive func([]byte) error) {
		for _, packet := range from.packets {
			if w.losses.Below(20) == 0 {
				continue
			}
			if err := receive(packet); err != nil {
				t.Fatal(err)
			}
		}
		from.packets = nil
	}
	deliver(&w.down, func(packet []byte) error { _, err := w.predictor.Receive(now, packet); return err })
	if w.seat >= 0 {
		w.predictor.Play(now, w.Bots[w.seat])
	}
	w.predictor.Flush(now)
	deliver(&w.up, func(packet []byte) error { return w.feed.Receive(packet, w.Game.Duration(w.Tick)) })
	if w.seat >= 0 {
		w.Inputs[w.seat] = w.feed.Input(w.Tick + 1)
	}
	w.Step()
	w.feed.Publish(w.Tick, w.State, w.seat)
	w.State.Show(games.Watcher, &w.truth)
	return w.down.packets
}

// exposed reports whether the rules let the player learn something of a seat.
func (w *wiretap) exposed(secret games.Seat) bool {
	v := &w.truth
	switch {
	case v.Over(), v.Roles[secret] == hideseek.Ghost:
		return v.Over() || w.seat >= 0 && v.Roles[w.seat] == hideseek.Ghost
	case touches(v, secret) || v.Tick >= v.LastStretch():
		return true
	case w.seat < 0 || v.Roles[w.seat] == hideseek.Seeker && v.Hiding():
		return false
	}
	return v.Roles[w.seat] == hideseek.Ghost || v.Level.Sees(v.Positions[w.seat], v.Positions[secret])
}

// twinRounds plays one round twice. From a moment when one player is unseen, they
// stand still in the first and roam in the second. It returns for how many ticks
// they were in two places unnoticed, and whether another's packets differed.
func twinRounds(t *testing.T, seed uint64, gait uint16) (apart int, differed bool) {
	d := dice.New(dice.Seed{seed, 1})
	seats := d.Between(2, 8)
	secret := games.Seat(d.Below(seats))
	seat := (secret + games.Seat(d.Between(1, seats-1))) % games.Seat(seats)
	if seed%8 == 0 {
		seat = games.Outsider
	}
	a, b := newWiretap(seats, seat, seed), newWiretap(seats, seat, seed)
	from, parted, view := d.Between(60, 900), false, a.Game.NewView()
	for roam := uint16(0); a.Tick < from+900; {
		for other := range games.Seat(seats) {
			if other != seat {
				a.State.Show(other, view)
				a.Inputs[other] = a.Bots[other].Act(view)
			}
		}
		copy(b.Inputs, a.Inputs)
		if parted = parted || a.Tick >= from && !a.exposed(secret); parted {
			if d.Below(20) == 0 {
				roam = uint16(d.Between(0, hideseek.Headings)) | gait
			}
			a.Inputs[secret].Held, b.Inputs[secret].Held = 0, roam
		}
		sentA, sentB := a.play(t), b.play(t)
		if parted && (a.exposed(secret) || b.exposed(secret) || !slices.Equal(a.truth.Fates, b.truth.Fates)) {
			break
		}
		if !slices.EqualFunc(sentA, sentB, bytes.Equal) {
			return apart, true
		}
		apart += count(a.truth.Positions[secret] != b.truth.Positions[secret])
	}
	return apart, false
}

func TestAnUnseenSilentPlayerChangesNoPacketNorItsTiming(t *testing.T) {
	needMinutes(t)
	total, heard := 0, 0
	for seed := range uint64(120) {
		apart, differed := twinRounds(t, seed, hideseek.Sneak)
		if total += apart; differed {
			t.Errorf("seed %d: the packets differ after %d ticks", seed, apart)
		}
		if seed < 20 { // the same comparison must notice someone who runs
			_, differed = twinRounds(t, seed, 0)
			heard += count(differed)
		}
	}
	if t.Logf("%d ticks compared, %d runners heard", total, heard); total < 20_000 || heard < 10 {
		t.Error("too little to judge by")
	}
}
