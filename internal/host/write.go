package host

import (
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

// Rewrite is [RewriteAll] for one file. Its errors do not repeat the path.
func Rewrite(osPath, old, text string) error {
	return Cause(RewriteAll([]Change{{Path: osPath, Old: old, New: text}}))
}

// RewriteAll makes all of the changes, or none. Its error is an [fs.PathError] for the file at fault.
//
// A file keeps its mode, owner, ACLs, extended attributes, hard links and symbolic links. Where a
// new file can have all of those, it replaces the old one atomically. Other files are written in place.
func RewriteAll(changes []Change) error {
	writes := make([]write, len(changes))
	defer func() {
		for _, w := range writes {
			w.discard()
		}
	}()
	if err := prepareAll(writes, changes); err != nil {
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
func prepareAll(writes []write, changes []Change) error {
	var group errgroup.Group
	group.SetLimit(64)
	for i, change := range changes {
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
	return group.Wait()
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
		if err := Rewrite(w.Path, w.New, w.Old); err != nil {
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
	target := w.Path
	if LinkTarget(target) != "" {
		target = Native(RealPath(target))
	}
	w.target = target
	info, err := statRegular(target)
	if err != nil {
		return nil, err
	}
	if info.Mode()&0o222 == 0 {
		return nil, ErrReadOnly
	}
	// A rename would also replace a file that this user may not write.
	file, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	file.Close()
	if !w.isUnchanged() {
		return nil, ErrChanged
	}
	return newReplacement(target, info), nil
}

func (w *write) isUnchanged() bool {
	current, err := ReadFile(w.target)
	return err == nil && current == w.Old
}

func (w *write) commit() error {
	if !w.isUnchanged() {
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

func (w *write) discard() {
	if w.draft != "" {
		os.Remove(w.draft)
	}
}
