package replay

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"time"

	"lancade/games"
	"lancade/games/tape"
	"lancade/games/wire"
	"lancade/lobby/protocol"
	"lancade/lobby/room"
	"lancade/netcode/delta"
)

// maxWork is how many bytes of state a round may run through. It bounds the time
// that a stranger's inputs can take.
const maxWork = 4 << 30

// Why a round has no replay.
var (
	ErrTooLong   = errors.New("the round was too long or too crowded to record")
	ErrNoRecord  = errors.New("the host no longer had the round's record")
	ErrBadRecord = errors.New("the host's record of the round makes no sense")
	ErrDiverged  = errors.New("the host's record does not lead to the end that the host reported")
)

// Build plays a round again from the wire form of its [room.Record], which may
// come from a stranger.
func Build(ctx context.Context, catalog games.Catalog, record []byte, release string, played time.Time) (*Replay, error) {
	info, inputs, err := describeRecord(catalog, record)
	if err != nil {
		return nil, err
	}
	info.Release, info.Played = release, played.Truncate(time.Second)
	game, err := info.admit(catalog)
	if err != nil {
		return nil, ErrBadRecord
	}

	b := &builder{info: info, out: make([]bool, len(info.Seats))}
	b.archive = zip.NewWriter(&b.parts)
	if err := rerun(ctx, game, info, inputs, b.add); errors.Is(err, ErrDamaged) {
		return nil, ErrBadRecord
	} else if err != nil {
		return nil, err
	}
	if err := errors.Join(pack(b.archive, inputsPart, inputs), b.archive.Close()); err != nil {
		return nil, err
	}
	parts, err := zip.NewReader(bytes.NewReader(b.parts.Bytes()), int64(b.parts.Len()))
	if err != nil {
		return nil, err
	}
	return assemble(info, parts, game)
}

func describeRecord(catalog games.Catalog, data []byte) (*Info, []byte, error) {
	if len(data) == 0 {
		return nil, nil, ErrNoRecord
	}
	var record room.Record
	if wire.Decode(data, &record) != nil {
		return nil, nil, ErrBadRecord
	}
	if record.Tape.Full {
		return nil, nil, ErrTooLong
	}
	setup := record.Setup
	game, err := catalog.Find(record.Game)
	if err != nil || !game.Settings.Allow(setup.Settings) || setup.Seats < game.MinSeats ||
		len(setup.Scores) != setup.Seats || len(record.Seats) != setup.Seats+len(record.Arrivals) {
		return nil, nil, ErrBadRecord
	}
	info := &Info{
		Format: format, Rules: protocol.Version, Game: game.ID, Form: len(game.Migrations),
		Round: setup.Round + 1, Settings: map[string]string{}, Map: setup.Map, Seed: seedBytes(setup.Seed),
		TickRate: game.TickRate, Ticks: record.Tape.Ticks, Verdict: int(record.Verdict), End: record.End[:],
	}
	for n, setting := range game.Settings {
		info.Settings[setting.Key] = setting.Format(setup.Settings[n])
	}
	for n, played := range record.Seats {
		seat := Seat{Name: played.Name, Slot: played.Slot, Bot: played.Bot, Points: played.Points, Before: played.Score - played.Points}
		if n < setup.Seats {
			seat.Before = setup.Scores[n]
		} else {
			seat.From = record.Arrivals[n-setup.Seats] + 1
		}
		info.Seats = append(info.Seats, seat)
	}
	return info, record.Tape.Data, nil
}

// rerun plays a round by today's rules, and shows visit the state after each
// tick from 0, with its wire form.
func rerun(ctx context.Context, game *games.Game, info *Info, inputs []byte, visit func(int, games.State, []byte) error) (err error) {
	defer distrust(&err)
	setup := info.setup(game)
	state, seats, reader := game.NewState(setup), setup.Seats, tape.NewReader(inputs)
	var (
		codec   wire.Codec
		encoded []byte
		work    int64
	)
	for tick := 0; ; tick++ {
		encoded = codec.Append(encoded[:0], state)
		if work += int64(len(encoded)); work > maxWork {
			return ErrTooLong
		}
		if err := errors.Join(ctx.Err(), visit(tick, state, encoded)); err != nil || tick == info.Ticks {
			return err
		}
		for ; seats < info.seatsAt(tick+1); seats++ {
			if opener, ok := state.(games.Opener); !ok || !opener.AddSeat() {
				return ErrDamaged
			}
		}
		next, err := reader.Next(seats)
		if err != nil {
			return ErrDamaged
		}
		state.Step(next)
		if tick%16 == 0 {
			runtime.Gosched() // with few cores, a frame or a tick may be waiting
		}
	}
}

// distrust turns a panic into an error. Rules trust their setup and their state,
// but these come from someone else's machine.
func distrust(err *error) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("%w (%v)", ErrDamaged, fault)
	}
}

// builder packs states and notices what is worth a mark.
type builder struct {
	info    *Info
	parts   bytes.Buffer
	archive *zip.Writer

	last, edits, segment []byte
	unpacked             int

	out      []bool // by seat
	headline string
}

func (b *builder) add(tick int, state games.State, encoded []byte) error {
	b.notice(tick, state)
	b.edits = delta.Append(b.edits[:0], b.last, encoded)
	b.segment = append(binary.AppendUvarint(b.segment, uint64(len(b.edits))), b.edits...)
	b.last = append(b.last[:0], encoded...)
	const spare = 2 << 20 // for the description and the inputs
	if len(encoded) > maxState || len(b.segment) > maxSegment || b.unpacked+len(b.segment) > maxUnpacked || b.parts.Len() > MaxFile-spare {
		return ErrTooLong
	}
	if result, over := state.Result(); over || tick == b.info.Ticks {
		if tick != b.info.Ticks || !b.info.endsIn(state, encoded) {
			return ErrDiverged
		}
		b.info.Final = result.Final
	} else if tick%segmentStates != segmentStates-1 {
		return nil
	}
	b.unpacked += len(b.segment)
	err := pack(b.archive, segmentPart(tick/segmentStates), b.segment)
	b.segment, b.last = b.segment[:0], b.last[:0]
	return err
}

func (b *builder) notice(tick int, state games.State) {
	mark := func(seat games.Seat, text string) {
		if len(b.info.Marks) < maxMarks {
			b.info.Marks = append(b.info.Marks, Mark{tick, seat, text})
		}
	}
	told := games.Watcher // whose moment has better words than "Out"
	if narrator, ok := state.(games.Narrator); ok {
		text, seat := narrator.Headline()
		if text != b.headline && text != "" {
			mark(seat, text)
			told = seat
		}
		b.headline = text
	}
	const crowd = 32 // seats; among more, one player's fate is no news
	if len(b.out) > crowd {
		return
	}
	eliminator, _ := state.(games.Eliminator)
	for seat := range games.Seat(b.info.seatsAt(tick)) {
		if tick > 0 && b.info.Seats[seat].From == tick {
			mark(seat, "Drops in")
		}
		out := eliminator != nil && eliminator.Out(seat)
		if out && !b.out[seat] && seat != told {
			mark(seat, "Out")
		}
		b.out[seat] = out
	}
}
