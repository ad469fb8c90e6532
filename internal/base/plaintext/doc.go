// Package plaintext handles text on its way in and out. It decodes the files that
// people save, keeps text from packages and repositories as text in terminals and
// command lines, and fits counts, sizes and long texts into messages.
package plaintext
