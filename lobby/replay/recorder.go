package replay

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxWaiting = 8 // records
	// lastCall is how long a recorder that is closing has to finish its work.
	lastCall = 5 * time.Second
)

var errBehind = errors.New("this computer was still busy with earlier rounds")

// Outcome is what became of one round's record.
type Outcome struct {
	Round  int     // as the room counts
	Replay *Replay // nil if none could be built
	Path   string  // empty if it was not saved
	Err    error
}

// Recorder builds and saves replays on a goroutine of its own.
type Recorder struct {
	library Library
	release string
	report  func(Outcome)
	latest  atomic.Pointer[Outcome]
	giveUp  context.CancelFunc
	done    chan struct{}

	mu      sync.Mutex
	closed  bool
	waiting chan job
}

type job struct {
	round  int
	record []byte
	ended  time.Time
}

// NewRecorder returns a recorder that works until it is closed, and reports each outcome.
func NewRecorder(library Library, release string, report func(Outcome)) *Recorder {
	ctx, giveUp := context.WithCancel(context.Background())
	r := &Recorder{
		library: library, release: release, report: report,
		giveUp: giveUp, done: make(chan struct{}), waiting: make(chan job, maxWaiting),
	}
	go func() {
		defer close(r.done)
		for job := range r.waiting {
			r.conclude(r.work(ctx, job))
		}
	}()
	return r
}

// Add takes the record of a round that has just ended. It never waits for the work.
func (r *Recorder) Add(round int, record []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return
	}
	select {
	case r.waiting <- job{round, record, time.Now()}:
	default:
		r.conclude(Outcome{Round: round, Err: errBehind})
	}
}

func (r *Recorder) work(ctx context.Context, job job) Outcome {
	o := Outcome{Round: job.round}
	if o.Replay, o.Err = Build(ctx, r.library.Games, job.record, r.release, job.ended); o.Err == nil {
		o.Path, o.Err = r.library.Save(o.Replay, false, "")
	}
	return o
}

func (r *Recorder) conclude(o Outcome) {
	for last := r.latest.Load(); last == nil || last.Round <= o.Round; last = r.latest.Load() {
		if r.latest.CompareAndSwap(last, &o) {
			break
		}
	}
	r.report(o)
}

// Latest returns the outcome of the latest round that has one, or nil.
func (r *Recorder) Latest() *Outcome { return r.latest.Load() }

// Close returns once the records in hand are saved, or have been given up on. A nil
// recorder has none.
func (r *Recorder) Close() {
	if r == nil {
		return
	}
	r.mu.Lock()
	if !r.closed {
		r.closed = true
		close(r.waiting)
	}
	r.mu.Unlock()
	defer r.giveUp()
	defer time.AfterFunc(lastCall, r.giveUp).Stop()
	<-r.done
}
