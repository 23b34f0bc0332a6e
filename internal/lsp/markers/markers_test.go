// Package markers_test drives hover, completion, actions and navigation through the protocol.
//
// Each archive in testdata holds cases. A case is a file named "TITLE | REQUEST ARGUMENT", with
// the text of harness.toml and a ‸ for the cursor, followed by a file "want" with the result.
// In templates.txtar the text is that of harness.toml.tmpl.
// Any other file is saved beside harness.toml, for the cases after it. Every case is run again
// with CRLF line ends, and must give the same result. go test -update rewrites the results.
package markers_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

var update = flag.Bool("update", false, "rewrite the results in testdata")

const cursorMark = "‸"

func TestMarkers(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no archives")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { runArchive(t, path) })
	}
}

func runArchive(t *testing.T, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var others, rewritten []txtar.File
	for i, file := range archive.Files {
		if file.Name == "want" {
			continue
		}
		rewritten = append(rewritten, file)
		title, request, isCase := strings.Cut(file.Name, " | ")
		if !isCase {
			others = append(others, file)
			continue
		}
		want := txtar.File{Name: "want"}
		if i+1 < len(archive.Files) && archive.Files[i+1].Name == want.Name {
			want = archive.Files[i+1]
		}
		t.Run(title, func(t *testing.T) {
			got := run(t, request, string(file.Data), others)
			if *update {
				want.Data = []byte(got)
			} else if got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
		})
		rewritten = append(rewritten, want)
	}
	if *update {
		archive.Files = rewritten
		if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// run makes a request in each variant that must not change its result.
func run(t *testing.T, request, text string, others []txtar.File) string {
	verb, argument, _ := strings.Cut(request, " ")
	verb, isPlain := strings.CutPrefix(verb, "plain-")
	ask, known := requests[verb]
	if !known {
		t.Fatalf("no request is named %q", verb)
	}
	in := func(text string, isPlain bool) string {
		e := openEditor(t, text, others, isPlain)
		ask(e, argument)
		if e.out.Len() == 0 {
			return "nothing\n"
		}
		return e.out.String()
	}
	got := in(text, isPlain)
	if crlf := in(strings.ReplaceAll(text, "\n", "\r\n"), isPlain); crlf != got {
		t.Errorf("with CRLF the result is\n%s\nand with LF\n%s", crlf, got)
	}
	if verb == "complete" {
		if plain := in(text, true); plain != got {
			t.Errorf("without snippets the result is\n%s\nand with them\n%s", plain, got)
		}
	}
	return got
}

// editor is a session with harness.toml open, and the result so far.
type editor struct {
	*lsptest.Document
	t      *testing.T
	client *lsptest.Client
	cursor int
	// documents holds harness.toml and the other open files.
	documents []*lsptest.Document
	// capabilities are the server's.
	capabilities lsptest.Object
	isCRLF       bool
	out          strings.Builder
}

func openEditor(t *testing.T, text string, others []txtar.File, isPlain bool) *editor {
	e := &editor{
		t: t, client: lsptest.Connect(t, lsptest.InProcess),
		cursor: strings.Index(text, cursorMark), isCRLF: strings.Contains(text, "\r\n"),
	}
	capabilities := lsptest.Capabilities()
	if isPlain {
		capabilities = lsptest.Object{}
	}
	options := lsptest.Object{"timeZone": "Europe/Paris"}
	e.capabilities = e.client.Initialize(lsptest.Object{"capabilities": capabilities, "initializationOptions": options})
	for _, other := range others {
		e.client.Write(other.Name, string(other.Data))
	}
	name := "harness.toml"
	if strings.Contains(t.Name(), "/templates/") {
		name += ".tmpl"
	}
	e.Document = e.client.Open(name, strings.Replace(text, cursorMark, "", 1))
	e.documents = append(e.documents, e.Document)
	for _, other := range others {
		if strings.HasSuffix(other.Name, ".toml") {
			e.documents = append(e.documents, e.client.Open(other.Name, string(other.Data)))
		}
	}
	return e
}
