package check

import "sync"

// memory holds the values that were computed for one file or one scope.
type memory struct{ values sync.Map }

// remember computes the value of a key once. If that panics, so does every later call.
func remember[T any, K comparable](m *memory, key K, compute func() (T, error)) (T, error) {
	once, known := m.values.Load(key)
	if !known {
		once, _ = m.values.LoadOrStore(key, sync.OnceValues(compute))
	}
	return once.(func() (T, error))()
}

// PerFile makes a function that computes its value once for each file, however
// many checks ask. The value is dropped when the file's checks have ended.
//
//	var pointerOf = check.PerFile(func(f *check.File) (lfs.Pointer, error) { … })
func PerFile[T any](compute func(*File) (T, error)) func(*File) (T, error) {
	return func(f *File) (T, error) {
		return remember(&f.memory, &compute, func() (T, error) { return compute(f) })
	}
}

// PerScope makes a function that computes its value once for each scope.
//
//	var registryOf = check.PerScope(func(s *check.Scope) (*Registry, error) { … })
func PerScope[T any](compute func(*Scope) (T, error)) func(*Scope) (T, error) {
	return func(s *Scope) (T, error) {
		return remember(&s.memory, &compute, func() (T, error) { return compute(s) })
	}
}
