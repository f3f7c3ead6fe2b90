package main

import (
	"crypto/sha1"
	"crypto/sha256"
	"io/fs"
	"os"

	"howett.net/plist"
)

// codeResources is Apple's list of the files that a signature covers, in its older
// form and its newer. Rules say which paths must be in it.
type codeResources struct {
	Files  map[string][]byte `plist:"files"`
	Files2 map[string]hashes `plist:"files2"`
	Rules  map[string]bool   `plist:"rules"`
	Rules2 map[string]any    `plist:"rules2"` // true, or a rule
}

type hashes struct {
	SHA256 []byte `plist:"hash2"`
}

// rule applies to a path unless a heavier one matches.
type rule struct {
	Nested bool    `plist:"nested,omitempty"`
	Omit   bool    `plist:"omit,omitempty"`
	Weight float64 `plist:"weight"`
}

func listResources(contents string) ([]byte, error) {
	list := codeResources{
		Files: map[string][]byte{}, Files2: map[string]hashes{},
		// macOS rejects a list that lacks a plain "true" for everything, or omits other paths than these.
		Rules: map[string]bool{`^Resources/`: true},
		Rules2: map[string]any{
			`^.*`:                true,
			`^[^/]+$`:            rule{Nested: true, Weight: 10},
			`^MacOS/`:            rule{Nested: true, Weight: 10},
			`^Resources/`:        rule{Weight: 20},
			`^Info\.plist$`:      rule{Omit: true, Weight: 20}, // the signature holds its hash
			`^PkgInfo$`:          rule{Omit: true, Weight: 20},
			`^(.*/)?\.DS_Store$`: rule{Omit: true, Weight: 2000},
		},
	}
	files := os.DirFS(contents)
	err := fs.WalkDir(files, "Resources", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, path)
		older, newer := sha1.Sum(data), sha256.Sum256(data)
		list.Files[path], list.Files2[path] = older[:], hashes{newer[:]}
		return err
	})
	if err != nil {
		return nil, err
	}
	return plist.MarshalIndent(list, plist.XMLFormat, "\t")
}
