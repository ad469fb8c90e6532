// Package content holds the checks that look at whole files: packages that are
// decoded to the last byte, and screenshots.
package content
