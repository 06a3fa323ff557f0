package defaults_plus_call_args

type settings struct{ always []string }

// Printer is safe for concurrent use once set up.
type Printer struct {
	set   settings
	Spool func(doc string, flags ...string) string
}

func (p *Printer) Always(flag string) { p.set.always = append(p.set.always, flag) }

func (p *Printer) Print(doc string, flags ...string) string {
	flags = append(p.set.always, flags...) // want `writes to p\.set\.always's spare capacity`
	return p.Spool(doc, flags...)
}
