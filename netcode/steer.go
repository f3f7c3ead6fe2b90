package netcode

import (
	"math"
	"time"

	"lancade/games"
)

const (
	// earlyStart is how long before the end of the countdown a press counts as
	// the first move, not as fidgeting.
	earlyStart = 300 * time.Millisecond
	// maxQueued is how many ticks ahead quick presses may be stamped.
	maxQueued = 8

	syncSamples = 8                     // to have before trusting the clock
	syncGap     = 30 * time.Millisecond // between reports until then
	nagGap      = 50 * time.Millisecond // between reports of an input that is overdue
)

// Steer takes the player's controls: those held now, and a press or 0. Call it
// on every frame, and once more for each further press. A change goes out at
// once, and the next [Predictor.Frame] shows it.
func (p *Predictor) Steer(now time.Time, held, press uint16) {
	if !p.steering() || held == p.held && press == 0 {
		return
	}
	tick := int(math.Floor(p.position(now))) + 1
	if tick < -p.game.Ticks(earlyStart) || len(p.pending) == MaxPending {
		return
	}
	tick = max(tick, 1)
	// Each change gets a tick of its own, so a tap shorter than a tick counts.
	// A stick can change faster than ticks pass; it waits for a later frame.
	stamp := max(tick, p.lastStamp+1)
	if stamp > tick+maxQueued || press == 0 && stamp > tick+1 {
		return
	}
	p.pending = append(p.pending, stamped{Tick: stamp, Held: held, Press: press})
	if s := &p.screen; s.base != 0 && len(s.inputs) < MaxPending {
		s.inputs = append(s.inputs, p.pending[len(p.pending)-1])
	}
	p.held, p.lastStamp, p.copiesLeft = held, stamp, copies
	p.stats.Inputs++
	p.send(now)
}

// Play lets a bot steer, once per tick, and returns how long until the next.
func (p *Predictor) Play(now time.Time, bot games.Bot) time.Duration {
	if !p.steering() {
		return syncGap
	}
	position := p.position(now)
	tick := int(math.Floor(position))
	if tick >= max(p.actedTick, 0) {
		p.actedTick = tick + 1
		p.load(p.scratch, p.newest)
		p.replay(p.scratch, p.newest.tick, tick, p.newest.Held, p.pending)
		p.tell(p.scratch, tick)
		in := bot.Act(p.scratch)
		p.Steer(now, in.Held, in.Press)
	}
	const past = time.Millisecond // so as not to wake just short of the tick
	return time.Duration((float64(tick+1)-position)*float64(p.game.Duration(1))) + past
}

func (p *Predictor) steering() bool { return p.seated && p.newest != nil && p.lead.set() }

// position returns the tick, and the part of the next, that the player is at.
func (p *Predictor) position(now time.Time) float64 {
	ticks := p.past.read(now).Seconds() * float64(p.game.TickRate)
	if p.steering() {
		ticks = max(p.lead.read(now).Seconds()*float64(p.game.TickRate), float64(p.newest.tick))
	}
	return min(ticks, float64(p.newest.tick+p.game.Ticks(MaxPrediction)))
}

// Flush sends a report if one is due, and returns how long until the next may
// be. Call it by then, and after each Steer and Receive.
func (p *Predictor) Flush(now time.Time) time.Duration {
	if p.game == nil {
		return heartbeat
	}
	if now.Sub(p.reportedAt) >= p.reportGap() {
		p.send(now)
	}
	return p.reportGap() - now.Sub(p.reportedAt)
}

func (p *Predictor) reportGap() time.Duration {
	switch unconfirmed := len(p.unreceived()) > 0; {
	case unconfirmed && p.copiesLeft > 0 && p.path.lossy():
		return inputGap
	case p.syncing():
		return max(syncGap, p.game.Duration(viewEvery(p.game.Traits))) // answers come no faster
	case unconfirmed && p.copiesLeft > 0:
		return p.stats.RTT + p.game.Duration(viewEvery(p.game.Traits)) + inputGap
	case unconfirmed:
		return nagGap
	}
	return heartbeat * 3 / 2 // only if updates, which prompt reports, have stopped
}

func (p *Predictor) syncing() bool {
	return p.newest == nil || p.path.untried() || p.seated && len(p.lead.samples) < syncSamples
}

// unreceived returns the inputs that the server is not known to have.
func (p *Predictor) unreceived() []stamped {
	if p.newest == nil {
		return nil
	}
	return p.pending[p.newest.Received-p.dropped:]
}

func (p *Predictor) send(now time.Time) {
	p.seq++
	p.report = report{
		Seq: p.seq, Round: p.round, Lossy: p.path.lossyInbound(), Urgent: p.syncing(),
		Lag: p.lag, Inputs: p.unreceived(),
	}
	if p.newest != nil {
		p.report.Ack, p.report.First = max(p.newest.seq-p.before, 0), p.newest.Received
	}
	// So many inputs may pile up in an outage that they outgrow a datagram.
	const fit = 80
	p.report.Inputs = p.report.Inputs[:min(len(p.report.Inputs), fit)]
	p.payload = p.codec.Append(p.payload[:0], &p.report)
	p.out.SendDatagram(p.payload)
	p.sentAt[echoTag(p.seq)], p.reportedAt = now, now
	p.copiesLeft = max(p.copiesLeft-1, 0)
}
