package delete_backwards

import (
	"slices"
)

type Coupon struct{ Code, Expires int }

type Wallet struct{ coupons []Coupon }

// Prune throws away the coupons that have run out.
func (w *Wallet) Prune(today int) {
	for i := len(w.coupons) - 1; i >= 0; i-- {
		if w.coupons[i].Expires < today {
			w.coupons = slices.Delete(w.coupons, i, i+1) // want `slices\.Delete shifts the tail of w\.coupons to delete, in a loop`
		}
	}
}
