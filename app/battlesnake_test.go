package app_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lancade/lobby/snakeapi"
)

func TestBattlesnakeNamesWrongUsage(t *testing.T) {
	const play = "battlesnake play -u localhost:1 "
	for line, want := range map[string]string{
		"battlesnake plya":                           "plya",
		"battlesnake play":                           "--url",
		"battlesnake play -u ftp://localhost":        "http://localhost:8000",
		"battlesnake serve --port 70000":             "65535",
		play + "-n a -n b":                           "--url",
		play + "-g squad":                            "wrapped_constrictor",
		play + "-m hz_spiral":                        "arcade_maze, solo_maze, snail_mode",
		play + "-m arcade_maze -W 11":                "19x21",
		play + "--filter fog":                        "none, flashlight",
		play + "--view-radius 0":                     "1 to 200",
		play + "--shrinkEveryNTurns 0":               "shrinkEveryNTurns",
		play + "-t 0":                                "--timeout",
		"serve --game snake --snake-url localhost:1": "flashlight",
	} {
		if status, _, stderr := run(t, strings.Split(line, " ")...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, %q", line, status, stderr)
		}
	}
}

func TestBattlesnakePlaysByItsFlags(t *testing.T) {
	bot := httptest.NewServer(snakeapi.Handler("test"))
	defer bot.Close()
	path := filepath.Join(t.TempDir(), "game.jsonl")
	args := append(strings.Fields("battlesnake play -W 7 -H 9 -g royale -m snail_mode -r -5 -t 60000 -v --view-radius 2 --minimumFood 3 -n Zoë"),
		"-u", bot.URL, "--url", bot.URL, "-o", path)
	status, events, stderr := run(t, args...)
	game, _ := os.ReadFile(path)
	if lines := strings.Count(string(game), "\n"); status != 0 || len(events) != lines-1 || events[len(events)-1].Event != "game_over" {
		t.Fatalf("status %d, %d events for %d lines: %s", status, len(events), lines, stderr)
	}
	for _, want := range []string{`"height":9,"width":7`, `"name":"royale"`, `"map":"snail_mode"`, `"viewRadius":2`, `"minimumFood":3`, `"Zoë"`, `"Snake 2"`} {
		if !strings.Contains(string(game), want) {
			t.Errorf("the output lacks %s", want)
		}
	}

	bot.Close()
	if status, _, stderr := run(t, args...); status != 1 || !strings.Contains(stderr, "no Battlesnake answers at "+bot.URL) {
		t.Errorf("without the bot: status %d, %q", status, stderr)
	}
}
