package app_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lancade/app"
)

func TestWrongUsageOfAMirrorIsNamed(t *testing.T) {
	t.Setenv("LANCADE_SECRET", "")
	const mirror = "serve --cluster 127.0.0.1:7000 --secret s "
	for line, want := range map[string]string{
		"serve --peer 127.0.0.1":                    "add --cluster",
		"serve --cluster 127.0.0.1":                 "LANCADE_SECRET",
		"serve --cluster 127.0.0.1:x --secret s":    "not a port",
		"serve --cluster 127.0.0.1 --secret-file .": "--secret-file",
		"serve --metrics 127.0.0.1:99999":           "such as 9100",
		mirror + "--peer 127.0.0.1:7000":            "this mirror itself",
		mirror + "--peer 127.0.0":                   "four numbers",
		mirror + "--peer 127.0.0.2 --first":         "first",
		mirror + "--heartbeat 1ms":                  "from 10ms to 2s",
		mirror + "--misses 0":                       "from 3 to",
		mirror + "--public-ip here":                 "such as 203",
		mirror + "--cluster-file mirror.go":         "mirror.go: line 1, column 1",
		"bot nowhere.json":                          "cannot read the cluster's file",
		"console --set waves=99":                    "waves",
	} {
		if status, _, stderr := run(t, strings.Fields(line)...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%q gave %d and %q; want 2 and %q", line, status, stderr, want)
		}
	}
}

type mirrorEvent struct {
	Event, URL string
	Addresses  []string
}

// startMirror runs one on loopback until the test ends, and returns where it and its metrics are.
func startMirror(t *testing.T, args ...string) (addr, metrics string) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	from, to := io.Pipe()
	go func() {
		defer to.Close()
		app.Run(ctx, append([]string{"serve", "--json", "--cluster", "127.0.0.1:0", "--metrics", "0"}, args...), to, t.Output())
	}()
	drained := make(chan struct{})
	t.Cleanup(func() {
		stop()
		<-drained
	})
	defer func() {
		go func() {
			defer close(drained)
			_, _ = io.Copy(io.Discard, from)
		}()
	}()
	for lines := bufio.NewScanner(from); lines.Scan(); {
		var e mirrorEvent
		switch _ = json.Unmarshal(lines.Bytes(), &e); e.Event {
		case "metrics":
			metrics = e.URL
		case "hosting":
			return e.Addresses[0], metrics
		}
	}
	t.Fatal("the mirror never served")
	return "", ""
}

func TestMirrorsTakeOneSecretFromFlagFileOrEnvironment(t *testing.T) {
	const secret = "sixteen letters or more"
	dir := t.TempDir()
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	t.Setenv("LANCADE_SECRET", secret)
	first, _ := startMirror(t, "--secret", secret, "--game", "dragons", "--misses", "1000")
	file := write("cluster.json", fmt.Sprintf("\ufeff{\"mirrors\": [%q]}", first))
	second, _ := startMirror(t, "--cluster-file", file, "--secret-file", write("secret", "\ufeff"+secret+"\r\n"))
	_, metrics := startMirror(t, "--peer", second)

	answer, err := http.Get(metrics + "/metrics")
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if text, _ := io.ReadAll(answer.Body); !strings.Contains(string(text), "\nlancade_mirrors 3\n") {
		t.Errorf("the third mirror reports\n%s", text)
	}

	for want, args := range map[string][]string{
		"it has another secret":  {"--cluster", "127.0.0.1:0", "--peer", first, "--secret", "sixteen other letters"},
		"cannot open a UDP port": {"--cluster", first},
	} {
		if status, _, stderr := run(t, append([]string{"serve"}, args...)...); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%v gave %d and %q", args, status, stderr)
		}
	}

	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	out := &stopAfter{names: []string{"T"}, stop: stop}
	if status := app.Run(ctx, []string{"bot", file, "--name", "T", "--views", "--json"}, out, io.Discard); status != 0 || !strings.Contains(out.String(), `"knights"`) {
		t.Errorf("a bot given the file ended with %d after\n%s", status, out)
	}
}
