package files_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func TestPathsKeepTheirShare(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{files.Share("//nas/share/a"), "//nas/share"},
		{files.Share("//nas"), ""},
		{files.Share("///a/b"), ""},
		{files.Join("//nas/share/a", "../b//c"), "//nas/share/b/c"},
		{files.Join("//nas/share", "../../b"), "//nas/share/b"},
		{files.Join("/a", "../b"), "/b"},
		{files.Join("C:/a", "b"), "C:/a/b"},
		{files.Clean("//nas/share/a/./"), "//nas/share/a"},
		{files.Clean(""), "."},
		{files.Dir("//nas/share/a"), "//nas/share"},
		{files.Dir("//nas/share"), "//nas/share"},
		{files.Dir("a"), "."},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
