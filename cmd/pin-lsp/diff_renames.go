package main

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// renameSigns tell that a new config is one that is gone, under another name. The surest comes first.
// Each returns keys, and two configs match if they have one in common.
var renameSigns = []func(c report.Checked) []string{
	func(c report.Checked) []string { return []string{wholeText(c)} },
	func(c report.Checked) []string { return harnessKeys(c, files.Dir(c.Files[0].Path)) },
	func(c report.Checked) []string { return harnessKeys(c, "") },
	func(c report.Checked) []string { return []string{files.Dir(c.Files[0].Path)} },
}

func wholeText(c report.Checked) string {
	var text strings.Builder
	for _, file := range c.ConfigFiles() {
		text.WriteString(file.Text)
	}
	return text.String()
}

func harnessKeys(c report.Checked, dir string) (keys []string) {
	for _, harness := range c.Harnesses() {
		keys = append(keys, dir+"/"+harness.Name)
	}
	return keys
}

func lacksASide(c report.Comparison) bool { return c.Before.Config == nil || c.After.Config == nil }

// joinRenamed joins the pairs that lack a side, so that renaming a config does not hide what became weaker.
// Elsewhere holds such pairs from outside the path that the user named. They count only as the missing sides.
func joinRenamed(pairs, elsewhere []report.Comparison) []report.Comparison {
	all := slices.Concat(pairs, elsewhere)
	for _, keysOf := range renameSigns {
		joinMatching(all, keysOf)
	}
	// If one config is new and one is gone, nothing else is needed to match them.
	if left := slices.DeleteFunc(slices.Clone(all), func(c report.Comparison) bool {
		return (c.Before.Config == nil) == (c.After.Config == nil)
	}); len(left) == 2 {
		joinMatching(all, func(report.Checked) []string { return []string{""} })
	}
	return slices.DeleteFunc(all[:len(pairs)], func(c report.Comparison) bool {
		return c.Before.Config == nil && c.After.Config == nil
	})
}

// joinMatching moves both sides into the earlier of two pairs, and leaves the later one empty.
func joinMatching(pairs []report.Comparison, keysOf func(report.Checked) []string) {
	isGone := func(i int) bool { return pairs[i].Before.Config != nil && pairs[i].After.Config == nil }
	gone := map[string][]int{}
	for i := range pairs {
		if isGone(i) {
			for _, key := range keysOf(pairs[i].Before) {
				gone[key] = append(gone[key], i)
			}
		}
	}
	for i := range pairs {
		if pairs[i].Before.Config != nil || pairs[i].After.Config == nil {
			continue
		}
		for _, key := range keysOf(pairs[i].After) {
			for len(gone[key]) > 0 && !isGone(gone[key][0]) {
				gone[key] = gone[key][1:]
			}
			if len(gone[key]) > 0 {
				old := gone[key][0]
				joined := report.Comparison{Before: pairs[old].Before, After: pairs[i].After}
				pairs[min(i, old)], pairs[max(i, old)] = joined, report.Comparison{}
				break
			}
		}
	}
}
