package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// batch gathers all that a command writes, so that it is written as a whole.
type batch struct {
	// roots are the real paths of the directories that the user named. Nothing outside them is written.
	roots   []string
	changes []host.Change
	// names says how the user would spell each change's path.
	names map[string]string
	// seen holds the real paths of the files that have been looked at.
	seen map[string]bool
}

// newBatch takes the command's paths. A file stands for its directory, and a link for that of its target too.
func newBatch(arguments ...string) *batch {
	b := &batch{names: map[string]string{}, seen: map[string]bool{}}
	for _, argument := range arguments {
		switch {
		case argument == stdinArgument:
		case isDirectory(argument):
			b.roots = append(b.roots, host.RealPath(argument))
		default:
			b.roots = append(b.roots, host.RealPath(filepath.Dir(argument)), files.Dir(host.RealPath(argument)))
		}
	}
	return b
}

// allowConfig is for a config of which the user named one file. A drop-in stands for the main file above it, and
// the daemon's own main file for all that the daemon reads through it.
func (b *batch) allowConfig(config *pincore.Config, options pincore.Options) {
	if mainDir := files.Dir(config.Files[0].Path); host.IsBelow(mainDir, config.Entry.Path) {
		b.roots = append(b.roots, host.RealPath(mainDir))
	}
	if config.Entry.Path == options.Env.GlobalPath() {
		for _, file := range config.ConfigFiles() {
			b.roots = append(b.roots, files.Dir(host.RealPath(file.Path)))
		}
		b.roots = slices.Compact(b.roots)
	}
}

// checkInside fails for a file outside the tree that the user named.
func (b *batch) checkInside(path string) error {
	realPath := host.RealPath(path)
	if slices.ContainsFunc(b.roots, func(root string) bool { return host.IsBelow(root, realPath) }) {
		return nil
	}
	if realPath != path {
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
