package host

import "os"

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
