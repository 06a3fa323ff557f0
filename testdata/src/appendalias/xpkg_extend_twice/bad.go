package xpkg_extend_twice

import "cases/appendalias/xpkg_extend_twice/lib"

// Rehearsal returns a trial command and the real one.
func Rehearsal(line string) (trial, final []string) {
	base := lib.Words(line)
	trial = lib.Flag(base, "dry-run")
	final = lib.Flag(base, "force") // want `both share`
	return trial, final
}
