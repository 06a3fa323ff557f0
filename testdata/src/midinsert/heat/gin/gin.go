// Package gin stands in for a web framework.
package gin

type Context struct {
	Path, Host string
	Accept     []string
}
