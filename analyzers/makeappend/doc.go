// Package makeappend defines the makeappend check.
package makeappend
