package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

const (
	plain      fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

// contents gathers a package's files. It keeps errors until the package is written, so that
// a package reads as a plain list.
type contents struct {
	files []file
	err   error
}

// add takes what produce returns as the file called name.
func (c *contents) add(name string, mode fs.FileMode, produce func() ([]byte, error)) {
	data, err := produce()
	c.files = append(c.files, file{name, mode, data})
	c.err = errors.Join(c.err, err)
}

func (c *contents) addFile(name string, mode fs.FileMode, source string) {
	c.add(name, mode, func() ([]byte, error) { return os.ReadFile(source) })
}

func (c *contents) addTree(name, source string) {
	err := fs.WalkDir(os.DirFS(source), ".", func(relative string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			c.addFile(path.Join(name, relative), plain, filepath.Join(source, relative))
		}
		return err
	})
	c.err = errors.Join(c.err, err)
}

func (c *contents) writeDirectory(directory string) error {
	if c.err != nil {
		return c.err
	}
	for _, f := range c.files {
		target := filepath.Join(directory, f.name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(target, f.data, f.mode); err != nil {
			return err
		}
	}
	return nil
}
