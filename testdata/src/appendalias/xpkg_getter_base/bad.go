package xpkg_getter_base

import "cases/appendalias/xpkg_getter_base/lib"

type Job struct{ Mounts []string }

func NewJob(p *lib.Profile, scratch string) *Job {
	mounts := append(p.Mounts(), scratch) // want `the result is kept`
	return &Job{Mounts: mounts}
}
