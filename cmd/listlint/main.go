// Listlint finds slice hazards in Go code, and says what each one costs.
// It runs alone, as go vet -vettool, and as go fix -fixtool.
// Run "listlint help" for its flags.
package main

import (
	"os"

	"github.com/listlint/listlint/internal/cli"
)

func main() { os.Exit(cli.Main()) }
