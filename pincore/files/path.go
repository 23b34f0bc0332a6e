package files

import (
	"path"
	"strings"
)

// Package path would turn the two slashes at the start of a Windows network path into one.
// Use the functions here on any path that comes from a [System] or goes to one.

// Share returns the "//server/share" at the start of a network path, or "" for any other path.
func Share(name string) string {
	rest, isNetwork := strings.CutPrefix(name, "//")
	if !isNetwork {
		return ""
	}
	server, rest, _ := strings.Cut(rest, "/")
	share, _, _ := strings.Cut(rest, "/")
	if server == "" || share == "" {
		return ""
	}
	return name[:len("//")+len(server)+len("/")+len(share)]
}

// Join is [path.Join] for a directory and a path below it. It never leaves a network share.
func Join(dir, relative string) string {
	share := Share(dir)
	if share == "" {
		return path.Join(dir, relative)
	}
	return share + strings.TrimSuffix(path.Join("/", dir[len(share):], relative), "/")
}

// Clean is [path.Clean].
func Clean(name string) string { return Join(name, ".") }

// Dir is [path.Dir]. The root of a network share is its own directory.
func Dir(name string) string {
	if Share(name) == "" {
		return path.Dir(name)
	}
	return Join(name, "..")
}
