//go:build unix

package snakeapi_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"lancade/games/battlesnake"
	"lancade/games/grid"
	"lancade/lobby/snakeapi"
)

// TestMain turns into a bot that walks in circles when the benchmark asks, so
// that the bots' CPU time is another process's.
func TestMain(m *testing.M) {
	if os.Getenv("LANCADE_TRIVIAL_BOT") == "" {
		m.Run()
		return
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	fmt.Println(listener.Addr())
	panic(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Turn int }
		_ = json.NewDecoder(r.Body).Decode(&request)
		fmt.Fprintf(w, `{"move":%q}`, grid.Up.Turned(request.Turn))
	})))
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkPlay is the CPU time of whole games between four trivial bots, which
// all live until they starve.
func BenchmarkPlay(b *testing.B) {
	bots := exec.CommandContext(b.Context(), os.Args[0])
	bots.Env = append(os.Environ(), "LANCADE_TRIVIAL_BOT=1")
	out, err := bots.StdoutPipe()
	if err != nil || bots.Start() != nil {
		b.Fatal("the bots did not start", err)
	}
	b.Cleanup(func() { _ = bots.Wait() })
	address, _ := bufio.NewReader(out).ReadString('\n')
	u, err := snakeapi.ParseURL(address)
	if err != nil {
		b.Fatal(err)
	}
	m := &snakeapi.Match{Rules: battlesnake.Official(), Names: strings.Fields("a b c d"), Timeout: time.Minute, Log: slog.Default()}
	m.Rules.Map = battlesnake.EmptyMap
	for range m.Names {
		bot, err := snakeapi.Dial(b.Context(), u)
		if err != nil {
			b.Fatal(err)
		}
		defer bot.Close()
		m.Bots = append(m.Bots, bot)
	}
	turns, began := 0, cpuTime(b)
	for b.Loop() {
		result, err := m.Play(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		turns += result.Turns
	}
	b.ReportMetric(float64((cpuTime(b)-began).Microseconds())/float64(turns), "cpu-µs/turn")
}
