// Listlint-gopls is gopls with listlint's checks among its analyzers. It
// starts no telemetry.
package main

import (
	"log"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/protocol"
	"golang.org/x/tools/gopls/internal/settings"
	"golang.org/x/tools/gopls/internal/version"

	"github.com/listlint/listlint/integrations/editor"
)

func main() {
	version.VersionOverride = goplsVersion()
	if err := editor.UseTags(); err != nil {
		log.Printf("listlint-gopls: the build tags of listlint.toml are not used: %v", err)
	}
	var checks []editor.Check
	if args := os.Args[1:]; serves(args) {
		checks = editor.ServerChecks()
		filterOutput()
	} else {
		checks = editor.CommandChecks(folders(args)...)
	}
	for _, check := range checks {
		register(check.Grave, protocol.SeverityWarning)
		register(check.Info, protocol.SeverityInformation)
	}
	cmd.Main()
}

// serves reports whether the arguments start a language server, and no other command.
func serves(args []string) bool {
	switches := []string{"v", "verbose", "vv", "veryverbose", "rpc.trace"}
	for i := 0; i < len(args); i++ {
		switch name := strings.TrimLeft(args[i], "-"); {
		case name == "h" || name == "help":
			return false
		case name == args[i] && name != "serve":
			return false
		case name != args[i] && !strings.Contains(name, "=") && !slices.Contains(switches, name):
			i++ // the flag's value
		}
	}
	return true
}

// folders returns those of the arguments that are paths.
func folders(args []string) (dirs []string) {
	for _, arg := range args {
		if dir, err := filepath.Abs(filepath.Dir(arg)); err == nil {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// filterOutput puts the settings between the server and the editor.
func filterOutput() {
	server, w, err := os.Pipe()
	if err != nil {
		log.Fatal(err)
	}
	go func(out *os.File) {
		if err := editor.Filter(out, server); err != nil {
			log.Fatalf("listlint-gopls: %v", err)
		}
	}(os.Stdout)
	os.Stdout = w
}

func register(check *analysis.Analyzer, severity protocol.DiagnosticSeverity) {
	entry := new(settings.Analyzer)
	setField(entry, "analyzer", check)
	setField(entry, "severity", severity)
	settings.AllAnalyzers = append(settings.AllAnalyzers, entry)
}

// setField sets an unexported field, since gopls has no constructor. It stops
// the program if another version of gopls has changed the field.
func setField[T any](entry *settings.Analyzer, name string, value T) {
	field := reflect.ValueOf(entry).Elem().FieldByName(name)
	if !field.IsValid() || field.Type() != reflect.TypeFor[T]() {
		log.Fatalf("listlint-gopls does not fit this gopls: settings.Analyzer has no field %s of type %T", name, value)
	}
	*(*T)(field.Addr().UnsafePointer()) = value
}

// goplsVersion returns the version of the gopls inside, by which editors
// choose their features.
func goplsVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dep := range info.Deps {
			if dep.Path == "golang.org/x/tools/gopls" {
				return dep.Version
			}
		}
	}
	return ""
}
