// Notarise has Apple check a zip that holds a signed app, and waits for the verdict.
// Quill's own command takes only bare programs, but its variables are the same here.
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/anchore/quill/quill/notary"
)

const patience = 15 * time.Minute // Apple refuses a token that lasts over 20

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: notarise ZIP")
	}
	if err := notarise(context.Background(), os.Args[1]); err != nil {
		log.Fatalf("notarise: %v", err)
	}
}

func notarise(ctx context.Context, path string) error {
	token, err := notary.NewSignedToken(notary.TokenConfig{
		Issuer: os.Getenv("QUILL_NOTARY_ISSUER"), PrivateKeyID: os.Getenv("QUILL_NOTARY_KEY_ID"),
		PrivateKey: os.Getenv("QUILL_NOTARY_KEY"), TokenLifetime: patience + 2*time.Minute,
	})
	if err != nil {
		return err
	}
	payload, err := notary.NewPayload(path)
	if err != nil {
		return err
	}
	submission := notary.NewSubmission(notary.NewAPIClient(token, 30*time.Second), payload)
	if err := submission.Start(ctx); err != nil {
		return err
	}
	_, err = notary.PollStatus(ctx, submission, notary.StatusConfig{Timeout: patience, Poll: 10 * time.Second})
	return err
}
