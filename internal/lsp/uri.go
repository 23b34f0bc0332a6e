package lsp

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const localRoot = "file://"

// place identifies a file, however its URI is spelt.
type place struct {
	// root is the URI without its path. The files of one root can refer to each other.
	root string
	// path is the name that pincore knows. It is relative only for a buffer with no file.
	path string
}

// splitURI cuts a URI into what comes before its path, the path, and the query or fragment.
func splitURI(uri string) (before, escapedPath, after string) {
	if end := strings.IndexAny(uri, "?#"); end >= 0 {
		uri, after = uri[:end], uri[end:]
	}
	start := strings.IndexByte(uri, ':') + 1
	if authority, ok := strings.CutPrefix(uri[start:], "//"); ok {
		authority, _, _ = strings.Cut(authority, "/")
		start += len("//") + len(authority)
	}
	return uri[:start], uri[start:], after
}

func locate(uri string) place {
	before, name, after := splitURI(uri)
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	root := strings.ToLower(before)
	if root == "file:" || root == "file://localhost" {
		root = localRoot
	}
	if strings.HasPrefix(root, "untitled:") || root == localRoot && name == "" {
		return place{localRoot, cmp.Or(path.Clean("/" + name)[1:], "untitled")}
	}
	name = path.Clean("/" + name)
	switch server, isFile := strings.CutPrefix(root, localRoot); {
	case files.HasDrive(name[1:]):
		name = strings.ToUpper(name[1:2]) + name[2:]
	case isFile && server != "":
		root, name = localRoot, "//"+server+name
	}
	return place{root + after, name}
}

// uriNear returns the URI of the file at target. As far as its directories are those of
// known, a URI from the client, it keeps the client's spelling of them.
func uriNear(known, target string) string {
	before, dir, after := splitURI(known)
	at := locate(known)
	if !files.IsAbs(at.path) || files.Share(at.path) != files.Share(target) {
		before, dir = localRoot, ""
	}
	for {
		dir = dir[:max(strings.LastIndexByte(dir, '/'), 0)]
		if dir == "" && files.Share(target) != "" {
			return "file:" + escapePath(target) + after
		}
		if dir == "" {
			return before + escapePath("/"+strings.TrimPrefix(target, "/")) + after
		}
		if rest, ok := strings.CutPrefix(target, locate(before+dir).path); ok && (rest == "" || rest[0] == '/') {
			return before + dir + escapePath(rest) + after
		}
	}
}

func escapePath(name string) string {
	segments := strings.Split(name, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}
