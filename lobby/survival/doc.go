// Package survival simulates whole parties, each machine with its own client and
// perhaps a server, through crashes and partitions. It has only tests.
package survival
