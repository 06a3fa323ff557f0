package handler_closure_captured_base

// Turnstile returns a handler that is called concurrently, once per visitor.
func Turnstile(site string, zones []string, issue func(notes ...string) string) func(visitor string) string {
	base := []string{site}
	for _, z := range zones {
		base = append(base, z)
	}
	return func(visitor string) string {
		notes := base
		if visitor != "" {
			notes = append(notes, visitor) // want `writes to base's spare capacity`
		}
		return issue(notes...)
	}
}
