package console

import (
	"strings"
	"testing"
	"time"
)

func TestLinesAsPeopleTypeThem(t *testing.T) {
	for line, want := range map[string]command{
		"":                            {},
		"  # a remark":                {},
		"server.init 5":               {kind: mirrorKind, verb: "init", number: 5},
		"\tClient.Kill\u00a0 12 # go": {kind: botKind, verb: "kill", number: 12},
		"server.killall\r":            {kind: mirrorKind, verb: "killall"},
		"wait 1.5":                    {verb: "wait", pause: 1500 * time.Millisecond},
		"sleep 250 ms":                {verb: "wait", pause: 250 * time.Millisecond},
		"QUIT":                        {verb: "exit"},
	} {
		if got, err := parse(line); got != want || err != nil {
			t.Errorf("%q: %+v, %v", line, got, err)
		}
	}
	for line, want := range map[string]string{
		"server.init":      "from 1 to 15",
		"server.init 16":   "from 1 to 15",
		"client.kill 1 2":  "one number",
		"client.start 0":   "from 1 to 200",
		"server.killall 2": "takes nothing",
		"mirror.status":    "help lists them",
		"server":           "help lists them",
		"wait":             "such as 5s",
		"wait 5m3":         "such as 5s",
		"wait -1s":         "such as 5s",
	} {
		if got, err := parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %+v, %v; want %q", line, got, err, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add("server.init 3 # three")
	f.Add("wait 1h2.5s")
	f.Fuzz(func(t *testing.T, line string) {
		c, err := parse(line)
		if err != nil && c != (command{}) || c.pause < 0 || c.number < 0 || c.number > c.kind.most() || !strings.Contains(Help, c.verb) {
			t.Errorf("%+v, %v", c, err)
		}
	})
}
