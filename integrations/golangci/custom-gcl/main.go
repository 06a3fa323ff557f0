// Custom-gcl is golangci-lint with the listlint plugin: the program that
// "golangci-lint custom" makes, built from Go modules alone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/listlint/listlint/integrations/golangci"
)

func main() {
	// Given no version, golangci-lint keys its cache on the binary, and so
	// never serves the issues of an older listlint.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", Commit: "?", Date: "?", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
