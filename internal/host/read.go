package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// ReadFile returns the text of a regular file. It stops one byte past [files.MaxSize],
// which is enough for the checker to refuse it. Its errors do not repeat the path.
func ReadFile(osPath string) (string, error) {
	info, err := statRegular(osPath)
	if err != nil {
		return "", err
	}
	return readRegular(osPath, info.Size())
}

// ReadStream reads r to its end, or to one byte past [files.MaxSize].
func ReadStream(r io.Reader) (string, error) { return readLimited(r, 32<<10) }

// Cause strips the operation and the path from a file system error.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// statRegular comes before any open, since opening a device can itself have effects.
func statRegular(osPath string) (fs.FileInfo, error) {
	info, err := os.Lstat(osPath)
	if err == nil && !info.Mode().IsRegular() {
		info, err = os.Stat(osPath)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, files.ErrBrokenLink
		}
	}
	switch {
	case err != nil:
		return nil, Cause(err)
	case info.IsDir():
		return nil, files.ErrDirectory
	case !info.Mode().IsRegular():
		return nil, files.ErrIrregular
	}
	return info, nil
}

func readRegular(osPath string, size int64) (string, error) {
	// The flag and the deadline matter only if a pipe has just taken the file's place,
	// or the file is one of the kernel's that wait for data.
	file, err := os.OpenFile(osPath, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", Cause(err)
	}
	defer file.Close()
	_ = file.SetReadDeadline(time.Now().Add(time.Second))
	return readLimited(file, size)
}

func readLimited(r io.Reader, size int64) (string, error) {
	var text strings.Builder
	expected := min(size, files.MaxSize+1)
	text.Grow(int(expected))
	// The default buffer is 32 KiB, which is too much to allocate for each of many small drop-ins.
	buffer := make([]byte, min(expected+512, 8<<10))
	if _, err := io.CopyBuffer(&text, io.LimitReader(r, files.MaxSize+1), buffer); err != nil {
		return "", Cause(err)
	}
	return text.String(), nil
}
