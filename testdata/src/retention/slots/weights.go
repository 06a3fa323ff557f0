package slots

import "sync"

// A Ledger lasts, and each of its lists is dropped whole.
type Ledger struct {
	mu      sync.Mutex
	entries []Job
	hooks   []func()
	own     []*Job
	blocks  []*block
	seeded  []*Job
	spare   *Job
}

type block struct{ data [4096]byte }

func NewLedger(seed []*Job) *Ledger { return &Ledger{seeded: seed} }

func (l *Ledger) Add(entry Job, hook func(), b *block, j *Job) {
	l.entries = append(l.entries, entry)
	l.hooks = append(l.hooks, hook)
	l.own = append(l.own, l.spare, &Job{})
	l.blocks = append(l.blocks, b)
	l.seeded = append(l.seeded, j)
}

func (l *Ledger) Expire(id int) {
	kept := l.entries[:0]
	for _, entry := range l.entries {
		if entry.ID > id {
			kept = append(kept, entry)
		}
	}
	l.entries = kept // want `filtering l.entries in place`
}

func (l *Ledger) Unhook()  { l.hooks = l.hooks[:0] }   // want `every slot`
func (l *Ledger) Disown()  { l.own = l.own[:0] }       // want `every slot`
func (l *Ledger) Unblock() { l.blocks = l.blocks[1:] } // want `the first slot`
func (l *Ledger) Unseed()  { l.seeded = l.seeded[1:] } // want `the first slot`

// A slot that is given another value is not cleared.
type Marked struct{ jobs []Job }

func (m *Marked) Add(j Job) { m.jobs = append(m.jobs, j) }

func (m *Marked) Shift(last []byte) {
	m.jobs[0].ID = 0
	m.jobs[0] = Job{Payload: last}
	m.jobs = m.jobs[1:] // want `the first slot`
}

type Editor struct {
	steps []*Job
	at    int
}

func (e *Editor) Do(step *Job) {
	e.steps = append(e.steps[:e.at], step) // want `the last slots of e.steps`
}
