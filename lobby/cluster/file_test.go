package cluster_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"lancade/lobby/cluster"
)

const cleanFile = `{"mirrors": ["10.0.0.1:7000", "[fd00::2]:7000", "three.example"], "heartbeat": "100ms", "misses": 20}`

func TestAFileAsPeopleWriteIt(t *testing.T) {
	want := []string{"10.0.0.1:7000", "[fd00::2]:7000", "three.example"}
	for _, text := range []string{
		cleanFile,
		"{\r\n\t\"Misses\": \"20\",\r\n\t\"HEARTBEAT \": \" 0.1 s\",\r\n\t\"mirrors\": [\" 10.0.0.1 : 7000\", null, \"[FD00::2]:7000\", \"Three.Example\"]}\r\n",
		`{"mirrors": ["10.0.0.1:7000, [fd00::2]:7000", "three.example", "10.0.0.1:7000"], "heartbeat": "100MS", "misses": 20.0}`,
	} {
		got, err := cluster.ReadFile([]byte(text))
		if err != nil || !slices.Equal(got.Mirrors, want) || got.Timing != (cluster.Timing{Heartbeat: 100 * time.Millisecond, Misses: 20}) {
			t.Errorf("%s: %+v, %v", text, got, err)
		}
	}
}

func TestAMistakeInAFileIsPlaced(t *testing.T) {
	var sixteen []string
	for i := range 16 {
		sixteen = append(sixteen, fmt.Sprintf(`"h%d"`, i))
	}
	for text, want := range map[string]string{
		``:                                    "line 1, column 1: this is not JSON",
		`["a"]`:                               "must be an object",
		`{}`:                                  "has no mirrors",
		`{"mirrors": "a"}`:                    "column 13: mirrors must be a list",
		`{"mirrors": [7000]}`:                 "column 14: a mirror must be text",
		`{"secret": "x"}`:                     `has no "secret": choose from mirrors`,
		"{\"mirrors\": [\"a\",\n\"b:0\"]}":    `line 2, column 1: "0" is not a port`,
		`{"mirrors": ["a"], "heartbeat": 50}`: `such as "50ms"`,
		`{"heartbeat": "50"}`:                 "a number and a unit",
		`{"heartbeat": "0s"}`:                 "from 10ms to 2s",
		`{"misses": 1}`:                       "from 3 to 10000",
		`{"mirrors": [` + strings.Join(sixteen, ",") + `]}`: "at most 15",
	} {
		if _, err := cluster.ReadFile([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", text, err, want)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add([]byte(cleanFile))
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := cluster.ReadFile(text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("%v has no place", err)
			}
			return
		}
		written, _ := json.Marshal(map[string][]string{"mirrors": file.Mirrors})
		if again, err := cluster.ReadFile(written); err != nil || !slices.Equal(again.Mirrors, file.Mirrors) || file.Timing.OrDefault().Check() != nil {
			t.Errorf("%+v came back as %+v, %v", file, again, err)
		}
	})
}
