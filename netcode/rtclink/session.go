package rtclink

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"

	"lancade/netcode/link"
)

const (
	// ICE sends a check and looks at the clock once every keepAlive, which is as
	// seldom as pion will. Three lost checks in a row end a link.
	keepAlive    = 2 * time.Second
	silenceLimit = 3*keepAlive + keepAlive/2

	punchGap      = time.Second
	relayHandicap = 500 * time.Millisecond // the start that direct paths get
	allocateWait  = 1500 * time.Millisecond
	flightRepeat  = 200 * time.Millisecond // before the first copy of a DTLS flight

	// SCTP's wait before it sends a packet again. Left alone it starts at a second and
	// doubles without end, so that three losses in a row outlast anyone's patience.
	shortestResend = 400 * time.Millisecond
	longestResend  = 1200 * time.Millisecond

	// Routers forget an idle UDP flow after 30 s or more.
	mappingRefresh = 15 * time.Second

	// Unread bytes that each side holds for its peer.
	serverWindow = 64 << 10
	guestWindow  = 512 << 10
)

// session is a link while it is being made.
type session struct {
	Connector
	scope     scope
	socket    *Socket
	endpoint  *endpoint
	reflected reflection
	ours      handshake

	pc       *webrtc.PeerConnection
	conn     *conn
	relays   chan netip.AddrPort // the zero address once gathering has ended
	selected atomic.Bool         // ICE has a path
}

// newSession prepares a call or, given an offer, an answer.
func (c Connector) newSession(ctx context.Context, offer *handshake) (*session, error) {
	s := &session{Connector: c, scope: scope{lanOnly: c.LANOnly}, relays: make(chan netip.AddrPort, maxCandidates)}
	if c.Networks != nil {
		s.scope.networks = c.Networks()
	}
	serving := (offer != nil) != c.Reversed
	var mapped netip.AddrPort
	if serving && c.Mapped != nil && s.scope.internet() {
		s.socket, mapped = c.Mapped()
	}
	shared := s.socket != nil
	if !shared {
		var local netip.Addr
		if s.scope.loopbackOnly() {
			local = loopback()
		}
		var err error
		if s.socket, err = Listen(local); err != nil {
			return nil, err
		}
	}
	rand.Read(s.ours.user[:])
	rand.Read(s.ours.password[:])
	s.endpoint = newEndpoint(s.socket, s.ours.ufrag(), s.scope)
	release := func() {
		_ = s.endpoint.Close() // never fails
		if !shared {
			s.socket.Close()
		}
	}
	for _, addr := range s.scope.own() {
		s.ours.add(host, netip.AddrPortFrom(addr, s.socket.Port()))
	}
	if mapped.IsValid() {
		s.ours.add(reflexive, mapped)
	}
	if s.scope.internet() {
		s.gather(ctx, offer)
	} else {
		s.TURN = nil
	}
	if err := s.open(offer != nil, serving, release); err != nil {
		release()
		return nil, fmt.Errorf("cannot set up WebRTC: %w", err)
	}
	return s, nil
}

// gather finds the address that the internet sees.
func (s *session) gather(ctx context.Context, offer *handshake) {
	if offer != nil && s.scope.nextDoor(*offer) && len(s.TURN) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(s.GatherWait, defaultGatherWait))
	defer cancel()
	if s.reflected = s.socket.reflect(ctx, s.STUN, s.TURN); s.reflected.public.IsValid() {
		s.ours.add(reflexive, s.reflected.public)
	}
}

// open makes the peer connection and its channels.
func (s *session) open(answering, serving bool, release func()) error {
	var engine webrtc.SettingEngine
	engine.LoggerFactory = Logs(s.Log)
	engine.SetNet(turnOnlyNet{new(stdnet.Net)})
	engine.SetICEUDPMux(s.endpoint)
	engine.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	engine.SetICECredentials(s.ours.ufrag(), s.ours.pwd())
	engine.SetICETimeouts(silenceLimit, 24*time.Hour, keepAlive) // ConnectWait is what gives up
	engine.SetSrflxAcceptanceMinWait(0)
	engine.SetPrflxAcceptanceMinWait(0)
	engine.SetRelayAcceptanceMinWait(relayHandicap)
	// Nomination takes ICE a further round trip, and a wait for its timer. The
	// first direct path that carries a check is the fastest, so use it at once.
	engine.SetICEBindingRequestHandler(func(_ *stun.Message, local, remote ice.Candidate, pair *ice.CandidatePair) bool {
		direct := local.Type() != ice.CandidateTypeRelay && remote.Type() != ice.CandidateTypeRelay
		return direct && (answering || pair.ResponsesReceived() > 0) && s.selected.CompareAndSwap(false, true)
	})
	engine.SetDTLSInsecureSkipHelloVerify(true) // ICE has already proved the address
	engine.SetDTLSRetransmissionInterval(flightRepeat)
	engine.SetSCTPRTOMin(shortestResend)
	engine.SetSCTPRTOMax(longestResend)
	engine.DetachDataChannels()
	limit, window := link.MaxMessage, uint32(guestWindow)
	if serving {
		limit, window = link.MaxRequest, serverWindow
	}
	engine.SetSCTPMaxReceiveBufferSize(window)

	certificate, err := s.certify()
	if err != nil {
		return err
	}
	cfg := webrtc.Configuration{Certificates: []webrtc.Certificate{*certificate}}
	for _, turn := range s.TURN {
		url := "turn:" + turn.Addr + "?transport=tcp"
		if s.reflected.udp[turn.Addr] {
			url = "turn:" + turn.Addr
		}
		cfg.ICEServers = append(cfg.ICEServers, webrtc.ICEServer{URLs: []string{url}, Username: turn.User, Credential: turn.Password})
	}
	// Left to itself, pion would set up the codecs and interceptors of a video call.
	api := webrtc.NewAPI(webrtc.WithSettingEngine(engine), webrtc.WithMediaEngine(nil), webrtc.WithInterceptorRegistry(nil))
	if s.pc, err = api.NewPeerConnection(cfg); err != nil {
		return err
	}
	s.pc.OnICECandidate(func(c *webrtc.ICECandidate) {
		if c == nil || c.Typ == webrtc.ICECandidateTypeRelay {
			var relay netip.AddrPort
			if c != nil {
				relay = addrOf(c)
			}
			select {
			case s.relays <- relay:
			default:
			}
		}
	})
	s.pc.SCTP().Transport().ICETransport().OnSelectedCandidatePairChange(func(*webrtc.ICECandidatePair) { s.selected.Store(true) })
	s.conn, err = newConn(s.pc, limit, release)
	return err
}

