package cli

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/internal/cli/render"
	"github.com/listlint/listlint/internal/driver/pacer"
	"github.com/listlint/listlint/internal/finding"
	"github.com/listlint/listlint/internal/flowpass"
	"github.com/listlint/listlint/internal/relevance"
	"github.com/listlint/listlint/internal/sliceflow"
	"github.com/listlint/listlint/internal/toolchain"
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
	host := analyzers.NewHost()
	if os.Args[1] == "-V=full" {
		// The go command asks once, and stops with our words if that fails.
		if err := printVetVersion(host); err != nil {
			fmt.Fprintln(os.Stderr, render.Remark(err.Error()))
			os.Exit(exitError)
		}
		os.Exit(exitClean)
	}
	// The go command runs one of these for each processor, so the budget is modest.
	const heapBudget = 96 << 20
	pacer.Start(heapBudget)
	host.Spokesman = func() string { return chosen().Checks()[0].Name }
	host.Files.Chosen = func(check string) bool { return chosen()[check] }
	host.Register(flag.CommandLine)
	checks := host.Adapt(analyzers.All())
	if unit := unitOf(os.Args[len(os.Args)-1]); unit.VetxOnly {
		// unitchecker would run the checks as well as the engine, and discard their findings.
		for _, a := range checks {
			a.Run = func(*analysis.Pass) (any, error) { return new(finding.Report), nil }
		}
		if relevance.IsOpaque(unit.ImportPath) { // it has no facts
			flowpass.Analyzer.Run = func(*analysis.Pass) (any, error) { return new(sliceflow.Package), nil }
		}
	}
	unitchecker.Main(checks...)
}

// printVetVersion prints the line on which go vet keys its cache.
func printVetVersion(host *analyzers.Host) error {
	if advice := toolchain.RebuildAdvice(toolchain.Running()); advice != "" {
		return errors.New(advice)
	}
	if err := host.Validate(); err != nil {
		return err
	}
	exe, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(exe)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("listlint version devel buildID=%x_%s\n", sha256.Sum256(binary), host.Stamp().Name)
	return err
}

// A vetUnit is a package that the go command asks about.
type vetUnit struct {
	ImportPath string
	VetxOnly   bool // it is wanted only as a dependency
}

// unitOf reads the go command's request. It leaves a bad file for unitchecker to report.
func unitOf(configFile string) (unit vetUnit) {
	data, _ := os.ReadFile(configFile)
	_ = json.Unmarshal(data, &unit)
	return unit
}

// chosen returns the checks that unitchecker's flags turn on or off.
func chosen() analyzers.Choice {
	set := analyzers.Choice{}
	flag.Visit(func(f *flag.Flag) {
		if slices.Contains(analyzers.Names(), f.Name) {
			set[f.Name] = f.Value.String() == "true"
		}
	})
	return set
}
