package render

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// lineHashes returns for each line, from the first, the fingerprint by which
// GitHub's code scanning follows an alert. Its upload action computes the same,
// and warns of any other value: a polynomial hash of the next hundred UTF-16
// units that are not blanks, and a number that tells equal hashes apart.
func lineHashes(text string) []string {
	const window, base, endOfFile = 100, 37, 0xffff
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "").Replace(text)
	units := append(utf16.Encode([]rune(text)), endOfFile)
	end := len(units)
	units = append(units, make([]uint16, window)...)

	var hashes []string
	seen := map[uint64]int{}
	for start := range end {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range units[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
