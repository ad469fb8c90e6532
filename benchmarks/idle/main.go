// Command idle exits at once. The benchmark gives it to Git in git-nuif's place,
// to learn what a diff costs before any converter has done anything.
package main

func main() {}
