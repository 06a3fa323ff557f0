package variadic_options_append

type Parcel struct{ Courier string }

type Option func(*Parcel)

func Via(c string) Option { return func(p *Parcel) { p.Courier = c } }

func build(opts ...Option) Parcel {
	var p Parcel
	for _, o := range opts {
		o(&p)
	}
	return p
}

// Ship builds a parcel; a non-empty courier overrides the options.
func Ship(courier string, opts ...Option) Parcel {
	if courier != "" {
		opts = append(opts, Via(courier)) // want `the caller's array`
	}
	return build(opts...)
}
