package gittree

import (
	"bufio"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

var errNotStored = errors.New("is not stored in this clone; fetch it")

type blob struct {
	text string
	err  error
}

// blobReader reads files by their object ids, through one git process.
type blobReader struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	known    map[string]blob
}

func newBlobReader(r *repository) (*blobReader, error) {
	process := r.command("cat-file", "--batch")
	requests, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &blobReader{process, requests, bufio.NewReader(replies), map[string]blob{}}, process.Start()
}

func (b *blobReader) close() {
	b.requests.Close()
	_ = b.process.Wait() // A failure has already shown as a file that could not be read.
}

func (b *blobReader) read(object string) (string, error) {
	b.fetch([]string{object})
	return b.known[object].text, b.known[object].err
}

// fetch asks for all the objects at once, which saves a wait for git on each of many drop-ins.
func (b *blobReader) fetch(objects []string) {
	objects = slices.DeleteFunc(objects, func(object string) bool {
		_, isKnown := b.known[object]
		return isKnown
	})
	if len(objects) == 0 {
		return
	}
	// Git stops reading requests while its replies are not read. A failed write shows as a missing reply.
	var writing sync.WaitGroup
	writing.Go(func() { _, _ = io.WriteString(b.requests, strings.Join(objects, "\n")+"\n") })
	for _, object := range objects {
		b.known[object] = b.nextReply()
	}
	writing.Wait()
}

// nextReply reads "OBJECT TYPE SIZE\n", the bytes, and "\n".
func (b *blobReader) nextReply() blob {
	header, _ := b.replies.ReadString('\n')
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return blob{err: errNotStored}
	}
	if size > files.MaxSize {
		_, _ = b.replies.Discard(size + 1) // After a failure, the next reply is missing.
		return blob{err: files.ErrTooLarge}
	}
	content := make([]byte, size+1)
	if _, err := io.ReadFull(b.replies, content); err != nil {
		return blob{err: err}
	}
	return blob{text: string(content[:size])}
}
