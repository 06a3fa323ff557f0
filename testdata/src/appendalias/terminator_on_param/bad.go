package terminator_on_param

import "hash/crc32"

func digest(name []byte) uint32 {
	terminated := append(name, 0)
	return crc32.ChecksumIEEE(terminated)
}

func Known(name []byte, sum uint32) bool { return digest(name) == sum }

// ReadBadge splits a scanned badge into a name and a four-digit door code.
func ReadBadge(scan []byte, sum uint32) (code string, ok bool) {
	name, digits := scan[:len(scan)-4], scan[len(scan)-4:]
	ok = Known(name, sum) // want `overwrites digits`
	return string(digits), ok
}
