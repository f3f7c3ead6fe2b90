// Package desktop is what differs between systems around the window: the terminal
// that the program was started from, and the links that are opened with it.
package desktop
