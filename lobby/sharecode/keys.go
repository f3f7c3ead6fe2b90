package sharecode

import (
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/chacha20poly1305"
)

// Argon2id's costs. A service that sees a topic must pay them for each of the
// 2⁶⁰ codes that it would try. Changing them, or the salt, changes every topic.
const (
	passes    = 2
	memoryKiB = 19 << 10
	salt      = "lancade share code 1"
)

// Keys are what follows from a code. None of them leads back to it.
type Keys struct {
	// Topic is the name under which host and guests meet at a rendezvous.
	Topic  string
	aead   cipher.AEAD
	tagKey []byte
}

// Keys takes some tens of milliseconds, on purpose. Keep it away from frames.
func (c Code) Keys() *Keys {
	material := argon2.IDKey([]byte(c.chars), []byte(salt), passes, memoryKiB, 1, 32+32+16)
	aead, _ := chacha20poly1305.NewX(material[:32]) // fails only for a key of another size
	return &Keys{aead: aead, tagKey: material[32:64], Topic: hex.EncodeToString(material[64:])}
}

// Seal hides a message from everyone without the code, and keeps them from altering it.
func (k *Keys) Seal(message []byte) []byte {
	nonce := make([]byte, k.aead.NonceSize())
	rand.Read(nonce)
	return k.aead.Seal(nonce, nonce, message, nil)
}

// Open undoes Seal.
func (k *Keys) Open(sealed []byte) (message []byte, ok bool) {
	size := k.aead.NonceSize()
	if len(sealed) < size {
		return nil, false
	}
	message, err := k.aead.Open(nil, sealed[:size], sealed[size:], nil)
	return message, err == nil
}

// Tag is what a room shows on the LAN, so that those with the code can pick it
// out. It is of no use to a room with another key.
func (k *Keys) Tag(roomKey [sha256.Size]byte) [16]byte {
	mac := hmac.New(sha256.New, k.tagKey)
	mac.Write(roomKey[:])
	return [16]byte(mac.Sum(nil))
}
