package settings

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"

	"github.com/listlint/listlint/internal/cli/gomod"
	"github.com/listlint/listlint/internal/cli/textfile"
	"github.com/listlint/listlint/internal/finding"
)

// FileName is the name of the settings file.
const FileName = "listlint.toml"

// Values are the keys of the file. One that is not given is nil or empty.
type Values struct {
	Exclude     []string `toml:"exclude"`
	Disable     []string `toml:"disable"`
	MinSeverity Severity `toml:"min-severity"`
	Baseline    *string  `toml:"baseline"`
	Tags        []string `toml:"tags"`
	// Dir is what Exclude and Baseline are relative to.
	Dir string `toml:"-"`
}

// A Severity is the name of one.
type Severity string

func (s *Severity) String() string { return string(*s) }

// Set implements flag.Value.
func (s *Severity) Set(text string) error {
	if _, ok := Severity(text).level(); !ok {
		return errors.New("want info, warning or error")
	}
	*s = Severity(text)
	return nil
}

func (s Severity) level() (finding.Severity, bool) {
	for level := finding.Info; level <= finding.Error; level++ {
		if level.String() == string(s) {
			return level, true
		}
	}
	return finding.Info, false
}

// A valueError is a value that its key cannot have.
type valueError struct{ key, value, want string }

func (e *valueError) Error() string { return fmt.Sprintf("%s has %q: %s", e.key, e.value, e.want) }

// Validate rejects a value that means nothing. The rules are named CHECK/RULE.
func (v *Values) Validate(rules []string) error {
	if v.MinSeverity != "" {
		if err := v.MinSeverity.Set(string(v.MinSeverity)); err != nil {
			return &valueError{"min-severity", string(v.MinSeverity), err.Error()}
		}
	}
	for _, pattern := range v.Exclude {
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return &valueError{"exclude", pattern, "want a pattern such as legacy/** or **/*_mock.go"}
		}
	}
	for _, name := range v.Disable {
		var checks, siblings []string
		for _, rule := range rules {
			check, _, _ := strings.Cut(rule, "/")
			if checks = append(checks, check); strings.HasPrefix(name, check+"/") {
				siblings = append(siblings, rule)
			}
		}
		switch {
		case slices.Contains(checks, name) || slices.Contains(rules, name):
		case siblings != nil:
			return &valueError{"disable", name, "that check's rules are " + strings.Join(siblings, ", ")}
		default:
			return &valueError{"disable", name, "want CHECK or CHECK/RULE; the checks are " + strings.Join(slices.Compact(checks), ", ")}
		}
	}
	return nil
}

// baselinePath returns the baseline's file, or "".
func (v *Values) baselinePath() string {
	if v.Baseline == nil || *v.Baseline == "" {
		return ""
	}
	return gomod.Absolute(v.Dir, filepath.FromSlash(*v.Baseline))
}

// parse reads the file at path. Its errors start with the path and the line.
func parse(path string, data []byte, rules []string) (Values, error) {
	v := Values{Dir: filepath.Dir(path)}
	data, err := textfile.UTF8(data)
	if err != nil {
		return v, fmt.Errorf("%s: %w", path, err)
	}
	if err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&v); err == nil {
		err = v.Validate(rules)
	}
	line := 1
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ = first.Position()
		err = fmt.Errorf("unknown key %q; the keys are exclude, disable, min-severity, baseline and tags", strings.Join(first.Key(), "."))
	} else if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = syntax.Position()
	} else if bad, ok := errors.AsType[*valueError](err); ok {
		quoted := regexp.MustCompile(`(?m)^[^#\n]*["']` + regexp.QuoteMeta(bad.value) + `["']`)
		if at := quoted.FindIndex(data); at != nil {
			line += bytes.Count(data[:at[0]], []byte("\n"))
		}
	}
	if err != nil {
		return v, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	return v, nil
}
