package scenes

import (
	"slices"
	"time"

	"lancade/lobby/client"
	"lancade/netcode"
	"lancade/scenes/paint"
	"lancade/scenes/theme"
)

const (
	graphSamples = 60
	graphEvery   = 500 * time.Millisecond
)

// The graphs, from the top.
const (
	frameGraph = iota
	pingGraph
	lossGraph
	receivedGraph
	sentGraph
	correctionsGraph
	graphCount
)

// graphs is the last half minute of the window and of its link to the room.
type graphs struct {
	samples [graphCount][graphSamples]float64 // oldest first

	frameAt, sampledAt time.Time
	slowest            time.Duration // frame since the last sample
	last               totals
}

// totals are a client's counts since it joined.
type totals struct {
	netcode.Stats
	client         *client.Client
	sent, received int64
}

func (a *App) toggleGraphs() {
	if a.graphs == nil {
		a.graphs = &graphs{frameAt: time.Now(), sampledAt: time.Now()}
	} else {
		a.graphs = nil
	}
}

// measure notes a frame. Outside a room, s is nil.
func (g *graphs) measure(now time.Time, s *stay) {
	g.slowest, g.frameAt = max(g.slowest, now.Sub(g.frameAt)), now
	span := now.Sub(g.sampledAt)
	if span < graphEvery {
		return
	}
	var next totals
	if s != nil {
		next.client, next.Stats = s.visit.Client, s.visit.Client.Stats()
		next.sent, next.received = next.client.Traffic()
		if s.screen != "game" { // only rounds measure it, but the room does too
			next.RTT = time.Duration(s.now.Me.Ping) * time.Millisecond
		}
	}
	if next.client != g.last.client {
		g.last = next
	}
	lost := float64(max(next.UpdatesLost-g.last.UpdatesLost, 0))
	for i, value := range [graphCount]float64{
		frameGraph:       g.slowest.Seconds() * 1000,
		pingGraph:        next.RTT.Seconds() * 1000,
		lossGraph:        100 * lost / max(lost+float64(next.Updates-g.last.Updates), 1),
		receivedGraph:    float64(next.received-g.last.received) / span.Seconds(),
		sentGraph:        float64(next.sent-g.last.sent) / span.Seconds(),
		correctionsGraph: float64(next.Corrections-g.last.Corrections) / span.Seconds(),
	} {
		copy(g.samples[i][:], g.samples[i][1:])
		g.samples[i][graphSamples-1] = value
	}
	g.last, g.sampledAt, g.slowest = next, now, 0
}

func (g *graphs) draw(c *paint.Canvas) {
	const pitch, bar = 50, 3
	r := paint.R(12, 0, graphSamples*bar+24, graphCount*pitch+14)
	r.Y = c.Bounds().H - r.H - 12
	c.Panel(r, 12, theme.Background.Alpha(0.9), theme.Line)
	r = r.Inset(12, 6)
	for i, graph := range [graphCount]struct {
		label, unit string
		height      float64 // the least value that fills it
	}{
		{"Slowest frame", " ms", 34}, {"Ping", " ms", 100}, {"Loss", "%", 20},
		{"In", " B/s", 2000}, {"Out", " B/s", 2000}, {"Corrections", "/s", 6},
	} {
		samples, row := g.samples[i][:], r.CutTop(pitch)
		head := row.CutTop(22)
		c.Label(graph.label, head, paint.Plain(13.5, theme.Quiet))
		c.Label(c.Join(c.Number(int(samples[graphSamples-1]+0.5)), graph.unit), head, paint.Plain(13.5, theme.Text).RightAligned())
		row.CutBottom(3)
		c.Box(row, theme.Panel)
		top := max(slices.Max(samples), graph.height)
		for _, value := range samples {
			column := row.CutLeft(bar)
			c.Box(column.CutBottom(column.H*value/top), theme.Player(i).Color)
		}
	}
}
