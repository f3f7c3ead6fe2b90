package cluster

import "golang.org/x/crypto/argon2"

// KeyOf returns the key behind the certificate of every mirror with a secret. Any
// guest sees that certificate and can try guesses against it, so each is made slow.
func KeyOf(secret string) [32]byte {
	const passes, memoryKiB = 2, 19 << 10
	return [32]byte(argon2.IDKey([]byte(secret), []byte("lancade cluster 1"), passes, memoryKiB, 1, 32))
}
