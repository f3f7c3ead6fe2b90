package invite

import (
	"context"
	"crypto/rand"
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"
	"sync"
	"time"

	"lancade/games/wire"
	"lancade/lobby/lan"
	"lancade/lobby/sharecode"
	"lancade/netcode/link"
	"lancade/netcode/rtclink"
)

// With no rendezvous, people carry the two notes. The host's is the offer, and
// has the code in front, so that one paste is all that the guest needs.

// handLimit is how long each side waits for the other's paste.
const handLimit = 10 * time.Minute

const (
	invitationLabel = "INVITATION"
	replyLabel      = "REPLY"
)

// MaxPasted is the longest text, in bytes, that is searched for an invitation or a reply.
const MaxPasted = sharecode.MaxText

// Why a pasted text is of no use.
var (
	ErrStale   = errors.New("the host has replaced the code or the invitation since")
	errDamaged = errors.New("part of the text is missing or changed: copy all of it again")
)

// letterPattern skips whatever a chat or a mail program puts at line breaks.
var (
	letterPattern = regexp.MustCompile(`LANCADE-(` + invitationLabel + `|` + replyLabel + `)-([^.]*)`)
	notBase32     = regexp.MustCompile(`[^A-Z2-7]`)
)

// letter is a note as text: LANCADE-LABEL-, base32 of the fields and their CRC, and a full stop.
type letter struct {
	code   string // only in an invitation
	sealed []byte
}

// Code implements [wire.Value].
func (l *letter) Code(c *wire.Codec) {
	c.String(&l.code, lan.MaxAddressBytes)
	c.Bytes(&l.sealed, MaxPasted)
	sum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(append([]byte(l.code), l.sealed...)))
	stated := [4]byte(sum)
	c.Fixed(stated[:])
	c.Require(stated == [4]byte(sum))
	var after []byte // the words that follow, if the full stop got lost
	c.Rest(&after)
}

func (l letter) text(label string) string {
	return "LANCADE-" + label + "-" + base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(wire.Encode(&l)) + "."
}

// readLetter returns an empty label for a text that is neither kind.
func readLetter(text string) (l letter, label string, err error) {
	found := letterPattern.FindStringSubmatch(strings.ToUpper(lan.Tidy(text[:min(len(text), MaxPasted)])))
	if found == nil {
		return l, "", nil
	}
	body := notBase32.ReplaceAllString(found[2], "")
	data, err := base32.StdEncoding.DecodeString(body + strings.Repeat("A", 8-len(body)%8))
	if err != nil || wire.Decode(data, &l) != nil {
		return l, found[1], errDamaged
	}
	return l, found[1], nil
}

// Invitation lets one guest in without a rendezvous.
type Invitation struct {
	// Text is for the host to send to the guest.
	Text string

	door    *door
	nonce   nonce
	cancel  context.CancelFunc
	replies chan []byte
	done    chan struct{}
	err     error // once done
}

// Invite makes an invitation in place of the last, which takes as long as STUN does.
func (h *Host) Invite() (*Invitation, error) {
	d := h.door.Load()
	ctx, cancel := context.WithTimeout(d.ctx, handLimit)
	i := &Invitation{door: d, cancel: cancel, replies: make(chan []byte, 1), done: make(chan struct{})}
	rand.Read(i.nonce[:])
	d.mu.Lock()
	if d.pending != nil {
		d.pending.cancel()
	}
	d.pending = i
	d.mu.Unlock()

	pass, written := d.pass(), make(chan struct{})
	connector := d.cfg.Services.Connector(d.cfg.Connector, pass)
	connector.Reversed, connector.GatherWait = true, slowSTUNWait
	go func() {
		defer close(i.done)
		defer cancel()
		l, err := connector.Call(ctx, func(handshake []byte) ([]byte, error) {
			sealed := note{invitation, i.nonce, handshake, d.cfg.Term, h.cfg.Identity.Prove(handshake), pass.User, pass.Password}.seal(d.derive())
			i.Text = letter{d.cfg.Code.String(), sealed}.text(invitationLabel)
			close(written)
			select {
			case handshake := <-i.replies:
				return handshake, nil
			case <-ctx.Done():
				return nil, errors.New("the invitation has run out: make a new one")
			}
		})
		if i.err = err; err == nil {
			i.err = d.admit(l)
		} else if errors.Is(err, rtclink.ErrNoPath) {
			i.err = blocked(d.cfg.Code)
		}
	}()
	select {
	case <-written:
		return i, nil
	case <-i.done:
		return nil, i.err
	}
}

// Accept takes the guest's reply. Unless it returns an error, [Invitation.Wait]
// tells within ten seconds how it went.
func (i *Invitation) Accept(pasted string) error {
	l, label, err := readLetter(pasted)
	switch {
	case label == invitationLabel:
		return errors.New("that is the invitation: your friend pastes it into Join with a code, and sends you a reply")
	case label == "":
		return errors.New("that is no reply, which starts with LANCADE-" + replyLabel)
	case err != nil:
		return err
	}
	n, ok := open(i.door.derive(), l.sealed, reply)
	if !ok || n.nonce != i.nonce {
		return errors.New("that is the reply to another invitation")
	}
	select {
	case i.replies <- n.handshake:
	default: // pasted twice
	}
	return nil
}

// Wait returns nil once the guest is admitted.
func (i *Invitation) Wait() error {
	<-i.done
	return i.err
}

// Target is a code, or an invitation with its code. It is zero for an address.
type Target struct {
	Code   sharecode.Code
	sealed []byte
}

// ParseTarget reads an invitation, a code or an address, without using the network.
func ParseTarget(pasted string) (Target, error) {
	l, label, err := readLetter(pasted)
	switch {
	case label == "":
		code, err := sharecode.Parse(pasted)
		if errors.Is(err, sharecode.ErrNotACode) {
			_, err = lan.ParseAddress(pasted)
		}
		return Target{Code: code}, err
	case label == replyLabel:
		return Target{}, errors.New("that is a reply, which is for the host to paste")
	case err != nil:
		return Target{}, err
	}
	code, err := sharecode.Parse(l.code)
	if err != nil {
		return Target{}, errDamaged
	}
	return Target{code, l.sealed}, nil
}

// Dialer returns a way to dial a target again and again. With an invitation, the
// first call gives send the reply and waits for the host to paste that.
func (g *Guest) Dialer(i Target, send func(reply string)) func(context.Context) (link.Link, error) {
	if i.sealed == nil {
		return g.Dial
	}
	var once sync.Once
	return func(ctx context.Context) (link.Link, error) {
		dial := g.Dial
		once.Do(func() {
			dial = func(ctx context.Context) (link.Link, error) { return g.reply(ctx, i, send) }
		})
		return dial(ctx)
	}
}

func (g *Guest) reply(ctx context.Context, i Target, send func(string)) (link.Link, error) {
	theirs, ok := open(g.keys(), i.sealed, invitation)
	if !ok {
		return nil, errDamaged
	}
	g.keepPass(theirs)
	connector := g.connector()
	connector.Reversed, connector.GatherWait, connector.ConnectWait = true, slowSTUNWait, handLimit
	l, err := connector.Answer(ctx, theirs.handshake, func(handshake []byte) {
		send(letter{sealed: note{kind: reply, nonce: theirs.nonce, handshake: handshake}.seal(g.keys())}.text(replyLabel))
	})
	if errors.Is(err, rtclink.ErrNoPath) {
		return nil, fmt.Errorf("the host never pasted the reply, or %w", blocked(g.cfg.Code))
	} else if err != nil {
		return nil, err
	}
	return vouched{l, theirs}, nil
}
