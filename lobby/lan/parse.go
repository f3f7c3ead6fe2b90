package lan

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// Limits on typed text.
const (
	MaxAddressBytes = 1024
	MaxTargets      = 16
)

const example = "192.168.1.20 or 192.168.1.20:24816"

// Target is a host that someone named.
type Target struct {
	Host string // an IP address, or a name in lower-case ASCII
	Port uint16 // zero if none was given
}

// String returns a form that [ParseAddress] reads back.
func (t Target) String() string {
	if t.Port == 0 {
		return t.Host
	}
	return net.JoinHostPort(t.Host, strconv.Itoa(int(t.Port)))
}

func (t Target) numeric() bool {
	_, err := netip.ParseAddr(t.Host)
	return err == nil
}

var (
	spacedDots = regexp.MustCompile(`\b(\d+) ?\. ?(\d+) ?\. ?(\d+) ?\. ?(\d+)\b`)
	spacedPort = regexp.MustCompile(`(?i)(?: : ?| :|: |,? port:? )(\d+)($|[^\d.:a-f]|\.$|\. )`)
	barePort   = regexp.MustCompile(`(\d\.\d+|\]) (\d{4,5})\b`)
	scheme     = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+]*://`)
	dottedQuad = regexp.MustCompile(`^0*(\d+)\.0*(\d+)\.0*(\d+)\.0*(\d+)$`)
	hostName   = regexp.MustCompile(`^([a-z0-9][a-z0-9_-]{0,62}\.)*[a-z0-9]([a-z0-9_-]{0,61}[a-z0-9])?$`)
	// A name never ends in a number, so this is an IPv4 address with a slip in it.
	mistypedIP = regexp.MustCompile(`(^|\.)\d+$|^\d+\.\d+\.[^.]*\d[^.]*(\.[^.]*)?$|^\d+\.\d+\.\d+\.[^.]*$`)
)

// ParseAddress reads HOST[:PORT], or several joined by commas, without using the
// network. It forgives what typing and pasting add. From a pasted sentence it
// takes only numeric addresses, so that no stray word is ever looked up.
func ParseAddress(text string) ([]Target, error) {
	if len(text) > MaxAddressBytes {
		return nil, fmt.Errorf("that is too long for an address, which looks like %s", example)
	}
	text = Tidy(text)
	var words []string
	sentence := false
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' }) {
		fields := slices.DeleteFunc(strings.Fields(part), func(s string) bool { return strings.TrimFunc(s, isWrapping) == "" })
		sentence = sentence || len(fields) > 1
		words = append(words, fields...)
	}

	var targets []Target
	for _, word := range words {
		target, err := parseTarget(word)
		if sentence && !target.numeric() && strings.Count(word, ".") < 3 {
			continue
		}
		if err != nil {
			return nil, err
		}
		if (!sentence || target.numeric()) && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	switch {
	case len(words) == 0:
		return nil, fmt.Errorf("type the host's address, such as %s", example)
	case len(targets) == 0:
		return nil, fmt.Errorf("%q is not an address: it has a space in it. An address looks like %s", text, example)
	case len(targets) > MaxTargets:
		return nil, fmt.Errorf("that is %d addresses, and the limit is %d", len(targets), MaxTargets)
	}
	return targets, nil
}

// Tidy undoes full-width forms, invisible characters and spaces within an address.
func Tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == unicode.ReplacementChar, unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector):
			return -1
		case r == '。':
			return '.'
		case r == '、':
			return ','
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return r
	}, norm.NFKC.String(text))
	text = strings.Join(strings.Fields(text), " ")
	text = spacedDots.ReplaceAllString(text, "$1.$2.$3.$4")
	text = spacedPort.ReplaceAllString(text, ":$1$2")
	return barePort.ReplaceAllString(text, "$1:$2")
}

// isWrapping is true of quotes, brackets and punctuation that no address starts
// or ends with.
func isWrapping(r rune) bool {
	return (unicode.IsPunct(r) || unicode.IsSymbol(r)) && !strings.ContainsRune("[]:", r)
}

// parseTarget reads one word. If only the port is wrong, it still returns the host.
func parseTarget(word string) (Target, error) {
	bare := scheme.ReplaceAllString(strings.TrimFunc(word, isWrapping), "")
	bare, _, _ = strings.Cut(bare, "/")
	if !strings.HasSuffix(bare, "::") {
		bare = strings.TrimSuffix(bare, ":")
	}
	if strings.HasPrefix(bare, "[") && strings.HasSuffix(bare, "]") {
		bare = bare[1 : len(bare)-1]
	}
	host, port, err := net.SplitHostPort(bare)
	if err != nil {
		host, port = bare, ""
	}
	var target Target
	if target.Host, err = parseHost(strings.TrimSuffix(host, ".")); err != nil {
		return Target{}, fmt.Errorf("%q is not an address: %w", word, err)
	}
	if port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return target, fmt.Errorf("%q is not a port: that is a number from 1 to 65535", port)
		}
		target.Port = uint16(number)
	}
	return target, nil
}

func parseHost(host string) (string, error) {
	// Some routers print 192.168.001.020, and they mean decimal.
	if addr, err := netip.ParseAddr(dottedQuad.ReplaceAllString(host, "$1.$2.$3.$4")); err == nil {
		addr = addr.Unmap()
		switch {
		case addr.WithZone("").IsUnspecified(), addr.IsMulticast(), addr == netip.AddrFrom4([4]byte{255, 255, 255, 255}):
			return "", errors.New("it names no single computer. Use an address that the host's lobby shows")
		case addr.Zone() != "" && !hostName.MatchString(strings.ToLower(addr.Zone())):
			return "", errors.New("what follows % must be a network adapter's name or number")
		case addr.Is6() && addr.IsLinkLocalUnicast() && addr.Zone() == "":
			return "", errors.New("a link-local address needs this computer's adapter after it, as in fe80::1%eth0")
		}
		return addr.String(), nil
	}
	const maxNameBytes = 253
	name, err := idna.ToASCII(strings.ToLower(host))
	switch {
	case host == "":
		return "", fmt.Errorf("the host is missing. An address looks like %s", example)
	case strings.Contains(host, ":"):
		return "", errors.New("it has too many colons, or is a mistyped IPv6 address. With a port, IPv6 looks like [fd00::1]:24816")
	case mistypedIP.MatchString(name):
		return "", errors.New("an IP address is four numbers from 0 to 255 with dots between them")
	case err != nil, len(name) > maxNameBytes, !hostName.MatchString(name):
		return "", errors.New("a computer's name is short words of letters, digits and hyphens with dots between them")
	}
	return name, nil
}

// ParseServer reads one HOST[:PORT] as [ParseAddress] does, and returns it with a port.
func ParseServer(text string, defaultPort uint16) (string, error) {
	targets, err := ParseAddress(text)
	if err != nil {
		return "", err
	} else if len(targets) > 1 {
		return "", fmt.Errorf("%q names more than one server", text)
	}
	return Target{targets[0].Host, cmp.Or(targets[0].Port, defaultPort)}.String(), nil
}
