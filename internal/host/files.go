package host

import (
	"io/fs"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const (
	// cacheBudget bounds the bytes that a disk keeps; entryCost is charged for each file besides its text.
	cacheBudget = 32 << 20
	entryCost   = 1 << 10
)

// NewFiles returns the real disk. It keeps the texts that it has read for as long as the
// files stay the same, and is safe for concurrent use.
func NewFiles() files.System { return &disk{texts: map[string]cachedText{}} }

type disk struct {
	mutex sync.Mutex
	texts map[string]cachedText
	// spent is the cost of all texts that were added since the cache was last emptied.
	spent int
}

type cachedText struct {
	text string
	info fs.FileInfo
	// isYoung says that the file was read too soon after a change for its time to be trusted.
	isYoung bool
}

func (c cachedText) isCurrent(info fs.FileInfo) bool {
	return !c.isYoung && c.info.ModTime().Equal(info.ModTime()) && c.info.Size() == info.Size() &&
		c.info.Mode() == info.Mode() && os.SameFile(c.info, info)
}

func (d *disk) Read(path string) (string, error) {
	info, err := statRegular(Native(path))
	if err != nil {
		return "", err
	}
	if info.Size() > files.MaxSize {
		return "", files.ErrTooLarge
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	cached, held := d.texts[path]
	if held && cached.isCurrent(info) {
		return cached.text, nil
	}
	text, err := readRegular(Native(path), info.Size())
	if len(text) > files.MaxSize {
		return "", files.ErrTooLarge
	}
	if err != nil {
		return "", err
	}
	if held && text == cached.text {
		text = cached.text // All the configs that share a file then hold one copy of it.
	} else {
		d.spent += len(text) + entryCost
	}
	d.texts[path] = cachedText{text, info, mayChangeUnnoticed(info.ModTime())}
	if d.spent > cacheBudget {
		clear(d.texts)
		d.spent = 0
	}
	return text, nil
}

// mayChangeUnnoticed reports whether a file could change again and keep its time. Times with no fraction of a second
// come from a file system that counts in steps of up to two seconds.
func mayChangeUnnoticed(modified time.Time) bool {
	step := 50 * time.Millisecond
	if modified.Nanosecond() == 0 {
		step = 2 * time.Second
	}
	return time.Since(modified) <= step
}

func (*disk) Mode(path string) (fs.FileMode, error) {
	info, err := os.Stat(Native(path))
	if err != nil {
		return 0, Cause(err)
	}
	if runtime.GOOS == "windows" { // Access is a matter of ACLs there, and these bits are made up.
		return info.Mode() &^ 0o077, nil
	}
	return info.Mode(), nil
}

func (*disk) List(dir string) ([]string, error) {
	names, _, err := Directories{}.ReadDir(dir)
	return names, err
}

// Subdirectories implements [files.SubdirectoryLister].
func (*disk) Subdirectories(dir string) ([]string, error) {
	entries, err := os.ReadDir(Native(dir))
	if err != nil {
		return nil, Cause(err)
	}
	var names []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

func (*disk) Same(a, b string) bool {
	if a == b {
		return true
	}
	// Callers name second the path that is more likely to be missing.
	second, err := os.Stat(Native(b))
	if err != nil {
		return false
	}
	first, err := os.Stat(Native(a))
	return err == nil && os.SameFile(first, second)
}
