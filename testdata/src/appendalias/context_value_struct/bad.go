package context_value_struct

import "context"

type tripKey struct{}

type trip struct {
	traveller string
	legs      [][]string
}

func AddLeg(ctx context.Context, stops ...string) context.Context {
	t, _ := ctx.Value(tripKey{}).(trip)
	return context.WithValue(ctx, tripKey{}, trip{traveller: t.traveller, legs: append(t.legs, stops)}) // want `the result is kept`
}

func Legs(ctx context.Context) [][]string {
	t, _ := ctx.Value(tripKey{}).(trip)
	return t.legs
}
