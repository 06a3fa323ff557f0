//go:build unix

// Bench times listlint against golangci-lint and go vet, and on generated code
// of two sizes. It works on a copy of the project, with caches of its own.
//
//	go run ./bench -dir "$(go env GOROOT)/src" -situations first,unchanged,edit ./...
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed peer.yml
var peerConfig []byte

// A bench is the settings and the folders of one sitting.
type bench struct {
	listlint, peer string
	dir, editFile  string
	patterns       []string
	runs           int

	work   string
	goroot string
	copied bool
}

var situations = map[string]func(*bench){
	"empty":     (*bench).empty,
	"first":     (*bench).first,
	"unchanged": (*bench).unchanged,
	"edit":      (*bench).edit,
	"vet":       (*bench).vet,
	"scale":     (*bench).scale,
}

func main() {
	log.SetFlags(0)
	b := new(bench)
	flag.StringVar(&b.dir, "dir", ".", "the `folder` to run in; its module, or GOROOT, is copied")
	flag.StringVar(&b.listlint, "listlint", "", "the `binary` to time; by default this checkout is built")
	flag.StringVar(&b.peer, "peer", "golangci-lint", "the golangci-lint `binary`")
	flag.StringVar(&b.editFile, "edit", "", "the `file` to edit, relative to -dir; by default one in the middle of the import graph")
	flag.StringVar(&b.work, "work", "", "a `folder` in which to keep the copy and Go's build cache for the next sitting")
	flag.IntVar(&b.runs, "runs", 5, "runs of each command in each situation")
	chosen := flag.String("situations", "first,unchanged,edit", "some of empty, first, unchanged, edit, vet and scale")
	flag.Parse()
	if b.patterns = flag.Args(); len(b.patterns) == 0 {
		b.patterns = []string{"./..."}
	}
	names := strings.Split(*chosen, ",")
	for _, name := range names {
		if situations[name] == nil || b.runs < 1 {
			flag.Usage()
			os.Exit(2)
		}
	}

	if b.work == "" {
		b.work = must(os.MkdirTemp("", "listlint-bench"))
		defer os.RemoveAll(b.work)
	}
	b.work = must(filepath.Abs(b.work))
	b.dir = must(filepath.EvalSymlinks(must(filepath.Abs(b.dir))))
	b.goroot = must(filepath.EvalSymlinks(output(b.dir, "go", "env", "GOROOT")))
	check(os.MkdirAll(b.work, 0o777))
	check(os.WriteFile(b.path("peer.yml"), peerConfig, 0o666))
	if b.listlint == "" {
		b.listlint = b.path("listlint")
		output(".", "go", "build", "-o", b.listlint, "github.com/listlint/listlint/cmd/listlint")
	}
	b.listlint = must(filepath.Abs(b.listlint))

	fmt.Printf("Medians of %d runs. A ratio is the second command's figure over the first's.\n\n", b.runs)
	fmt.Println("| situation | first | wall | CPU | peak | second | wall | CPU | peak | wall ratio | CPU ratio | peak ratio |")
	fmt.Println(strings.Repeat("|---", 12) + "|")
	for _, name := range names {
		situations[name](b)
	}
}

func (b *bench) path(name ...string) string { return filepath.Join(b.work, filepath.Join(name...)) }

// output runs a command that prepares the benchmark, in the user's environment.
func output(dir, name string, args ...string) string {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	return strings.TrimSpace(string(must(cmd.Output())))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
