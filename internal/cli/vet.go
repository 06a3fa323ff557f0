package cli

import (
	"flag"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/check"
)

// isVetCall reports whether the go command is calling, for go vet or go fix.
func isVetCall(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if len(args) == 1 && (last == "-flags" || last == "-V=full") {
		return true
	}
	if !strings.HasSuffix(last, ".cfg") || strings.HasPrefix(last, "-") {
		return false
	}
	if len(args) > 1 && strings.HasSuffix(args[len(args)-2], "baseline") {
		return false // the value of a flag of ours
	}
	info, err := os.Stat(last)
	return err == nil && !info.IsDir()
}

// vetMain analyses one package for the go command, and exits.
func vetMain() {
	host := &check.Host{Settings: check.Defaults(), Spokesman: firstChosen}
	host.Register(flag.CommandLine)
	unitchecker.Main(host.Adapt(analyzers.All())...)
}

// firstChosen names the first of the checks that unitchecker's flags select.
func firstChosen() string {
	set := map[string]bool{}
	flag.Visit(func(f *flag.Flag) {
		if slices.Contains(analyzers.Names(), f.Name) {
			set[f.Name] = f.Value.String() == "true"
		}
	})
	return analyzers.Choose(set)[0].Name
}
