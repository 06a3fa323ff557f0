// Listlint-gopls is gopls with listlint's checks among its analyzers. It
// starts no telemetry.
package main

import (
	"context"
	"go/token"
	"log"
	"os"
	"reflect"
	"runtime/debug"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/filecache"
	"golang.org/x/tools/gopls/internal/protocol"
	"golang.org/x/tools/gopls/internal/settings"
	"golang.org/x/tools/gopls/internal/tool"
	"golang.org/x/tools/gopls/internal/version"

	"github.com/listlint/listlint/analyzers"
	"github.com/listlint/listlint/analyzers/loopappend"
)

func main() {
	version.VersionOverride = goplsVersion()
	register()
	// gopls counts on having opened its cache before it serves.
	if _, err := filecache.Get("nonesuch", [32]byte{}, filecache.Bytes); err != nil && err != filecache.ErrNotFound {
		log.Fatalf("cannot open the gopls cache: %v", err)
	}
	tool.Main(context.Background(), cmd.New(), os.Args[1:])
}

func register() {
	host := analyzers.NewHost()
	// gopls makes a link of the category, and an editor may reject one with no page behind it.
	host.Rewrite = func(_ *token.FileSet, d *analysis.Diagnostic) { d.Category = "" }
	stamp := analyzers.Stamp()
	for _, check := range host.Adapt(analyzers.All()) {
		check.Requires = append(slices.Clip(check.Requires), stamp)
		severity := protocol.SeverityWarning
		if check.Name == loopappend.Analyzer.Name {
			severity = protocol.SeverityInformation
		}
		entry := new(settings.Analyzer)
		setField(entry, "analyzer", check)
		setField(entry, "severity", severity)
		settings.AllAnalyzers = append(settings.AllAnalyzers, entry)
	}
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
