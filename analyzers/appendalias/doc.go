// Package appendalias defines the appendalias check.
package appendalias
