// Package hosttest holds the tests that run listlint in its real hosts, and
// compare what each reports with the standalone command.
//
// Those that build golangci-lint and gopls take minutes, and need -tags=hosts.
package hosttest
