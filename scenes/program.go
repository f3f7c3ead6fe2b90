package scenes

import (
	"context"

	"lancade/games"
	"lancade/lobby/client"
	"lancade/lobby/discovery"
	"lancade/lobby/doctor"
	"lancade/lobby/invite"
	"lancade/lobby/replay"
	"lancade/lobby/services"
	"lancade/scenes/options"
)

// Program is what the screens need from the program around them.
//
// Methods with a context are called on goroutines of their own, as are the
// setters. The rest are called during a frame and may not wait.
type Program interface {
	Games() games.Catalog
	// Version returns this program's release and protocol.
	Version() (release string, protocol int)

	Name() string
	SetName(name string) error
	// Best returns the player's best score in the game with an ID, or 0.
	Best(game string) int
	SetBest(game string, score int) error
	// LeftRight returns whether the player steers by turns, rather than by headings.
	LeftRight() bool
	SetLeftRight(on bool) error
	// Options returns those stored. ChangeOptions edits them as they are by then.
	Options() options.Options
	ChangeOptions(edit func(*options.Options)) error
	// Warnings returns what went wrong before the window opened.
	Warnings() []Warning

	// Internet returns the stored settings, and those of the command line, which win.
	Internet() (stored, flags services.Settings)
	SetInternet(services.Settings) error
	// Examine reports on the network, as [doctor.Examine] does.
	Examine(ctx context.Context, report func(doctor.Finding))

	// The ways into a room. Each context ends when the player cancels, or else
	// after the visit's Leave has returned. Errors are shown to the player.
	Host(ctx context.Context, name string) (*Visit, error)
	// Practice opens a room with bots in it, on no network.
	Practice(ctx context.Context, name string) (*Visit, error)
	// Join takes a code, an invitation or an address as the player typed it.
	Join(ctx context.Context, name, target string, watch bool, progress func(Progress)) (*Visit, error)
	JoinRoom(ctx context.Context, name string, room discovery.Room) (*Visit, error)

	// Replays returns the folder of the player's replays.
	Replays() replay.Library

	// Browse reports the rooms on the LAN at each change, until ctx ends.
	Browse(ctx context.Context, changed func([]discovery.Room)) error

	// Shown is called after a screen's first frame, with a name that docs/commands.md lists.
	Shown(scene string)
	// Failed is told of each failure that the player is shown: a way into a room
	// that did not work, or a visit that ended against their will.
	Failed(err error)
}

// Visit is the player's stay in one room.
type Visit struct {
	Client *client.Client
	// Addresses returns where friends can reach the room, best first. A room on no
	// network has none.
	Addresses func() []string
	// Door returns what answers for the room's code, or nil if that is not this process.
	Door func() *invite.Host
	// Replays makes the replay of each round. It may be nil.
	Replays *replay.Recorder
	// AddSnake seats the Battlesnake at a URL, while this process hosts the room.
	AddSnake func(ctx context.Context, url string) error
	// Leave ends the visit, and the room too if this process hosts it. It is
	// called once, off the frame's goroutine, even if the visit has ended already.
	Leave func()
}

// Progress is how far a join by code has come.
type Progress struct {
	Step  invite.Step
	Reply string // to an invitation, for the player to send to the host
}

// Start says where the window opens. The zero value is the menu.
type Start struct {
	Host   bool   // in a new room
	Join   string // in the room at this target
	Watch  bool   // with Join: without a seat
	Link   string // at the offer to follow this link
	Replay string // at the replay in this file
	// Screening, if set, is all that the window shows.
	Screening *Screening
}
