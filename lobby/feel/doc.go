// Package feel measures how each game plays over bad links: real server, real
// clients and simulated windows. It has only tests and benchmarks.
package feel
