// Package unlike only looks as if it shifts a long slice again and again.
package unlike

import (
	"os"
	"os/signal"
)

func Stop(channels []chan os.Signal) {
	for _, c := range channels {
		signal.Stop(c)
	}
}

type Mail struct{ To int }

func split(all []Mail, to int) (mine, rest []Mail) {
	for _, m := range all {
		if m.To == to {
			mine = append(mine, m)
		} else {
			rest = append(rest, m)
		}
	}
	return mine, rest
}

func Deliver(all []Mail, readers []int, send func([]Mail)) {
	for _, r := range readers {
		var mine []Mail
		mine, all = split(all, r)
		send(mine)
	}
}
