package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"lancade/lobby/protocol"
)

// Help lists the commands.
const Help = `server.init N     run mirrors 1 to N        client.init N     run bots 1 to N
server.start ID   run one, or again         client.start ID   run one, or again
server.kill ID    end one as kill -9 does   client.kill ID    end one as kill -9 does
server.stop ID    let one leave in order    client.stop ID    let one leave in order
server.killall    kill every mirror         client.killall    kill every bot
server.status     list the mirrors          client.status     list the bots
wait DURATION     pause a script, as in "wait 5s"
help
exit              kill everything, as the end of input does`

// MaxClients keeps a slip of the finger from filling the machine with processes.
const MaxClients = 200

// kind is what a child is.
type kind string

const (
	mirrorKind kind = "server"
	botKind    kind = "client"
)

func (k kind) most() int {
	if k == mirrorKind {
		return protocol.MaxMirrors
	}
	return MaxClients
}

// command is one line. A line with nothing to do has no verb.
type command struct {
	kind   kind // empty for help, exit and wait
	verb   string
	number int
	pause  time.Duration
}

func parse(line string) (command, error) {
	line, _, _ = strings.Cut(line, "#")
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 {
		return command{}, nil
	}
	name, rest := words[0], words[1:]
	subject, verb, _ := strings.Cut(name, ".")
	c := command{kind: kind(subject), verb: verb}
	switch known := c.kind == mirrorKind || c.kind == botKind; {
	case name == "wait" || name == "sleep":
		return parseWait(strings.Join(rest, ""))
	case name == "help":
		return command{verb: name}, nil
	case name == "exit" || name == "quit":
		return command{verb: "exit"}, nil
	case known && slices.Contains([]string{"init", "start", "kill", "stop"}, verb):
		var err error
		if c.number, err = strconv.Atoi(strings.Join(rest, " ")); err != nil || c.number < 1 || c.number > c.kind.most() {
			return command{}, fmt.Errorf("%s needs one number from 1 to %d", name, c.kind.most())
		}
		return c, nil
	case !known || verb != "killall" && verb != "status":
		return command{}, fmt.Errorf("there is no command %.40q: help lists them", name)
	case len(rest) > 0:
		return command{}, fmt.Errorf("%s takes nothing after it", name)
	}
	return c, nil
}

// parseWait takes a bare number as seconds, as sleep does.
func parseWait(typed string) (command, error) {
	pause, err := time.ParseDuration(typed)
	if err != nil && strings.Trim(typed, "0123456789.") == "" {
		pause, err = time.ParseDuration(typed + "s")
	}
	if err != nil || pause < 0 {
		return command{}, fmt.Errorf("wait needs a duration, such as 5s or 250ms, not %.40q", typed)
	}
	return command{verb: "wait", pause: pause}, nil
}
