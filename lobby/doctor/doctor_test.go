package doctor

import (
	"net/netip"
	"strings"
	"testing"
)

func TestNATKind(t *testing.T) {
	own := []netip.Addr{netip.MustParseAddr("192.0.2.11")}
	for seen, want := range map[string]string{
		"":                                  "unknown",
		"192.0.2.11:5000":                   "none",
		"203.0.113.2:7000 203.0.113.2:7000": "cone",
		"203.0.113.2:5000 203.0.113.2:7000": "symmetric",
		"203.0.113.2:5000":                  "probably cone",
		"203.0.113.2:7000":                  "perhaps symmetric",
	} {
		var addrs []netip.AddrPort
		for addr := range strings.FieldsSeq(seen) {
			addrs = append(addrs, netip.MustParseAddrPort(addr))
		}
		if got := natKind(addrs, 5000, own); !strings.HasPrefix(got.Detail, want+":") {
			t.Errorf("seen at %q: %+v", seen, got)
		}
	}
}
