package client

import (
	"lancade/lobby/protocol"
	"lancade/lobby/room"
)

// following is through whose eyes a watcher wants to see.
type following struct {
	member room.ID
	told   *line // the server that knows
}

// Follow asks for a member's view in place of the whole board, or for the whole
// board again with [room.Server]. The wish outlasts rounds, links and hosts. The
// server grants it only while this member watches and may see everything.
func (c *Client) Follow(member room.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.following.member = member
	c.tellFollowing()
}

func (c *Client) tellFollowing() {
	c.following.told = c.line
	c.line.Send(protocol.Message(protocol.Follow, &c.following.member))
}

// followAgain repeats the wish to a server that has not heard it.
func (c *Client) followAgain() {
	if c.following.member != room.Server && c.following.told != c.line {
		c.tellFollowing()
	}
}
