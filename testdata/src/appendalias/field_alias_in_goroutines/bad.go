package field_alias_in_goroutines

import "sync"

type Kitchen struct {
	Pantry, VeganPantry []string
	Cook                func(*Dish)
}

type Dish struct {
	Name string
	Uses []string
}

func prepare(k *Kitchen, name string, vegan bool) {
	d := &Dish{Name: name}
	d.Uses = k.Pantry
	if vegan {
		d.Uses = k.VeganPantry
	}
	d.Uses = append(d.Uses, "fresh "+name) // want `writes to d\.Uses's spare capacity each time`
	k.Cook(d)
}

// Serve starts a cook for each order as it arrives.
func Serve(k *Kitchen, orders <-chan string, vegan bool) {
	var wg sync.WaitGroup
	for name := range orders {
		wg.Go(func() { prepare(k, name, vegan) })
	}
	wg.Wait()
}
