//go:build !linux

package egl

import "unsafe"

// A Context is never made on this system.
type Context struct{}

// Openers returns nothing: this system has no EGL.
func Openers() []func() (*Context, error) { return nil }

// Do runs f.
func (*Context) Do(f func()) { f() }

// ProcAddress returns nil.
func (*Context) ProcAddress(string) unsafe.Pointer { return nil }

// Close does nothing.
func (*Context) Close() {}
