package quiclink

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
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
	return Identity{tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, fingerprintOf(private.Public())}, nil
}

// Fingerprint is what guests pin.
func (id Identity) Fingerprint() Fingerprint { return id.fingerprint }

// ProofSize is the bytes of a proof: the public key, then a signature.
const ProofSize = ed25519.PublicKeySize + ed25519.SignatureSize

// proofLabel keeps a proof from serving as a signature in TLS.
const proofLabel = "lancade room proof\x00"

// Prove signs a message, so that a link other than QUIC can be tied to the room.
func (id Identity) Prove(message []byte) []byte {
	private := id.certificate.PrivateKey.(ed25519.PrivateKey)
	return slices.Concat([]byte(private.Public().(ed25519.PublicKey)), ed25519.Sign(private, append([]byte(proofLabel), message...)))
}

// Prover returns the room that made a proof of a message, or false if none did.
func Prover(proof, message []byte) (Fingerprint, bool) {
	if len(proof) != ProofSize {
		return Fingerprint{}, false
	}
	public, signature := ed25519.PublicKey(proof[:ed25519.PublicKeySize]), proof[ed25519.PublicKeySize:]
	return fingerprintOf(public), ed25519.Verify(public, append([]byte(proofLabel), message...), signature)
}

// Fingerprint is the SHA-256 hash of a room's public key.
type Fingerprint [sha256.Size]byte

// fingerprintOf is the same for all keys of other kinds, which no room has.
func fingerprintOf(key crypto.PublicKey) Fingerprint {
	public, _ := key.(ed25519.PublicKey)
	return sha256.Sum256(public)
}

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
