package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
)

// batch gathers all that a command writes, so that it is written as a whole.
type batch struct {
	tree    *ws.Tree
	changes []host.Change
	// names says how the user would spell each change's path.
	names map[string]string
	// seen holds the real paths of the files that have been looked at.
	seen map[string]bool
}

// treeOf returns the tree that a command's paths name.
func treeOf(arguments ...string) *ws.Tree {
	tree := ws.NewTree(ws.NewLinks(host.Directories{}).RealPath)
	for _, argument := range arguments {
		switch {
		case argument == stdinArgument:
		case isDirectory(argument):
			tree.AddDirectory(host.Slash(argument))
		default:
			tree.AddFile(host.Slash(argument))
		}
	}
	return tree
}

func newBatch(arguments ...string) *batch {
	return &batch{tree: treeOf(arguments...), names: map[string]string{}, seen: map[string]bool{}}
}

// checkInside fails for a file outside the tree that the user named.
func (b *batch) checkInside(path string) error {
	if b.tree.Holds(path) {
		return nil
	}
	if realPath := host.RealPath(path); realPath != path {
		return fmt.Errorf("it leads to %s, outside the tree that was named", inert.Text(host.Native(realPath)))
	}
	return errors.New("it lies outside the tree that was named")
}

// takes reports whether a file is the command's to change, and is met for the first time. It says why it is not.
func (b *batch) takes(name, path string) bool {
	realPath := host.RealPath(path)
	if b.seen[realPath] {
		return false
	}
	b.seen[realPath] = true
	err := b.checkInside(path)
	if err != nil {
		fmt.Fprintf(os.Stderr, "Left %s as it is: %v; name it to have it changed.\n", inert.Text(name), err)
	}
	return err == nil
}

// add plans a new text for a file, unless the file cannot be written.
func (b *batch) add(name, path, old, text string) error {
	osPath := host.Native(path)
	if err := host.CheckWritable(osPath); err != nil {
		return err
	}
	b.changes = append(b.changes, host.Change{Path: osPath, Old: old, New: text})
	b.names[osPath] = name
	return nil
}

// write writes all files or none, and prints a line in the given format with the name of each.
// An interrupt that comes too late to stop it has no effect.
func (b *batch) write(out io.Writer, format string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	err := host.RewriteAll(ctx, b.changes)
	if failure, isOfFile := errors.AsType[*fs.PathError](err); isOfFile {
		err = pathError(b.names[failure.Path], failure.Err)
	}
	if err != nil {
		return fmt.Errorf("nothing was written: %w", err)
	}
	for _, change := range b.changes {
		if _, err := fmt.Fprintf(out, format+"\n", inert.Text(b.names[change.Path])); err != nil {
			return err
		}
	}
	return nil
}
