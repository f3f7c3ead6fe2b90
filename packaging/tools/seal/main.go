// Seal puts a universal program into an app bundle, and signs the two as one.
//
//	seal BUNDLE IDENTIFIER PROGRAM...
//
// Signing the program alone, as quill's own command does, leaves Info.plist and
// the resources unsealed, and macOS calls such an app damaged.
//
// The signature is ad hoc unless QUILL_SIGN_P12 holds a Developer ID, as a path or
// in base64. QUILL_SIGN_PASSWORD unlocks it.
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/anchore/quill/quill/pki"
	"github.com/anchore/quill/quill/pki/load"
	"github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/pkg/codesign"
	"github.com/blacktop/go-macho/pkg/codesign/types"
	cms "github.com/github/smimesign/ietf-cms"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: seal BUNDLE IDENTIFIER PROGRAM...")
	}
	config := codesign.Config{ID: os.Args[2], Flags: types.ADHOC}
	if p12 := os.Getenv("QUILL_SIGN_P12"); p12 != "" {
		timestamps := cmp.Or(os.Getenv("QUILL_SIGN_TIMESTAMP_SERVER"), "http://timestamp.apple.com/ts01")
		if err := useDeveloperID(&config, p12, os.Getenv("QUILL_SIGN_PASSWORD"), timestamps); err != nil {
			log.Fatalf("seal: QUILL_SIGN_P12: %v", err)
		}
	}
	if err := seal(filepath.Join(os.Args[1], "Contents"), os.Args[3:], config); err != nil {
		log.Fatalf("seal: %v", err)
	}
}

// useDeveloperID adds what the notary asks for: a certificate, a timestamp and the hardened runtime.
func useDeveloperID(config *codesign.Config, p12, password, timestamps string) error {
	contents, err := load.P12(p12, password)
	if err != nil {
		return err
	}
	identity, err := pki.NewSigningMaterialFromP12(*contents, true)
	if err != nil {
		return err
	}
	config.Flags, config.CertChain = types.RUNTIME, identity.Certs
	config.TeamID = cmp.Or(contents.Certificate.Subject.OrganizationalUnit...)
	config.SignerFunction = func(directory []byte) ([]byte, error) {
		signed, err := cms.NewSignedData(directory)
		if err != nil {
			return nil, err
		}
		if err := signed.Sign(identity.Certs, identity.Signer); err != nil {
			return nil, err
		}
		signed.Detached()
		if err := signed.AddTimestamps(timestamps); err != nil {
			return nil, fmt.Errorf("no timestamp: %w", err)
		}
		return signed.ToDER()
	}
	return nil
}

// seal signs each program in place, and joins them under the name of the first.
func seal(contents string, programs []string, config codesign.Config) (err error) {
	if config.InfoPlist, err = os.ReadFile(filepath.Join(contents, "Info.plist")); err != nil {
		return err
	}
	list, err := listResources(contents)
	if err != nil {
		return err
	}
	for _, folder := range []string{"_CodeSignature", "MacOS"} {
		if err := os.MkdirAll(filepath.Join(contents, folder), 0o755); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(contents, "_CodeSignature", "CodeResources"), list, 0o644); err != nil {
		return err
	}
	sum := sha256.Sum256(list)
	config.ResourceDirSlotHash = sum[:]
	for _, program := range programs {
		if err := sign(program, config); err != nil {
			return fmt.Errorf("%s: %w", program, err)
		}
	}
	path := filepath.Join(contents, "MacOS", filepath.Base(programs[0]))
	universal, err := macho.CreateFat(path, programs...)
	if err != nil {
		return err
	}
	if err := universal.Close(); err != nil {
		return err
	}
	return os.Chmod(path, 0o755)
}

func sign(path string, config codesign.Config) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// A signature goes at the end of the last segment, where Apple's tools want it on a multiple of 16.
	data = append(data, make([]byte, -len(data)&15)...)
	program, err := macho.NewFile(bytes.NewReader(data))
	if err != nil {
		return err
	}
	first, last := program.Segment("__TEXT"), program.Segment("__LINKEDIT")
	last.Filesz = uint64(len(data)) - last.Offset
	if err := program.CodeSign(&config); err != nil {
		return err
	}
	var saved bytes.Buffer
	if err := program.SaveBuffer(&saved); err != nil {
		return err
	}
	// Saving drops the gaps that Go leaves between segments, so take only the two that have changed.
	copy(data, saved.Bytes()[:first.Filesz])
	return os.WriteFile(path, append(data[:last.Offset], saved.Bytes()[saved.Len()-int(last.Filesz):]...), 0o755)
}
