package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sync/errgroup"
)

// The reasons for which a file is left alone, besides the system's own.
var (
	ErrChanged  = errors.New("it changed after it was read")
	ErrReadOnly = errors.New("it is read-only")
)

// Change is a new text for the file at Path, which held Old when it was read.
type Change struct{ Path, Old, New string }

// RewriteAll makes all of the changes, or none. Its error is an [fs.PathError] for the file at fault, or the
// cause of the context's end. Once the first file is in place, the context no longer stops it.
//
// A file keeps its mode, owner, ACLs, extended attributes, hard links and symbolic links. Where a
// new file can have all of those, it replaces the old one atomically. Other files are written in place.
func RewriteAll(ctx context.Context, changes []Change) error {
	writes := make([]write, len(changes))
	defer func() {
		for _, w := range writes {
			if w.draft != "" {
				os.Remove(w.draft)
			}
		}
	}()
	if err := prepareAll(ctx, writes, changes); err != nil {
		return err
	}
	for i := range writes {
		if err := writes[i].commit(); err != nil {
			return writes[i].failure(undo(writes[:i], Cause(err)))
		}
	}
	return nil
}

// prepareAll waits for the disk on several drafts at once, since that takes most of the time.
func prepareAll(ctx context.Context, writes []write, changes []Change) error {
	var group errgroup.Group
	group.SetLimit(64)
	for i, change := range changes {
		if ctx.Err() != nil {
			break
		}
		w := &writes[i]
		w.Change = change
		draft, err := w.prepare()
		if err != nil {
			_ = group.Wait() // One reason to refuse is enough.
			return w.failure(err)
		}
		if draft != nil {
			w.draft = draft.Name()
			group.Go(func() error { return w.failure(fill(draft, w.New)) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

func fill(draft *os.File, text string) error {
	defer draft.Close()
	if _, err := draft.WriteString(text); err != nil {
		return err
	}
	return draft.Sync()
}

// undo restores the files that were written before a failure, and returns the failure.
func undo(written []write, cause error) error {
	for _, w := range written {
		reverse := []Change{{Path: w.Path, Old: w.New, New: w.Old}}
		if err := Cause(RewriteAll(context.Background(), reverse)); err != nil {
			cause = fmt.Errorf("%w; %s keeps its new text, since restoring it failed: %w", cause, w.Path, err)
		}
	}
	return cause
}

// write is a change on its way to the disk.
type write struct {
	Change
	// target is Path or, if that is a link, the file that it leads to.
	target string
	// draft is the complete new file, or "" if the target is written in place.
	draft string
}

func (w *write) failure(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "rewrite", Path: w.Path, Err: Cause(err)}
}

// prepare finds the reasons to refuse. It returns an empty draft, or nil if the file must be written in place.
func (w *write) prepare() (*os.File, error) {
	// A link among the directories does not matter, since a rename follows it too.
	w.target = w.Path
	if LinkTarget(w.Path) != "" {
		w.target = Native(RealPath(w.Path))
	}
	info, err := statWritable(w.target)
	if err != nil {
		return nil, err
	}
	if !w.holds(w.Old) {
		return nil, ErrChanged
	}
	return newReplacement(w.target, info), nil
}

// CheckWritable returns the reason why [RewriteAll] would refuse a file whatever it holds, or nil.
func CheckWritable(osPath string) error {
	_, err := statWritable(osPath)
	return Cause(err)
}

func statWritable(osPath string) (fs.FileInfo, error) {
	info, err := statRegular(osPath)
	if err != nil {
		return nil, err
	}
	if info.Mode()&0o222 == 0 {
		return nil, ErrReadOnly
	}
	// A rename would also replace a file that this user may not write.
	file, err := os.OpenFile(osPath, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, file.Close()
}

func (w *write) holds(text string) bool {
	current, err := ReadFile(w.target)
	return err == nil && current == text
}

func (w *write) commit() error {
	// An earlier change may have reached the file, through a hard link.
	if !w.holds(w.Old) && !w.holds(w.New) {
		return ErrChanged
	}
	if w.draft == "" {
		return w.writeInPlace()
	}
	if err := os.Rename(w.draft, w.target); err != nil {
		return err
	}
	w.draft = ""
	return nil
}

func (w *write) writeInPlace() error {
	file, err := os.OpenFile(w.target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := overwrite(file, w.New); err != nil {
		_ = overwrite(file, w.Old) // The old text needs no more space than the file has.
		return err
	}
	return nil
}

// overwrite truncates last, so that a daemon which reloads meanwhile never finds an empty config.
func overwrite(file *os.File, text string) error {
	if _, err := file.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(text))); err != nil {
		return err
	}
	return file.Sync()
}
