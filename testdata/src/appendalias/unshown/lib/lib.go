package lib

import "strings"

func Parse(path string) []string { return strings.Split(path, "/") }

var prefix = make([]string, 1, 8)

func Key(name string) []string { return append(prefix, name) } // want `the result is kept`

func Tag(name string) []string { return append(prefix, "tag", name) }
