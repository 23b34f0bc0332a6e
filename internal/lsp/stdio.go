package lsp

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"time"
)

const lengthHeader = "content-length:"

// catalogInterval is how often an idle server looks for a new catalog.
const catalogInterval = 2 * time.Second

// Serve speaks the protocol on a pair of streams until the client exits or goes away.
// It returns the exit code that the specification asks for.
func Serve(in io.Reader, out io.Writer, host Host) (exitCode int) {
	var writeErr error
	server := NewServer(host, func(message []byte) {
		header := "Content-Length: " + strconv.Itoa(len(message)) + "\r\n\r\n"
		_, writeErr = out.Write(append([]byte(header), message...))
	})
	messages := newInbox(in)
	catalogLook := time.NewTicker(catalogInterval)
	defer catalogLook.Stop()
	for !server.Exited() && writeErr == nil {
		switch message := messages.next(); {
		case message != nil:
			server.receive(message)
		case messages.closed:
			server.settle()
			server.exited = true
		case !server.work():
			server.host.Idle()
			messages.wait(catalogLook.C)
			server.noticeNewCatalog()
		}
	}
	if server.phase == shutDown {
		return 0
	}
	return 1
}

// readHeader returns the length that the next header gives, or -1 if it gives none.
func readHeader(reader *bufio.Reader) (length int64, err error) {
	length = -1
	for started := false; ; {
		line, err := readLineEnd(reader)
		if err != nil {
			return 0, err
		}
		line = bytes.ToLower(bytes.TrimSpace(line))
		if len(line) == 0 && started {
			return length, nil
		}
		started = started || len(line) > 0
		// After a bad header the next one follows the unread body on the same line.
		if at := bytes.LastIndex(line, []byte(lengthHeader)); at >= 0 {
			if n, err := strconv.ParseInt(string(bytes.TrimSpace(line[at+len(lengthHeader):])), 10, 64); err == nil {
				length = n
			}
		}
	}
}

// readLineEnd reads a line of any length, and returns at least as much of its end as a header takes.
func readLineEnd(reader *bufio.Reader) ([]byte, error) {
	const kept = 64
	var tail []byte
	for {
		part, err := reader.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			return append(tail, part...), err
		}
		tail = append(tail[:0], part[len(part)-kept:]...)
	}
}
