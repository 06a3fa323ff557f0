package twin_append_local

import "strings"

// Outputs names the two files written for a build target.
func Outputs(target string) (binary, symbols []string) {
	var dir []string
	for part := range strings.SplitSeq(target, "/") {
		if part != "" {
			dir = append(dir, part)
		}
	}
	binary = append(dir, "app")
	symbols = append(dir, "app.sym") // want `both share`
	return binary, symbols
}
