package main

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"debug/macho"
	"encoding/asn1"
	"encoding/base64"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/blacktop/go-macho/pkg/codesign"
	"github.com/blacktop/go-macho/pkg/codesign/types"
	cms "github.com/github/smimesign/ietf-cms"
	"github.com/github/smimesign/ietf-cms/oid"
	"github.com/github/smimesign/ietf-cms/protocol"
	"github.com/github/smimesign/ietf-cms/timestamp"
	"software.sslmate.com/src/go-pkcs12"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// sealed returns the Contents of an app that does nothing, and its signatures.
func sealed(t *testing.T, config codesign.Config) (string, []signature) {
	contents, work := t.TempDir(), t.TempDir()
	check(os.Mkdir(filepath.Join(contents, "Resources"), 0o755))
	check(os.WriteFile(filepath.Join(contents, "Resources", "icon"), []byte("a snake"), 0o644))
	check(os.WriteFile(filepath.Join(contents, "Info.plist"), must(os.ReadFile("../../macos/Info.plist")), 0o644))
	check(os.WriteFile(filepath.Join(work, "main.go"), []byte("package main\nfunc main() {}"), 0o644))
	var programs []string
	for _, arch := range []string{"amd64", "arm64"} { // the linker signs only the second
		programs = append(programs, filepath.Join(work, arch, "lancade"))
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", programs[len(programs)-1], "main.go")
		build.Dir, build.Env, build.Stderr = work, append(os.Environ(), "GOOS=darwin", "GOARCH="+arch, "CGO_ENABLED=0"), t.Output()
		check(build.Run())
	}
	check(seal(contents, programs, config))
	return contents, checkUniversal(t, must(checkSeal(os.DirFS(contents))), config.ID)
}

func checkUniversal(t *testing.T, signatures []signature, identifier string) []signature {
	t.Helper()
	if len(signatures) != 2 || signatures[0].cpu != macho.CpuAmd64 || signatures[1].cpu != macho.CpuArm64 {
		t.Fatalf("it has %d architectures, or the wrong ones", len(signatures))
	}
	for _, s := range signatures {
		if s.identifier != identifier {
			t.Errorf("%v is signed as %q", s.cpu, s.identifier)
		}
	}
	return signatures
}

func TestAnyChangeBreaksTheSeal(t *testing.T) {
	contents, signatures := sealed(t, codesign.Config{ID: "example.app", Flags: types.ADHOC})
	for _, s := range signatures {
		if s.flags != flagAdHoc || len(s.cms) > 0 {
			t.Errorf("%v has flags %#x and %d bytes of CMS", s.cpu, s.flags, len(s.cms))
		}
	}
	for _, name := range []string{"Info.plist", "Resources/icon", "MacOS/lancade", "_CodeSignature/CodeResources"} {
		path := filepath.Join(contents, name)
		original := must(os.ReadFile(path))
		changed := bytes.Clone(original)
		changed[len(changed)/4]++
		check(os.WriteFile(path, changed, 0))
		if _, err := checkSeal(os.DirFS(contents)); err == nil {
			t.Errorf("a change to %s went unseen", name)
		}
		check(os.WriteFile(path, original, 0))
	}
}

func TestADeveloperIDSignsWithATimestampAndTheHardenedRuntime(t *testing.T) {
	root := newHolder(pkix.Name{CommonName: "Root"}, nil)
	developer := newHolder(pkix.Name{CommonName: "Developer ID Application", OrganizationalUnit: []string{"TEAM123456"}}, &root)
	p12 := base64.StdEncoding.EncodeToString(must(pkcs12.Modern.Encode(developer.key, developer.cert, []*x509.Certificate{root.cert}, "open")))
	clock := httptest.NewServer(http.HandlerFunc(newHolder(pkix.Name{CommonName: "Clock"}, &root).stamp))
	defer clock.Close()

	config := codesign.Config{ID: "example.app"}
	if useDeveloperID(&config, p12, "shut", clock.URL) == nil {
		t.Error("the wrong password was taken")
	}
	check(useDeveloperID(&config, p12, "open", clock.URL))
	trust := x509.VerifyOptions{Roots: x509.NewCertPool(), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageCodeSigning}}
	trust.Roots.AddCert(root.cert)
	_, signatures := sealed(t, config)
	for _, s := range signatures {
		chains, err := must(cms.ParseSignedData(s.cms)).VerifyDetached(s.directory, trust)
		if err != nil || !chains[0][0][0].Equal(developer.cert) {
			t.Errorf("%v is not the developer's: %v", s.cpu, err)
		}
		signer := must(must(protocol.ParseContentInfo(s.cms)).SignedDataContent()).SignerInfos[0]
		if stamped := signer.UnsignedAttrs.HasAttribute(oid.AttributeTimeStampToken); !stamped || s.flags != flagRuntime || s.team != "TEAM123456" {
			t.Errorf("%v has flags %#x, team %q and timestamp %v", s.cpu, s.flags, s.team, stamped)
		}
	}
}

// holder has a certificate, and its key.
type holder struct {
	cert *x509.Certificate
	key  *rsa.PrivateKey
}

// newHolder makes an authority if issuer is nil.
func newHolder(name pkix.Name, issuer *holder) holder {
	h := holder{key: must(rsa.GenerateKey(rand.Reader, 2048)), cert: &x509.Certificate{
		Subject: name, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IsCA: issuer == nil, BasicConstraintsValid: true,
	}}
	issuer = cmp.Or(issuer, &h)
	h.cert = must(x509.ParseCertificate(must(x509.CreateCertificate(rand.Reader, h.cert, issuer.cert, h.key.Public(), issuer.key))))
	return h
}

// stamp answers a request for a timestamp, by RFC 3161.
func (h holder) stamp(w http.ResponseWriter, r *http.Request) {
	var request timestamp.Request
	must(asn1.Unmarshal(must(io.ReadAll(r.Body)), &request))
	info := must(asn1.Marshal(timestamp.Info{
		Version: 1, Policy: asn1.ObjectIdentifier{1, 2, 3}, SerialNumber: big.NewInt(1), GenTime: time.Now().UTC(),
		MessageImprint: request.MessageImprint, Nonce: request.Nonce,
	}))
	token := must(protocol.NewSignedData(must(protocol.NewEncapsulatedContentInfo(oid.ContentTypeTSTInfo, info))))
	check(token.AddSignerInfo([]*x509.Certificate{h.cert}, h.key))
	answer := must(asn1.Marshal(timestamp.Response{TimeStampToken: must(token.ContentInfo())}))
	w.Header().Set("Content-Type", "application/timestamp-reply")
	w.Header().Set("Content-Length", strconv.Itoa(len(answer)))
	must(w.Write(answer))
}
