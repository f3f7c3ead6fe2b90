package gamelog_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"lancade/games"
	"lancade/games/dice"
	"lancade/games/fixture"
	"lancade/lobby/gamelog"
	"lancade/lobby/room"
)

func play(t *testing.T, w *gamelog.Writer) (hash string) {
	r := room.New(room.Config{Games: games.Catalog{fixture.Game()}, StartWith: 1})
	do := func(by room.ID, command room.Command) {
		entry := room.Entry{By: by, Command: command}
		if err := r.Apply(entry); err != nil {
			t.Fatal(err)
		}
		w.Add(r, entry)
	}
	do(room.Server, &room.Invite{Invitation: "SECRET"})
	do(room.Server, &room.Join{Name: "Ann", Stub: room.Stub{77}})
	do(1, &room.Say{Text: `"hi"`})
	do(1, &room.Ready{On: true})
	do(room.Server, &room.Begin{Seed: dice.Seed{77}})
	for _, tick := r.State(); tick < r.Game().TickRate; tick++ {
		inputs := make([]games.Input, len(r.Status().Round.Seats))
		if tick == 0 {
			inputs[0] = games.Input{Held: fixture.Walk, Press: 9}
		}
		do(room.Server, &room.Tick{Inputs: inputs})
	}
	w.Close()
	return r.Hash()
}

func TestTheLogTellsAllButSecrets(t *testing.T) {
	var out strings.Builder
	hash := play(t, gamelog.NewWriter(&out, func(err error) { t.Error(err) }))
	start := `{"round":0,"command":"join","with":{"member":1,"name":"Ann","watch":false}}
{"round":0,"command":"say","by":1,"with":{"text":"\"hi\""}}
{"round":0,"command":"ready","by":1,"with":{"on":true}}
`
	step := fmt.Sprintf(`{"round":1,"tick":1,"command":"tick","inputs":[[0,%d,9]]}`, fixture.Walk)
	end := `"command":"tick","hash":"` + hash + "\"}\n"
	if log := out.String(); !strings.HasPrefix(log, start) || !strings.Contains(log, step) || !strings.HasSuffix(log, end) || strings.Contains(log, "seed") {
		t.Error(log)
	}
}

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errors.New("no space")
}

func TestAFullDiskIsReportedOnceAndPlayGoesOn(t *testing.T) {
	var disk fullDisk
	reports := 0
	if play(t, gamelog.NewWriter(&disk, func(error) { reports++ })); reports != 1 || disk.writes != 1 {
		t.Errorf("%d reports of %d writes", reports, disk.writes)
	}
}
