// Package versions knows the versions of the package format: the thresholds at
// which a layout changed, and what each engine release writes.
package versions
