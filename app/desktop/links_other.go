//go:build !windows && !darwin

package desktop

// Links has nothing to do here: a package's desktop entry runs "lancade open".
func Links(bool) (<-chan string, error) { return nil, nil }
