// Package sharecode makes and reads the codes by which friends find a room, and
// turns one into keys.
package sharecode

import (
	"crypto/rand"
	"strings"
)

// alphabet is Crockford's base32. It has no I, L, O or U.
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

// length counts twelve random characters, which are 60 bits, and one to check them.
const length = 13

// Code is a room's secret. The zero value is no code.
type Code struct {
	chars string
	// Relay is the HOST:PORT of the relay at which the room waits, if it has one.
	Relay string
}

// New makes a code for a room that waits at relay, which may be empty.
func New(relay string) Code {
	var chars [length - 1]byte
	rand.Read(chars[:])
	for i, random := range chars {
		chars[i] = alphabet[random%32]
	}
	return Code{string(chars[:]) + string(alphabet[remainder(string(chars[:])+"0")]), relay}
}

// IsZero reports whether there is no code.
func (c Code) IsZero() bool { return c.chars == "" }

// String returns the code as people are shown it, which [Parse] reads back.
func (c Code) String() string {
	if c.IsZero() {
		return ""
	}
	text := c.chars[:4] + "-" + c.chars[4:8] + "-" + c.chars[8:]
	if c.Relay != "" {
		text += "@" + c.Relay
	}
	return text
}

// remainder is zero for a good code. It evaluates the characters as a polynomial
// over GF(32), so any one wrong character shows, and so do any two swapped.
func remainder(chars string) int {
	const modulus = 0b100101 // x⁵ + x² + 1
	sum := 0
	for i := range len(chars) {
		if sum <<= 1; sum >= 32 {
			sum ^= modulus
		}
		sum ^= strings.IndexByte(alphabet, chars[i])
	}
	return sum
}
