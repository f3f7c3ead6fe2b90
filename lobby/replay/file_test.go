package replay

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"lancade/games"
	"lancade/games/catalog"
	"lancade/games/fixture"
	"lancade/games/tape"
)

func partOf(tb testing.TB, r *Replay, name string) []byte {
	data, err := unpack(nil, r.archive, name, maxSegment)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// repacked returns a file with some parts replaced, and sound checksums.
func repacked(tb testing.TB, r *Replay, parts map[string][]byte) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, part := range r.archive.File {
		var err error
		if data, replaced := parts[part.Name]; replaced {
			// Stored, since a compressor costs more than all that a fuzzer is here to try.
			var w io.Writer
			if w, err = archive.CreateHeader(&zip.FileHeader{Name: part.Name}); err == nil {
				_, err = w.Write(data)
			}
		} else {
			err = archive.Copy(part)
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func edited(tb testing.TB, r *Replay, edit func(*Info)) []byte {
	info := r.Info
	info.Seats = slices.Clone(info.Seats)
	edit(&info)
	description, err := json.Marshal(&info)
	if err != nil {
		tb.Fatal(err)
	}
	return repacked(tb, r, map[string][]byte{infoPart: description})
}

func TestAFileCutAnywhereSaysSo(t *testing.T) {
	file := walk(t, 1).Bytes()
	for size := range file {
		if _, err := Read(file[:size], games.Catalog{fixture.Game()}); !errors.Is(err, ErrTruncated) {
			t.Fatalf("%d of %d bytes gave %v", size, len(file), err)
		}
	}
}

func TestABadFileNamesItsFault(t *testing.T) {
	r := walk(t, 1)
	flipped := slices.Clone(r.Bytes())
	at, _ := r.archive.File[2].DataOffset()
	flipped[at+20] ^= 1
	var other bytes.Buffer
	archive := zip.NewWriter(&other)
	if err := errors.Join(pack(archive, "letter.txt", nil), archive.Close()); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"text":            {[]byte("Dear diary"), ErrNotReplay},
		"another archive": {other.Bytes(), ErrNotReplay},
		"a flipped bit":   {flipped, ErrDamaged},
		"a bomb":          {repacked(t, r, map[string][]byte{segmentPart(1): make([]byte, maxSegment+1)}), ErrOversized},
		"too many inputs": {repacked(t, r, map[string][]byte{inputsPart: make([]byte, tape.MaxBytes+1)}), ErrOversized},
		"a later format":  {repacked(t, r, map[string][]byte{infoPart: []byte(`{"format":2,"game":"walk","seats":3}`)}), ErrNewer},
		"a later form":    {edited(t, r, func(i *Info) { i.Form++ }), ErrNewer},
		"a sixth game":    {edited(t, r, func(i *Info) { i.Game = "pong" }), ErrNewer},
		"missing states":  {edited(t, r, func(i *Info) { i.Ticks += segmentStates }), ErrDamaged},
		"no seats":        {edited(t, r, func(i *Info) { i.Seats = nil }), ErrDamaged},
		"no clock":        {edited(t, r, func(i *Info) { i.TickRate = 0 }), ErrDamaged},
		"a stray note":    {edited(t, r, func(i *Info) { i.Notes = []Mark{{Seat: 3}} }), ErrDamaged},
	} {
		if _, err := Read(c.file, games.Catalog{fixture.Game()}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAnOversizedFileOrAFolderIsNotRead(t *testing.T) {
	dir := t.TempDir()
	huge := filepath.Join(dir, "huge"+Extension)
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxFile+1)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{huge: ErrOversized, dir: ErrNotReplay} {
		if _, err := Open(path, nil); !errors.Is(err, want) {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

// watch does all that can be done with a file. Any step may fail, but none may panic.
func watch(t *testing.T, file []byte, all games.Catalog) {
	r, err := Read(file, all)
	if err != nil {
		return
	}
	p := NewPlayer(r)
	for i, tick := range []int{1, r.Ticks, segmentStates - 1, r.Ticks / 2} {
		if now, err := p.At(float64(tick), games.Seat(i-1)); err == nil && int(now.Seat) >= len(now.Round.Seats) {
			t.Errorf("seat %d of %d", now.Seat, len(now.Round.Seats))
		}
	}
	_ = r.Verify(t.Context())
}

func FuzzRead(f *testing.F) {
	file := walk(f, 1).Bytes()
	f.Add(file)
	f.Add(file[:len(file)/2])
	f.Add(file[len(file)/2:])
	f.Add([]byte("PK\x05\x06"))
	f.Fuzz(func(t *testing.T, file []byte) { watch(t, file, games.Catalog{fixture.Game()}) })
}

// opening returns as much of the first part of states as a short replay uses.
func opening(tb testing.TB, r *Replay) []byte {
	s := newStates(r)
	if _, err := s.find(r.Ticks); err != nil {
		tb.Fatal(err)
	}
	return s.segment[:s.at]
}

// FuzzParts gets past the checksums, to the description, the inputs and the states.
func FuzzParts(f *testing.F) {
	all, replays := catalog.All(), []*Replay{}
	for i, game := range all {
		// Only the round's opening, since verifying all of it would leave time for few tries.
		whole := build(f, game, play(f, game, 1, nil))
		r, err := Read(edited(f, whole, func(i *Info) { i.Ticks, i.Marks = 20, []Mark{{1, 0, "Out"}} }), all)
		if err != nil {
			f.Fatal(err)
		}
		replays = append(replays, r)
		f.Add(uint8(i), partOf(f, r, infoPart), partOf(f, r, inputsPart), opening(f, r))
	}
	f.Fuzz(func(t *testing.T, which uint8, info, inputs, states []byte) {
		parts := map[string][]byte{infoPart: info, inputsPart: inputs, segmentPart(0): states}
		watch(t, repacked(t, replays[int(which)%len(replays)], parts), all)
	})
}
