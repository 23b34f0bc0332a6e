package reference

import (
	"fmt"
	"path"
	"strings"
)

const usualFile = "harness.toml"

// Text is the rule as `pin-lsp explain` prints it.
func (r Rule) Text() string {
	heading := fmt.Sprintf("%s (%s)\n\n%s\n\n", r.Code, r.Code.Severity(), r.Summary)
	return heading + r.body(func(caption string, file File) string {
		var block strings.Builder
		if caption != "" {
			block.WriteString("  " + caption + ":\n")
		}
		for line := range strings.Lines(file.Text) {
			block.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
		}
		return block.String()
	})
}

// Markdown is the rule's reason and examples.
func (r Rule) Markdown() string {
	return r.body(func(caption string, file File) string {
		if caption != "" {
			caption = "`" + file.Path + "`" + strings.TrimPrefix(caption, file.Path) + ":\n\n"
		}
		return caption + "```" + strings.TrimPrefix(path.Ext(file.Path), ".") + "\n" + file.Text + "```\n"
	})
}

func (r Rule) body(block func(caption string, file File) string) string {
	example := func(files []File) string {
		var blocks []string
		for _, file := range files {
			caption := file.Path
			if file.Mode != "" {
				caption += ", with mode " + file.Mode
			} else if len(files) == 1 && file.Path == usualFile {
				caption = ""
			}
			blocks = append(blocks, block(caption, file))
		}
		return strings.Join(blocks, "\n")
	}
	return r.Reason + "\n\nThis fails:\n\n" + example(r.Failing) + "\nThis passes:\n\n" + example(r.Passing)
}
