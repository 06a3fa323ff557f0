package struct_copy_later_append

type Policy struct {
	Name   string
	Riders []string
}

func (p *Policy) Attach(r string) {
	p.Riders = append(p.Riders, r)
}

type Plan struct{ Policy Policy }

// Derive starts a plan from the policy's current terms.
func (p *Policy) Derive(name string) *Plan {
	plan := &Plan{Policy: *p} // want `shares the spare capacity of its original's Riders`
	plan.Policy.Name = name
	return plan
}

func (p *Plan) Attach(r string) {
	p.Policy.Attach(r)
}
