package sharecode

import (
	"net/url"
	"strings"
)

// Scheme starts the links that open the game.
const Scheme = "lancade"

// Link returns the code as a link, which [Parse] also reads.
func (c Code) Link() string { return Scheme + "://" + c.String() }

// unlink undoes what browsers do to a link: they add a slash and escape signs.
// Other text comes back as it is.
func unlink(text string) string {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(text), ":")
	if plain, err := url.PathUnescape(rest); err == nil && strings.EqualFold(scheme, Scheme) && strings.HasPrefix(rest, "//") {
		return strings.Trim(plain, "/")
	}
	return text
}
