package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"time"
)

type format struct {
	extension string
	write     func(out io.Writer, root string, files []file) error
}

var (
	tarFormat = format{".tar.gz", writeTar}
	zipFormat = format{".zip", writeZip}
)

// writeArchive writes an archive to dist that unpacks into one directory, called name.
func (c *contents) writeArchive(name string, as format) error {
	if c.err != nil {
		return c.err
	}
	out, err := os.Create(filepath.Join(dist, name+as.extension))
	if err != nil {
		return err
	}
	return errors.Join(as.write(out, name, c.files), out.Close())
}

func writeTar(out io.Writer, root string, files []file) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	now := time.Now().Truncate(time.Second)
	for _, f := range files {
		header := tar.Header{Name: path.Join(root, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: now}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, root string, files []file) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := zip.FileHeader{Name: path.Join(root, f.name), Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
