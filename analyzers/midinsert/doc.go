// Package midinsert defines the midinsert check.
package midinsert
