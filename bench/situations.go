//go:build unix

package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"hash/crc32"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// useCopy moves the benchmark to a copy of the project, which it may edit.
func (b *bench) useCopy() {
	if b.copied {
		return
	}
	b.copied = true
	root := filepath.Dir(output(b.dir, "go", "env", "GOMOD"))
	inGoroot := strings.HasPrefix(b.dir, b.goroot+"/")
	if inGoroot {
		root = b.goroot
	} else if !strings.HasPrefix(b.dir+"/", root+"/") {
		log.Fatalf("%s is in no module", b.dir)
	}
	copied := b.path(fmt.Sprintf("%s-%08x", filepath.Base(root), crc32.ChecksumIEEE([]byte(root))))
	if _, err := os.Stat(copied); err != nil {
		check(os.RemoveAll(b.path("copying")))
		check(os.CopyFS(b.path("copying"), os.DirFS(root)))
		check(os.Rename(b.path("copying"), copied))
		settle()
	}
	b.dir = filepath.Join(copied, strings.TrimPrefix(b.dir, root))
	if inGoroot {
		b.goroot = copied
	}
}

// settle waits until the go command trusts the times of new files.
func settle() { time.Sleep(2100 * time.Millisecond) }

func (b *bench) command(name string, args ...string) command {
	b.useCopy()
	return command{name: name, dir: b.dir, args: slices.Concat(args, b.patterns), goCache: b.path("go-build")}
}

func (b *bench) goCommand(name string, args ...string) command {
	b.useCopy()
	return b.command(name, append([]string{filepath.Join(b.goroot, "bin", "go")}, args...)...)
}

// linters returns listlint and the peer, with something to do before each run.
func (b *bench) linters(before func()) (ours, peer command) {
	ours = b.command("listlint", b.listlint)
	peer = b.command("golangci-lint", b.peer, "run", "--allow-parallel-runners", "-c", b.path("peer.yml"))
	ours.before, peer.before = before, before
	return ours, peer
}

// warm fills every cache.
func (b *bench) warm() {
	ours, peer := b.linters(nil)
	b.run(peer)
	b.run(ours)
}

func (b *bench) clearLinterCaches() { check(os.RemoveAll(b.path("linters"))) }

func (b *bench) empty() {
	scratch := b.path("go-build-empty")
	ours, peer := b.linters(func() {
		b.clearLinterCaches()
		check(os.RemoveAll(scratch))
	})
	ours.goCache, peer.goCache = scratch, scratch
	b.compare("every cache empty", ours, peer)
	// The peer's last run has filled a build cache, which takes minutes.
	if os.Rename(scratch, b.path("go-build")) != nil {
		check(os.RemoveAll(scratch))
	}
}

func (b *bench) first() {
	b.warm()
	ours, peer := b.linters(b.clearLinterCaches)
	b.compare("Go's build cache full", ours, peer)
}

func (b *bench) unchanged() {
	b.warm()
	ours, peer := b.linters(nil)
	b.compare("nothing changed", ours, peer)
}

// edit adds a statement that has no effect to the longest function of a file,
// so that the compiler too finds nothing new for importers.
func (b *bench) edit() {
	b.warm()
	path := b.fileToEdit()
	original := must(os.ReadFile(path))
	at := longestBody(original)
	if at == 0 {
		log.Fatalf("%s has no function", path)
	}
	ours, peer := b.linters(nil)
	ours.before = func() { // the peer runs next, and meets the same edit
		check(os.WriteFile(path, fmt.Appendf(nil, "%s _ = \"%d\";%s", original[:at], time.Now().UnixNano(), original[at:]), 0o666))
	}
	b.compare("one body edited in "+must(filepath.Rel(b.dir, path)), ours, peer)
	check(os.WriteFile(path, original, 0o666))
	settle()
}

func (b *bench) fileToEdit() string {
	if b.editFile != "" {
		return filepath.Join(b.dir, b.editFile)
	}
	list := b.goCommand("", "list", "-deps", "-f", `{{if not .DepOnly}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`)
	files := strings.Split(output(list.dir, list.args[0], list.args[1:]...), "\n")
	for _, file := range slices.Concat(files[len(files)/2:], files) {
		if strings.HasPrefix(file, b.work+"/") && longestBody(must(os.ReadFile(file))) > 0 {
			return file
		}
	}
	log.Fatal("found no function to edit")
	return ""
}

// longestBody returns the offset just inside the longest function body, or 0.
func longestBody(src []byte) (offset int) {
	file := must(parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution))
	var longest token.Pos
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && fn.Body.End()-fn.Body.Pos() > longest {
			longest, offset = fn.Body.End()-fn.Body.Pos(), int(fn.Body.Lbrace-file.FileStart)+1
		}
	}
	return offset
}

// vet times both tools with everything compiled and nothing vetted.
func (b *bench) vet() {
	b.run(b.goCommand("", "list", "-e", "-export", "-test", "-deps"))
	entries := func() []string { return must(filepath.Glob(b.path("go-build", "*", "*"))) }
	compiled := entries()
	forget := func() {
		for _, entry := range entries() {
			if _, ok := slices.BinarySearch(compiled, entry); !ok {
				check(os.RemoveAll(entry))
			}
		}
	}
	ours, stock := b.goCommand("go vet -vettool=listlint", "vet", "-vettool="+b.listlint), b.goCommand("go vet", "vet")
	ours.before, stock.before = forget, forget
	b.compare("under go vet", ours, stock)
	forget()
}
