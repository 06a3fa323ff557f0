// Package loopappend defines the loopappend check.
package loopappend
