// Package estate carries a room's whole state to the guest who will take over
// if the host goes, without letting that guest read it until then.
//
// The host writes a [Will], page by page: a snapshot, then the entries of the
// log since. The heir keeps the pages in a [Vault]. Other guests hold the [Seal],
// and give it to the heir only when they too have lost the host.
package estate

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"slices"

	"lancade/games"
	"lancade/games/wire"
	"lancade/lobby/room"
	"lancade/netcode/delta"
	"lancade/netcode/link"
)

// Estate is all that it takes to go on serving a room.
type Estate struct {
	Room *room.Room
	Key  Key
	Heir room.ID
}

// Key is the secret behind a room's certificate. It passes to each heir, so the
// room stays the same to guests who have pinned it, and in their lists.
type Key [32]byte

// NewKey returns a fresh key.
func NewKey() (key Key) {
	rand.Read(key[:])
	return key
}

// Seal opens one will. The zero value stands for none.
type Seal [16]byte

func (s Seal) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(s[:])                // fails only on a wrong size
	aead, _ := cipher.NewGCMWithRandomNonce(block) // likewise
	return aead
}

// Page is one message to the heir.
type Page struct {
	Snapshot bool // it replaces all the pages before it
	Sealed   []byte
}

// Code implements [wire.Value].
func (p *Page) Code(c *wire.Codec) {
	c.Flags(&p.Snapshot)
	c.Rest(&p.Sealed)
}

const (
	// maxEntries follow a snapshot before the next one. That bounds the time that
	// an heir takes to catch up: 20 s of play at 60 ticks a second.
	maxEntries = 1200
	maxVault   = 16 * link.MaxMessage
	// padding rounds up a page, so that its size says little about what others do.
	padding = 32
)

// content is a page unsealed.
type content struct {
	Key     Key      // in a snapshot
	Room    []byte   // in a snapshot
	Entries [][]byte // otherwise; each a delta against the one before
	Padding []byte
}

func (t *content) Code(c *wire.Codec) {
	if c.Bytes(&t.Room, link.MaxMessage); len(t.Room) > 0 {
		c.Fixed(t.Key[:])
	}
	c.Len(&t.Entries, math.MaxUint16)
	for i := range t.Entries {
		c.Bytes(&t.Entries[i], link.MaxMessage)
	}
	c.Rest(&t.Padding)
}

// Will is the host's side.
type Will struct {
	seal Seal
	aead cipher.AEAD

	pending       [][]byte
	entries, size int // since the snapshot; -1 entries before the first
	codec         wire.Codec
	entry         room.Entry
	last, next    []byte // encoded entries
}

// NewWill begins a will under a fresh seal.
func NewWill() *Will {
	w := &Will{entries: -1}
	rand.Read(w.seal[:])
	w.aead = w.seal.cipher()
	return w
}

// Seal returns what opens the will.
func (w *Will) Seal() Seal { return w.seal }

// Begun reports whether a page has been written.
func (w *Will) Begun() bool { return w.entries >= 0 }

// Record notes an entry that the room has accepted.
func (w *Will) Record(entry room.Entry) {
	if w.entries < 0 {
		return
	}
	w.entry = entry
	w.next = w.codec.Append(w.next[:0], &w.entry)
	// Reusing the slices of the last page keeps a tick from allocating.
	n := len(w.pending)
	w.pending = slices.Grow(w.pending, 1)[:n+1]
	w.pending[n] = delta.Append(w.pending[n][:0], w.last, w.next)
	w.last, w.next = w.next, w.last
	w.entries, w.size = w.entries+1, w.size+len(w.pending[n])
}

// Page returns what the heir has not had yet, or false if there is nothing.
func (w *Will) Page(r *room.Room, key Key) (Page, bool) {
	text := content{Entries: w.pending}
	snapshot := w.entries < 0 || w.entries > maxEntries || w.size > link.MaxMessage/2
	if snapshot {
		text = content{Key: key, Room: wire.Encode(r)}
		w.entries, w.size, w.last = 0, 0, w.last[:0]
	} else if len(w.pending) == 0 {
		return Page{}, false
	}
	plain := wire.Encode(&text)
	plain = append(plain, make([]byte, -len(plain)&(padding-1))...)
	w.pending = w.pending[:0]
	return Page{Snapshot: snapshot, Sealed: w.aead.Seal(nil, nil, plain, nil)}, true
}

// Vault is the heir's side. The zero value is empty.
type Vault struct {
	pages [][]byte
	size  int
}

// Why a vault yields no room.
var (
	ErrWrongSeal = errors.New("the seal does not open the will")
	errEmpty     = errors.New("the will has not come")
	errOverfull  = errors.New("the will is over its size limit")
)

// Keep stores a page.
func (v *Vault) Keep(page Page) error {
	if page.Snapshot {
		*v = Vault{}
	}
	const bookkeeping = 64 // so that empty pages count too
	if v.size += len(page.Sealed) + bookkeeping; v.size > maxVault {
		return errOverfull
	}
	v.pages = append(v.pages, page.Sealed)
	return nil
}

// Open returns the room as of the last page.
func (v *Vault) Open(seal Seal, catalog games.Catalog, heir room.ID) (estate Estate, err error) {
	if len(v.pages) == 0 {
		return Estate{}, errEmpty
	}
	// Rules trust their own state, but this one comes from someone else's machine.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the will makes no sense: %v", fault)
		}
	}()
	estate = Estate{Room: room.New(room.Config{Games: catalog}), Heir: heir}
	aead := seal.cipher()
	var last []byte
	for i, sealed := range v.pages {
		plain, err := aead.Open(nil, nil, sealed, nil)
		if err != nil {
			return Estate{}, ErrWrongSeal
		}
		var text content
		if err = wire.Decode(plain, &text); err == nil && i == 0 {
			estate.Key, err = text.Key, wire.Decode(text.Room, estate.Room)
		}
		if err == nil {
			last, err = replay(estate.Room, last, text.Entries)
		}
		if err != nil {
			return Estate{}, fmt.Errorf("page %d of the will: %w", i+1, err)
		}
	}
	return estate, nil
}

func replay(r *room.Room, last []byte, entries [][]byte) ([]byte, error) {
	for _, edits := range entries {
		var entry room.Entry
		var err error
		if last, err = delta.Apply(nil, last, edits, link.MaxMessage); err != nil {
			return nil, err
		}
		if err := wire.Decode(last, &entry); err != nil {
			return nil, err
		}
		if err := r.Apply(entry); err != nil {
			return nil, err
		}
	}
	return last, nil
}
