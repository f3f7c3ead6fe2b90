// Package e2e tests the installed program: real processes and real windows, on
// separate hosts of a small internet that the netlab script builds from network
// namespaces. Nothing that they send can leave it.
//
// It needs root and the packages that .ci/run installs:
//
//	go test -tags e2e ./app/e2e
package e2e
