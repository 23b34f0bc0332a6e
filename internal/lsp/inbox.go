package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// readAhead bounds the bytes of the messages that wait, and messageCost is added for each of them.
	readAhead   = 16 << 20
	messageCost = 256
)

// inbox reads ahead of the server, which can then see that more edits wait, or that a request is cancelled.
type inbox struct {
	batches chan []*incoming
	space   *semaphore.Weighted

	// The rest belongs to the server's goroutine. requests holds the waiting requests by id.
	waiting  []*incoming
	requests map[string]*incoming
	closed   bool
}

func newInbox(in io.Reader) *inbox {
	b := &inbox{
		batches:  make(chan []*incoming, 1024),
		space:    semaphore.NewWeighted(readAhead),
		requests: map[string]*incoming{},
	}
	go (&batchReader{in: in, inbox: b}).run()
	return b
}

// next returns the oldest message, or nil if none has arrived.
func (b *inbox) next() *incoming {
	for len(b.batches) > 0 {
		b.take(<-b.batches)
	}
	if len(b.waiting) == 0 {
		return nil
	}
	message := b.waiting[0]
	b.waiting[0], b.waiting = nil, b.waiting[1:]
	if message.isRequest() {
		delete(b.requests, string(message.ID))
	}
	b.space.Release(message.weight)
	return message
}

// wait blocks until messages arrive, the input ends or the alarm goes off.
func (b *inbox) wait(alarm <-chan time.Time) {
	select {
	case batch := <-b.batches:
		b.take(batch)
	case <-alarm:
	}
}

func (b *inbox) take(batch []*incoming) {
	for _, message := range batch {
		if message == nil {
			b.closed = true
			return
		}
		b.waiting = append(b.waiting, message)
		switch {
		case message.isRequest():
			b.requests[string(message.ID)] = message
		case message.Method == "$/cancelRequest":
			b.cancel(message.Params)
		}
	}
}

func (b *inbox) cancel(params rawJSON) {
	var cancelled struct {
		ID rawJSON `json:"id"`
	}
	err := json.Unmarshal(params, &cancelled)
	if request := b.requests[string(cancelled.ID)]; request != nil && err == nil {
		request.fault = failure(codeRequestCancelled, "the request was cancelled")
	}
}

// batchReader passes on together the messages that arrived together. A nil message marks the end.
type batchReader struct {
	in    io.Reader
	inbox *inbox
	batch []*incoming
}

func (r *batchReader) run() {
	frames := bufio.NewReaderSize(r, 64<<10)
	for r.readFrame(frames) == nil {
		continue
	}
	r.batch = append(r.batch, nil)
	r.deliver()
}

// readFrame adds the next message to the batch. It fails only when the stream does.
func (r *batchReader) readFrame(frames *bufio.Reader) error {
	length, err := readHeader(frames)
	if err != nil {
		return err
	}
	weight := min(max(length, 0), readAhead-messageCost) + messageCost
	r.reserve(weight)
	switch {
	case length < 0:
		r.add(&incoming{fault: failure(codeParseError, "the header has no valid Content-Length")}, weight)
		return nil
	case length > MaxMessage:
		r.add(&incoming{fault: errOversized}, weight)
		_, err = io.CopyN(io.Discard, frames, length)
		return err
	}
	data := make([]byte, length)
	_, err = io.ReadFull(frames, data)
	if err == nil {
		r.add(decode(data), weight)
	}
	return err
}

func (r *batchReader) add(message *incoming, weight int64) {
	message.weight = weight
	r.batch = append(r.batch, message)
}

// Read is called when the buffered input is used up.
func (r *batchReader) Read(buffer []byte) (int, error) {
	r.deliver()
	return r.in.Read(buffer)
}

func (r *batchReader) deliver() {
	if len(r.batch) == 0 {
		return
	}
	r.inbox.batches <- r.batch
	r.batch = nil
	// This lets the server run at once on this thread. Waking another takes longer than a hover does.
	runtime.Gosched()
}

// reserve waits for the room that a message needs.
func (r *batchReader) reserve(weight int64) {
	if !r.inbox.space.TryAcquire(weight) {
		r.deliver()
		_ = r.inbox.space.Acquire(context.Background(), weight) // Only a context can make it fail.
	}
}
