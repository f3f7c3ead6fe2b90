// Package console runs mirrors and bots on this machine as child processes, for
// trying faults by hand or from a script.
package console

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"lancade/app/events"
)

// startingAtOnce keeps a crowd of new bots from starving the mirrors.
const startingAtOnce = 4

// Config describes a console.
type Config struct {
	Program string
	// Flags for every child, and for the mirror that founds a cluster.
	Common, Room []string
	FirstPort    int    // that of mirror 1, with the others after it; 0 for any
	GameLogs     string // a folder for them, if they are wanted
	SecretVar    string // the variable from which a mirror reads the secret

	Out *events.Writer
	Log *slog.Logger
	// Prompt is called when the console waits for a line, and Failed when one fails.
	Prompt func()
	Failed func(error)
}

type console struct {
	Config
	secret   string
	children map[kind]map[int]*child
}

// Run obeys lines until exit, their end or that of ctx, and then kills every child.
func Run(ctx context.Context, cfg Config, in io.Reader) error {
	c := &console{Config: cfg, secret: rand.Text(), children: map[kind]map[int]*child{mirrorKind: {}, botKind: {}}}
	defer c.killAll(mirrorKind)
	defer c.killAll(botKind)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines, scanner := make(chan string), bufio.NewScanner(in)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	for ctx.Err() == nil {
		c.Prompt()
		select {
		case <-ctx.Done():
		case line, more := <-lines:
			if !more {
				return scanner.Err()
			}
			cmd, err := parse(line)
			if cmd.verb == "exit" {
				return nil
			} else if err == nil {
				err = c.obey(ctx, cmd)
			}
			if err != nil && ctx.Err() == nil {
				c.Failed(err)
			}
		}
	}
	return nil
}

func (c *console) obey(ctx context.Context, cmd command) error {
	ch := c.children[cmd.kind][cmd.number]
	switch cmd.verb {
	case "help":
		c.Out.Help(Help)
	case "wait":
		select {
		case <-time.After(cmd.pause):
		case <-ctx.Done():
		}
	case "init":
		var ids []int
		for id := 1; id <= cmd.number; id++ {
			if !c.children[cmd.kind][id].running() {
				ids = append(ids, id)
			}
		}
		return c.start(ctx, cmd.kind, ids)
	case "start":
		if ch.running() {
			return fmt.Errorf("%s %d is already running", cmd.kind, cmd.number)
		}
		return c.start(ctx, cmd.kind, []int{cmd.number})
	case "kill", "stop":
		if !ch.running() {
			return fmt.Errorf("%s %d is not running: %[1]s.status lists those that are", cmd.kind, cmd.number)
		}
		if cmd.verb == "kill" {
			ch.kill()
		} else {
			ch.stop()
		}
		c.Out.Children(ch.status())
	case "killall":
		c.Out.Children(c.killAll(cmd.kind)...)
	case "status":
		var all []events.Child
		for _, ch := range c.all(cmd.kind) {
			all = append(all, ch.status())
		}
		c.Out.Roll(string(cmd.kind), all)
	}
	return nil
}

func (c *console) all(k kind) (children []*child) {
	for _, id := range slices.Sorted(maps.Keys(c.children[k])) {
		children = append(children, c.children[k][id])
	}
	return children
}

func (c *console) killAll(k kind) (killed []events.Child) {
	for _, ch := range c.all(k) {
		if ch.running() {
			ch.kill()
			killed = append(killed, ch.status())
		}
	}
	return killed
}

// start returns once the children serve or have joined, so a script need not wait.
func (c *console) start(ctx context.Context, k kind, ids []int) error {
	atOnce, launch := startingAtOnce, c.launchBot
	if k == mirrorKind {
		atOnce, launch = 1, c.launchMirror // each names those before it
	}
	for group := range slices.Chunk(ids, atOnce) {
		for _, id := range group {
			ch, err := launch(id)
			if err != nil {
				return err
			}
			c.children[k][id] = ch
		}
		for _, id := range group {
			if err := c.children[k][id].awaitReady(ctx); err != nil {
				return err
			}
			c.Out.Children(c.children[k][id].status())
		}
	}
	return nil
}

var errNoMajority = errors.New("too few mirrors live to agree on anything: server.killall, then start afresh")

// doors returns the addresses of the mirrors that serve, joined by commas.
func (c *console) doors() (string, error) {
	var addrs []string
	for _, ch := range c.all(mirrorKind) {
		if now := ch.status(); now.State == serving {
			addrs = append(addrs, now.Addr)
		}
	}
	if len(addrs) == 0 && slices.ContainsFunc(c.all(mirrorKind), (*child).running) {
		return "", errNoMajority
	}
	return strings.Join(addrs, ","), nil
}

func (c *console) launchMirror(id int) (*child, error) {
	peers, err := c.doors()
	if err != nil {
		return nil, err
	}
	addr := "127.0.0.1:0"
	if c.FirstPort != 0 {
		addr = fmt.Sprint("127.0.0.1:", c.FirstPort+id-1)
	} else if before := c.children[mirrorKind][id]; before != nil && before.status().Addr != "" {
		addr = before.status().Addr
	}
	args := slices.Concat([]string{"serve", "--cluster", addr, "--hashes"}, c.Common)
	if peers == "" {
		args = append(args, c.Room...)
	} else {
		args = append(args, "--peer", peers)
	}
	if c.GameLogs != "" {
		args = append(args, "--game-log", filepath.Join(c.GameLogs, fmt.Sprintf("server-%d.jsonl", id)))
	}
	return c.spawn(mirrorKind, id, args, c.SecretVar+"="+c.secret)
}

func (c *console) launchBot(id int) (*child, error) {
	target, err := c.doors()
	if err != nil {
		return nil, err
	} else if target == "" {
		return nil, errors.New("no mirror is running: begin with server.init 3")
	}
	return c.spawn(botKind, id, slices.Concat([]string{"bot", target, "--name", "Bot" + strconv.Itoa(id)}, c.Common))
}
