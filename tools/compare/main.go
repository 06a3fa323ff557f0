// Compare shows which findings a change to listlint gains and loses.
//
//	go run ./tools/compare [-base REV] [-flags '-report=all'] FOLDER...
//
// It builds listlint at REV and from the working tree, runs both on ./... in
// each folder, and prints the findings that differ: "-" lost, "+" gained, and
// "~" kept with another message, severity or fix.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/listlint/listlint/internal/cli/render"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("compare: ")
	base := flag.String("base", "HEAD", "the git `revision` to compare the working tree with")
	flags := flag.String("flags", "", "more flags for listlint")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: go run ./tools/compare [-base REV] [-flags FLAGS] FOLDER...")
	}
	if err := run(*base, strings.Fields(*flags), flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(base string, flags, folders []string) error {
	tmp, err := os.MkdirTemp("", "listlint-compare")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tmp)
	before, after := filepath.Join(tmp, "before.exe"), filepath.Join(tmp, "after.exe")
	if err := build(base, filepath.Join(tmp, "src"), before, after); err != nil {
		return err
	}
	var total tally
	for _, folder := range folders {
		old, err := findings(before, folder, flags)
		if err != nil {
			return err
		}
		now, err := findings(after, folder, flags)
		if err != nil {
			return err
		}
		total.compare(os.Stdout, folder, old, now)
	}
	fmt.Printf("%d gained, %d lost, %d changed, %d the same\n", total.gained, total.lost, total.changed, total.same)
	return nil
}

// build makes the two binaries, the first from a checkout of base in src.
func build(base, src, before, after string) error {
	out, err := output("", "git", "rev-parse", "--show-toplevel", base+"^{commit}")
	if err != nil {
		return err
	}
	root, commit, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	for _, step := range [][]string{
		{root, "git", "clone", "--quiet", "--shared", "--no-checkout", ".", src},
		{src, "git", "checkout", "--quiet", commit},
		{src, "go", "build", "-o", before, "./cmd/listlint"},
		{root, "go", "build", "-o", after, "./cmd/listlint"},
	} {
		if _, err := output(step[0], step[1], step[2:]...); err != nil {
			return err
		}
	}
	return nil
}

func findings(listlint, folder string, flags []string) ([]render.JSONFinding, error) {
	// Findings and broken packages both give a failing status, and still a report.
	out, err := output(folder, listlint, append([]string{"-format=json"}, flags...)...)
	if len(out) == 0 {
		return nil, err
	}
	var report render.JSONReport
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	for _, e := range report.Errors {
		log.Printf("%s, in %s: %s", strings.TrimSuffix(filepath.Base(listlint), ".exe"), folder, e)
	}
	return report.Findings, nil
}

func output(dir, name string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return out, err
}
