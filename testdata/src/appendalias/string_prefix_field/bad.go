package string_prefix_field

type Lookup func(key []byte) string

// Phrasebook is used from many goroutines.
type Phrasebook struct {
	find Lookup
	lang []byte
}

func NewPhrasebook(find Lookup, lang string) *Phrasebook {
	return &Phrasebook{find: find, lang: []byte(lang)}
}

func (p *Phrasebook) Say(id string) string {
	key := append(p.lang, id...) // want `writes to p\.lang's spare capacity`
	return p.find(key)
}
