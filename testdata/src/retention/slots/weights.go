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

func (l *Ledger) Add(data []byte, hook func(), b *block, j *Job) {
	l.entries = append(l.entries, Job{Payload: data})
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

// Another slot, a later array or a field that is not set to nil lets nothing go.
type Roster struct {
	mu          sync.Mutex
	moved, kept []*Job
	lazy        []*Job
}

func (r *Roster) add(j *Job) {
	if r.lazy == nil {
		r.lazy = make([]*Job, 0, 1024)
	}
	r.moved, r.kept, r.lazy = append(r.moved, j), append(r.kept, j), append(r.lazy, j)
}

func (r *Roster) overwrite(byID []*Job, id int) {
	r.moved[0] = byID[id]
	r.moved = r.moved[1:] // want `the first slot`
}

// A weak finding neither leads nor joins those of its list.
func (r *Roster) pop() { r.lazy = r.lazy[:len(r.lazy)-1] }

func (r *Roster) next() { r.lazy = r.lazy[1:] } // want `the first slot`

func newRoster() *Roster { return &Roster{kept: nil} }

// Neither naming a view nor putting it back hands it on.
func (r *Roster) shift(run func(func())) {
	old := r.kept
	run(func() { _ = old })
	r.kept = r.kept[1:] // want `the first slot of r.kept pointing to what was dropped; clear`
}

func except(jobs []*Job, id int) []*Job {
	kept := jobs[:0]
	for _, j := range jobs {
		if j.ID != id {
			kept = append(kept, j)
		}
	}
	return kept
}

type Sieve struct{ jobs, each []*Job }

func (s *Sieve) Add(j *Job)  { s.jobs, s.each = append(s.jobs, j), append(s.each, j) }
func (s *Sieve) Drop(id int) { s.jobs = except(s.jobs, id) } // want `filtering s.jobs in place`

func (s *Sieve) DropEach(id int) {
	old := s.each
	s.each = s.each[:0] // want `filtering s.each in place`
	for _, j := range old {
		if j.ID != id {
			s.each = append(s.each, j)
		}
	}
}

// A field that a loop with no set end works on is still the field.
func (s *Spool) Run(in <-chan *Job) {
	for j := range in {
		if s.jobs = append(s.jobs, j); len(s.jobs) > 1000 {
			s.jobs = s.jobs[1:] // want `the first slot of s.jobs.*; move what is left`
		}
	}
}

type Spool struct{ jobs []*Job }

func (s *Spool) Jobs() []*Job { return s.jobs }
