package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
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

// treeOf returns the files below source, as they are to lie below name in a package.
func treeOf(name, source string) (files []file) {
	check(fs.WalkDir(os.DirFS(source), ".", func(relative string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, file{path.Join(name, relative), plain, readFile(source, relative)})
		}
		return err
	}))
	return files
}

func writeDirectory(directory string, files []file) {
	for _, f := range files {
		target := filepath.Join(directory, f.name)
		check(os.MkdirAll(filepath.Dir(target), 0o755))
		check(os.WriteFile(target, f.data, f.mode))
	}
}

// writeTar writes an archive to dist that unpacks into one directory, called name.
func writeTar(name string, files []file) {
	out := must(os.Create(filepath.Join(dist, name+".tar.gz")))
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	now := time.Now().Truncate(time.Second)
	for _, f := range files {
		header := tar.Header{Name: path.Join(name, f.name), Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: now}
		check(archive.WriteHeader(&header))
		must(archive.Write(f.data))
	}
	check(errors.Join(archive.Close(), compressed.Close(), out.Close()))
}

// writeZip is [writeTar] for Windows.
func writeZip(name string, files []file) {
	out := must(os.Create(filepath.Join(dist, name+".zip")))
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := zip.FileHeader{Name: path.Join(name, f.name), Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(f.mode)
		entry := must(archive.CreateHeader(&header))
		must(entry.Write(f.data))
	}
	check(errors.Join(archive.Close(), out.Close()))
}
