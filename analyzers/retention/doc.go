// Package retention defines the retention check.
package retention
