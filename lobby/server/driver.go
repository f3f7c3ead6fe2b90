package server

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"

	"lancade/games"
	"lancade/lobby/room"
)

// Driver plays one of the room's bots in place of the game's own. Only this
// server knows of it: in the log the member is a bot like any other.
//
// Follow and Input run on the server's goroutine, and must never wait.
type Driver interface {
	Name() string
	// Run does all the waiting. Its context ends when the bot or the room is gone.
	Run(ctx context.Context, log *slog.Logger)
	// Follow is told where the bot sits, after each tick and each change of the room.
	Follow(Seating)
	// Input returns what the bot does in this tick, or false to leave that to the game's own.
	Input() (games.Input, bool)
}

// Seating is a driven bot's place, which holds only during the call.
type Seating struct {
	Room  string      // random, and the same for all of a server's drivers
	State games.State // nil while the bot has no seat
	Round *room.Round
	Seat  games.Seat
}

// Why a driven bot is not added.
var (
	ErrNoSeat  = errors.New("every seat is taken")
	ErrStopped = errors.New("the room has closed")
)

type drivers struct {
	room string
	all  []driven
}

type driven struct {
	Driver
	member room.ID
	stop   context.CancelFunc
}

// AddDriven adds a bot with a driver. No message on a link leads here.
func (s *Server) AddDriven(d Driver) error {
	added := make(chan error, 1)
	select {
	case s.work <- func() { added <- s.addDriven(d) }:
		return <-added
	case <-s.stopped:
		return ErrStopped
	}
}

func (s *Server) addDriven(d Driver) error {
	before := s.room.LastID()
	if s.apply(&room.AddBot{Name: d.Name()}); s.room.LastID() == before {
		return ErrNoSeat
	}
	if s.drivers.room == "" {
		s.drivers.room = rand.Text()
	}
	ctx, stop := context.WithCancel(context.Background())
	s.drivers.all = append(s.drivers.all, driven{d, s.room.LastID(), stop})
	s.links.Go(func() { d.Run(ctx, s.cfg.Log) })
	s.links.Go(func() {
		select {
		case <-s.stopped:
			stop()
		case <-ctx.Done():
		}
	})
	return nil
}

// addBots adds those that the room starts with.
func (s *Server) addBots() {
	for _, d := range s.cfg.Drivers {
		if err := s.addDriven(d); err != nil {
			s.cfg.Log.Warn("a bot was left out", "name", d.Name(), "err", err)
		}
	}
	for range s.cfg.Bots {
		s.apply(&room.AddBot{})
	}
}

// informDrivers tells each driver where it sits, and stops those whose bot is gone.
func (s *Server) informDrivers() {
	status := s.room.Status()
	s.drivers.all = slices.DeleteFunc(s.drivers.all, func(d driven) bool {
		at := Seating{Room: s.drivers.room, Round: &status.Round, Seat: status.Round.SeatOf(d.member)}
		if at.Seat != games.Watcher {
			at.State, _ = s.room.State()
		}
		d.Follow(at)
		_, stays := status.Member(d.member)
		if !stays {
			d.stop()
		}
		return !stays
	})
}

// askDriver returns the input of a seat that has a driver.
func (s *Server) askDriver(seat games.Seat) (games.Input, bool) {
	for _, d := range s.drivers.all {
		if d.member == s.room.Status().Round.Seats[seat].Member {
			return d.Input()
		}
	}
	return games.Input{}, false
}