// certify makes the key that the handshake names.
func (s *session) certify() (*webrtc.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	certificate, err := webrtc.GenerateCertificate(key)
	if err != nil {
		return nil, err
	}
	prints, err := certificate.GetFingerprints()
	if err != nil {
		return nil, err
	}
	_, err = hex.Decode(s.ours.fingerprint[:], []byte(strings.ReplaceAll(prints[0].Value, ":", "")))
	return certificate, err
}

func addrOf(c *webrtc.ICECandidate) netip.AddrPort {
	addr, _ := netip.ParseAddr(c.Address) // pion wrote it
	return netip.AddrPortFrom(addr, c.Port)
}

func (s *session) call(ctx context.Context, exchange func([]byte) ([]byte, error)) error {
	offer, err := s.pc.CreateOffer(nil)
	if err == nil {
		err = s.describe(ctx, offer)
	}
	if err != nil {
		return err
	}
	waiting, stop := context.WithCancel(ctx)
	go s.keepMapping(waiting)
	answer, err := exchange(s.ours.encode())
	stop()
	if err != nil {
		return err
	}
	theirs, err := decodeHandshake(answer)
	if err == nil {
		err = s.pc.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: s.vet(theirs).sdp("active")})
	}
	if err != nil {
		return err
	}
	return s.await(ctx, theirs)
}

func (s *session) answer(ctx context.Context, theirs handshake, reply func([]byte)) error {
	if err := s.pc.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: s.vet(theirs).sdp("actpass")}); err != nil {
		return err
	}
	answer, err := s.pc.CreateAnswer(nil)
	if err == nil {
		err = s.describe(ctx, answer)
	}
	if err != nil {
		return err
	}
	reply(s.ours.encode())
	return s.await(ctx, theirs)
}

// vet leaves out the candidates that this machine must not send to.
func (s *session) vet(theirs handshake) handshake {
	theirs.candidates = slices.DeleteFunc(slices.Clone(theirs.candidates), func(c candidate) bool { return !s.scope.allows(c.addr) })
	return theirs
}

// describe starts pion, and waits for the first relayed address if one may come.
func (s *session) describe(ctx context.Context, ours webrtc.SessionDescription) error {
	if err := s.pc.SetLocalDescription(ours); err != nil || len(s.TURN) == 0 {
		return err
	}
	select {
	case relay := <-s.relays:
		if relay.IsValid() {
			s.ours.add(relayed, relay)
		}
	case <-time.After(allocateWait):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// keepMapping keeps the offer's address good while a person carries it across.
func (s *session) keepMapping(ctx context.Context) {
	for s.reflected.public.IsValid() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(mappingRefresh):
			asking, stop := context.WithTimeout(ctx, time.Second)
			_, _ = s.socket.Reflect(asking, s.reflected.server) // only the sending matters
			stop()
		}
	}
}

// await waits for the link to open. ICE stops checking after 1.6 s, which may be
// before the peer has the answer, so this keeps the way open for its checks.
func (s *session) await(ctx context.Context, theirs handshake) error {
	giveUp := time.After(cmp.Or(s.ConnectWait, defaultConnectWait))
	punch := time.Tick(punchGap)
	for {
		select {
		case <-s.conn.opened:
			return nil
		case <-punch:
			for _, c := range theirs.candidates {
				if !s.selected.Load() {
					s.endpoint.send(stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodBinding, stun.ClassIndication)).Raw, c.addr)
				}
			}
			continue
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.Canceled) {
				return ctx.Err()
			}
		case <-s.conn.life.Done():
		case <-giveUp:
		}
		if s.selected.Load() {
			return ErrHandshake
		}
		return ErrNoPath
	}
}

// finish returns the link, unless making it has failed.
func (s *session) finish(err error) (link.Link, error) {
	if err == nil {
		err = s.conn.start()
	}
	if err != nil {
		s.conn.hangUp()
		return nil, err
	}
	s.conn.peer.Pulse = &s.endpoint.pulse
	return s.conn, nil
}
