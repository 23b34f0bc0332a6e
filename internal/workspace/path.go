// Package workspace finds the configs in a tree of files, for the commands and the language server alike.
package workspace

import "strings"

// RelativePath returns name as a path from dir, if it is dir or lies below it.
func RelativePath(dir, name string) (string, bool) {
	if name == dir {
		return ".", true
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
