//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
)

func (p *process) typeLines(lines ...string) {
	if _, err := io.WriteString(p.input, strings.Join(lines, "\r\n")+"\r\n"); err != nil {
		p.tb.Fatal(err)
	}
}

func (p *process) awaitChild(kind string, id int, state string) event {
	p.tb.Helper()
	return p.await(kind, func(e event) bool { return e.ID == id && e.State == state })
}

// gone also holds for an orphan that nothing has reaped.
func gone(child event) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", child.PID))
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func TestTheConsoleRunsAScriptAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	l := newLab(t)
	console := l.run("a1", "console")
	console.typeLines("\ufeffclient.init 1", "# three, so that one may die", "SERVER.INIT  3", "client.init 2", "server.kill 1")
	if e := console.await("error"); !strings.Contains(e.Message, "server.init") {
		t.Errorf("a bot with no mirror: %s", e.Message)
	}
	children := []event{console.awaitChild("server", 2, "serving"), console.awaitChild("server", 3, "serving"), console.awaitChild("client", 1, "joined")}
	bot, killed := console.awaitChild("client", 2, "joined"), console.awaitChild("server", 1, "killed")
	if !gone(killed) || gone(bot) {
		t.Errorf("server 1 is gone: %v; client 2 is: %v", gone(killed), gone(bot))
	}
	console.typeLines("server.start 1", "client.kill 2", "client.start 2", "server.status", "exit")
	server, again := console.awaitChild("server", 1, "serving"), console.awaitChild("client", 2, "joined")
	if server.Addr != killed.Addr || again.Seat != bot.Seat {
		t.Errorf("%+v came back as %+v, and %+v as %+v", killed, server, bot, again)
	}
	console.await("status")
	if status := console.wait(); status != 1 || !every(append(children, server, again), gone) {
		t.Errorf("after a script with a mistake: status %d, and perhaps a child left", status)
	}

	console = l.run("a1", "console")
	console.typeLines("server.init 2", "client.init 1")
	children = []event{console.await("server"), console.await("server"), console.await("client")}
	console.signal(syscall.SIGKILL)
	l.until("a killed console's children end", func() bool { return every(children, gone) })
}
