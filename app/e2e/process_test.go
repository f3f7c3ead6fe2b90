//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience is how long a test waits for anything. It is no measure of speed:
// only a failure ever takes this long.
const patience = 60 * time.Second

// event is one line of --json.
type event struct {
	Code, Secret, Check, Verdict, Detail, Path string

	Event, Name, Scene, Room, Title, Game, Addr, Via, Server, Message, Reason string

	Time                       int64
	Port, Players, Seat, Round int
	Inputs                     int
	InputsOnTime               int     `json:"inputs_on_time"`
	RTT                        float64 `json:"rtt_ms"`
	Tick                       int
	DrawCalls                  int     `json:"draw_calls"`
	Late                       float64 `json:"late_ms"`
	Took                       float64 `json:"took_ms"`
	Scores                     map[string]int
	Seats                      []string

	// Of mirrors and the console.
	Hash, State, Trick       string
	Serving, Leader          bool
	Mirrors, Guests, ID, PID int

	View json.RawMessage
}

func (e event) at() time.Time { return time.UnixMilli(e.Time) }

// process is one run of the program.
type process struct {
	tb      testing.TB
	cmd     *exec.Cmd
	started time.Time
	input   io.Writer
	events  chan event
	log     string
}

// run starts the program on a host, with no display and settings of its own.
func (l *lab) run(host string, args ...string) *process { return l.runOn(host, "", args...) }

func (l *lab) runOn(host, display string, args ...string) *process {
	return l.start(host, os.Getenv(programVar), []string{"DISPLAY=" + display}, args)
}

func (l *lab) start(host, program string, env, args []string) *process {
	return l.launch(host, env, slices.Concat([]string{program, "--json", "--config-dir", l.tb.TempDir()}, args)...)
}

// launch runs any program that writes events, in an empty folder.
func (l *lab) launch(host string, env []string, args ...string) *process {
	tb, dir := l.tb, l.tb.TempDir()
	p := &process{tb: tb, events: make(chan event, 1<<16), log: filepath.Join(dir, "log")}
	p.cmd = l.command(host, args...)
	p.cmd.Dir, p.cmd.Env = dir, slices.Concat(os.Environ(), env, []string{"WAYLAND_DISPLAY=", "LP_NUM_THREADS=1"})
	stderr, err := os.Create(p.log)
	if err != nil {
		tb.Fatal(err)
	}
	defer stderr.Close()
	p.cmd.Stderr = stderr
	stdout, err := p.cmd.StdoutPipe()
	if err != nil {
		tb.Fatal(err)
	}
	if p.input, err = p.cmd.StdinPipe(); err != nil {
		tb.Fatal(err)
	}
	p.started = time.Now()
	if err := p.cmd.Start(); err != nil {
		tb.Fatal(err)
	}
	go func() {
		defer close(p.events)
		lines := bufio.NewScanner(stdout)
		for lines.Buffer(nil, 1<<24); lines.Scan(); {
			var e event
			if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
				tb.Errorf("%s wrote %q: %v", host, lines.Text(), err)
			}
			p.events <- e
		}
	}()
	tb.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		if p.wait(); tb.Failed() {
			tb.Logf("%s ran %s:\n%s", host, strings.Join(args, " "), p.stderr())
		}
	})
	return p
}

// await skips ahead to an event of some kind for which every condition holds.
func (p *process) await(kind string, conditions ...func(event) bool) event {
	p.tb.Helper()
	timeout := time.After(patience)
	for {
		select {
		case e, open := <-p.events:
			if !open {
				p.tb.Fatalf("%v ended with no %s event", p.cmd.Args[3:], kind)
			}
			if e.Event == kind && !slices.ContainsFunc(conditions, func(holds func(event) bool) bool { return !holds(e) }) {
				return e
			}
		case <-timeout:
			p.tb.Fatalf("%v wrote no fitting %s event", p.cmd.Args[3:], kind)
		}
	}
}

func (p *process) awaitScene(scene string) event {
	p.tb.Helper()
	return p.await("scene", func(e event) bool { return e.Scene == scene })
}

// awaitLog waits until the log mentions something.
func (p *process) awaitLog(words string) {
	p.tb.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(p.stderr(), words); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.tb.Fatalf("%v never logged %q", p.cmd.Args[3:], words)
		}
	}
}

func (p *process) signal(s syscall.Signal) { _ = p.cmd.Process.Signal(s) } // it may have ended

// wait returns the exit status, and drops the events not yet read.
func (p *process) wait() int {
	defer time.AfterFunc(patience, func() { p.signal(syscall.SIGKILL) }).Stop()
	for range p.events {
	}
	_ = p.cmd.Wait() // the status says it all
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) stderr() string {
	log, _ := os.ReadFile(p.log)
	return string(log)
}
