package sharecode

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLinksAreReadAsBrowsersPassThem(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		code := seeded(random)
		for _, code.Relay = range []string{"", "relay.example:4000", "192.0.2.1:3478"} {
			link := code.Link()
			for _, text := range []string{
				link, link + "/", strings.ToLower(link), strings.ToUpper(link) + "/\r\n", "come to " + link + " now", "<" + link + ">",
				"lancade://" + strings.NewReplacer("@", "%40", ":", "%3A", "-", "%20").Replace(code.String()),
			} {
				if got, err := Parse(text); got != code || err != nil {
					t.Fatalf("%q gave %v, %v", text, got, err)
				}
			}
		}
	}
}
