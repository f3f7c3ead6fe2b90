package quiclink

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"fmt"
	"math/big"
)

// Identity is the key by which guests know a room.
type Identity struct {
	certificate tls.Certificate
	fingerprint Fingerprint
}

// NewIdentity makes a fresh key.
func NewIdentity() (Identity, error) {
	var seed [ed25519.SeedSize]byte
	rand.Read(seed[:])
	return IdentityFrom(seed)
}

// IdentityFrom derives a key from a secret. The same secret gives the same
// fingerprint on any machine, so a room can move and still be recognised.
func IdentityFrom(seed [ed25519.SeedSize]byte) (Identity, error) {
	private := ed25519.NewKeyFromSeed(seed[:])
	// Guests check the fingerprint alone, so the certificate needs no name or
	// dates, and a wrong clock keeps nobody out.
	blank := x509.Certificate{SerialNumber: big.NewInt(1)}
	der, err := x509.CreateCertificate(rand.Reader, &blank, &blank, private.Public(), private)
	if err != nil {
		return Identity{}, fmt.Errorf("making the room's certificate: %w", err)
	}
	return Identity{tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, sha256.Sum256(der)}, nil
}

// Fingerprint is what guests pin.
func (id Identity) Fingerprint() Fingerprint { return id.fingerprint }

// Fingerprint is the SHA-256 hash of a room's certificate.
type Fingerprint [sha256.Size]byte

// String returns 64 hexadecimal digits.
func (f Fingerprint) String() string { return hex.EncodeToString(f[:]) }

// ParseFingerprint reads what [Fingerprint.String] writes.
func ParseFingerprint(s string) (Fingerprint, error) {
	b, err := hex.DecodeString(s)
	if err != nil || len(b) != sha256.Size {
		return Fingerprint{}, fmt.Errorf("a fingerprint is %d hexadecimal digits", 2*sha256.Size)
	}
	return Fingerprint(b), nil
}
