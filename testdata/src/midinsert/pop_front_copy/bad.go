package pop_front_copy

type spool struct {
	jobs []int
}

func (s *spool) advance() {
	copy(s.jobs, s.jobs[1:]) // want `copy shifts all of s\.jobs to drop its front, in a loop in Drain`
	s.jobs = s.jobs[:len(s.jobs)-1]
}

func (s *spool) next() (int, bool) {
	if len(s.jobs) == 0 {
		return 0, false
	}
	job := s.jobs[0]
	s.advance()
	return job, true
}

type Plotter struct{ queue spool }

func (p *Plotter) Submit(job int) { p.queue.jobs = append(p.queue.jobs, job) }

func (p *Plotter) Drain(plot func(int)) {
	for {
		job, ok := p.queue.next()
		if !ok {
			return
		}
		plot(job)
	}
}
