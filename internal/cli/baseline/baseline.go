// Package baseline records the findings that a code base has accepted, so that
// a later run reports only new ones.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/listlint/listlint/internal/cli/textfile"
	"github.com/listlint/listlint/internal/finding"
)

// version is the latest format. Every earlier one must stay readable.
const version = 1

// A Key identifies a finding by what outlasts moved lines, a new layout, a new
// checkout path and a reworded message. Its Rule is only for the reader.
type Key struct {
	Package  string `json:"package"`
	Function string `json:"function"`
	Check    string `json:"check"`
	Rule     string `json:"rule"`
	Code     string `json:"code"`
}

// KeyOf returns the key of a finding in the package with the given import path.
func KeyOf(pkg string, f *finding.Finding) Key {
	return Key{Package: pkg, Function: f.Func, Check: f.Check, Rule: f.Rule, Code: f.Code}
}

func (k Key) fields() []string { return []string{k.Package, k.Function, k.Check, k.Rule, k.Code} }

// A Baseline counts the accepted findings that have each key.
type Baseline map[Key]int

func (b Baseline) keys() []Key {
	return slices.SortedFunc(maps.Keys(b), func(x, y Key) int { return slices.Compare(x.fields(), y.fields()) })
}

type entry struct {
	Key
	Count int `json:"count"`
}

// Encode returns the baseline as JSON, sorted, with one entry to a line.
func (b Baseline) Encode() []byte {
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"findings\": [", version)
	separator := "\n    "
	for _, key := range b.keys() {
		out.WriteString(separator)
		_ = enc.Encode(entry{key, b[key]}) // strings and a number, into memory
		out.Truncate(out.Len() - len("\n"))
		separator = ",\n    "
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}

// Read returns the baseline in a file.
func Read(file string) (Baseline, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist: make it with listlint -write-baseline=FILE", file)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	b, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use %s as a baseline: %w", file, err)
	}
	return b, nil
}

// Decode reads a baseline. A damaged one is an error, never an empty baseline.
func Decode(data []byte) (Baseline, error) {
	data, err := textfile.UTF8(data)
	if err != nil {
		return nil, err
	}
	if len(data) > 0 && !bytes.Contains(data, []byte(`"version"`)) {
		return nil, errors.New(`it is not a listlint baseline: it has no "version"`)
	}

	// The version comes first: a later format may give the rest another shape.
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(data, err)
	}
	if head.Version > version {
		return nil, fmt.Errorf("it has version %d, and this listlint reads up to version %d: upgrade listlint", head.Version, version)
	}
	if head.Version < 1 {
		return nil, errors.New(`it is not a listlint baseline: it has no valid "version"`)
	}

	var file struct {
		Version  int
		Findings []entry
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&file); err != nil {
		return nil, damaged(data, err)
	}
	if file.Findings == nil {
		return nil, errors.New(`it is damaged: it has no "findings"`)
	}
	b := make(Baseline, len(file.Findings))
	for i, e := range file.Findings {
		if e.Package == "" || e.Check == "" || e.Count < 1 {
			return nil, fmt.Errorf("it is damaged: entry %d lacks its package, its check or a positive count", i+1)
		}
		// A merge can repeat a line; that must not accept a second copy.
		b[e.Key] = max(b[e.Key], e.Count)
	}
	return b, nil
}

func damaged(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("it is damaged at line %d: %w", line, err)
	}
	return fmt.Errorf("it is damaged: %w", err)
}
