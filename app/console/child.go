package console

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"sync"

	"lancade/app/events"
)

// LeashFlag makes the program stop when its standard input ends. That is how a
// child is told to stop on any system, and why none outlives even a killed console.
const LeashFlag = "until-input-ends"

// child is one run of the program.
type child struct {
	cmd   *exec.Cmd
	leash io.Closer
	ready chan struct{} // it serves, or has joined
	done  chan struct{}

	mu      sync.Mutex
	now     events.Child
	end     string // the state that it is meant to come to, once told
	failure string // its last error
}

// report has the fields of the events that the console follows.
type report struct {
	Event, Server, Hash, Message string
	Addresses                    []string
	Serving, Leader              bool
	Mirrors, Guests              int
	Seat, Round, Tick            int
}

func (c *console) spawn(k kind, id int, args []string, env ...string) (*child, error) {
	ch := &child{cmd: exec.Command(c.Program, append(args, "--json", "--"+LeashFlag)...), ready: make(chan struct{}), done: make(chan struct{})}
	ch.cmd.Env = append(ch.cmd.Environ(), env...)
	var err error
	if ch.leash, err = ch.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	stdout, err := ch.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	stderr, err := ch.cmd.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := ch.cmd.Start(); err != nil {
		return nil, err
	}
	ch.now = events.Child{Kind: string(k), ID: id, PID: ch.cmd.Process.Pid, State: "starting"}
	log := c.Log.With(string(k), id)
	go func() {
		defer close(ch.done)
		var reading sync.WaitGroup
		reading.Go(func() { eachLine(stderr, func(line []byte) { log.Debug(string(line)) }) })
		eachLine(stdout, ch.follow)
		reading.Wait()
		if why := ch.finish(ch.cmd.Wait()); why != "" {
			log.Warn("it has ended", "why", why)
		}
	}()
	return ch, nil
}

func eachLine(r io.Reader, take func([]byte)) {
	lines := bufio.NewScanner(r)
	for lines.Buffer(nil, 1<<20); lines.Scan(); {
		take(lines.Bytes())
	}
}

func (ch *child) follow(line []byte) {
	var r report
	if json.Unmarshal(line, &r) != nil {
		return
	}
	ch.mu.Lock()
	defer ch.mu.Unlock()
	now, starting := &ch.now, ch.now.State == "starting"
	switch r.Event {
	case "hosting":
		now.Addr = r.Addresses[0]
	case "mirror":
		now.Leader, now.Mirrors, now.Guests = r.Leader, r.Mirrors, r.Guests
		if r.Serving {
			now.State = serving
		} else if !starting {
			now.State = "no majority"
		}
	case "state":
		now.Round, now.Tick, now.Hash = r.Round, r.Tick, r.Hash
	case "resumed":
		now.Resumes++
		fallthrough
	case "joined":
		now.State, now.Addr, now.Seat = "joined", r.Server, r.Seat
	case "error":
		ch.failure = r.Message
	}
	if starting && now.State != "starting" {
		close(ch.ready)
	}
}

const serving = "serving"

// finish notes the child's end, and returns the reason if that is news.
func (ch *child) finish(exit error) string {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	starting := ch.now.State == "starting"
	ch.now.Leader, ch.now.Guests, ch.now.Mirrors = false, 0, 0
	switch {
	case ch.end != "":
		ch.now.State = ch.end
	case exit == nil:
		ch.now.State = "stopped"
	default:
		if ch.now.State = "failed"; ch.failure == "" {
			ch.failure = exit.Error()
		}
		if !starting {
			return ch.failure
		}
	}
	return ""
}

func (ch *child) status() events.Child {
	ch.mu.Lock()
	defer ch.mu.Unlock()
	return ch.now
}

// running is false of a child that never was.
func (ch *child) running() bool {
	if ch == nil {
		return false
	}
	select {
	case <-ch.done:
		return false
	default:
		return true
	}
}

func (ch *child) awaitReady(ctx context.Context) error {
	select {
	case <-ch.ready:
		return nil
	case <-ch.done:
		return fmt.Errorf("%s %d did not start: %s", ch.now.Kind, ch.now.ID, ch.failure)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (ch *child) kill() { ch.terminate("killed", ch.cmd.Process.Kill) }

func (ch *child) stop() { ch.terminate("stopped", ch.leash.Close) }

func (ch *child) terminate(state string, how func() error) {
	ch.mu.Lock()
	ch.end = state
	ch.mu.Unlock()
	_ = how() // it may have ended by itself
	<-ch.done
}
