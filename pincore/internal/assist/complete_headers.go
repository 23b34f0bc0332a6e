package assist

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// headers offers whole names between a header's brackets.
func (c *completion) headers() {
	name := diag.Range{Start: c.Path[0].Range.Start, End: c.Path[len(c.Path)-1].Range.End}
	if c.Brackets == "" || !name.Contains(c.Offset) {
		return
	}
	into := slot{Range: name}
	for _, repair := range c.Repairs {
		into.suffix += repair.Text
	}
	switch inFirst := c.Path[0].Range.Contains(c.Offset); {
	case c.Brackets == "[[":
		c.arrayHeaders(c.withClosingBrackets(into))
	case inFirst && len(c.Path) > 1 && c.file.Format.Root == nil:
		c.firstWords(into)
	default:
		into = c.withClosingBrackets(into)
		c.pinHeaders(into)
		c.tableHeaders(into, inFirst)
	}
}

// withClosingBrackets takes the brackets that follow a slot into it, so that the cursor ends after them.
func (c *completion) withClosingBrackets(into slot) slot {
	closing := strings.Repeat("]", len(c.Brackets))
	if into.suffix == "" && strings.HasPrefix(c.tree.Text[into.End:], closing) {
		into.End, into.suffix = into.End+len(closing), closing
	}
	return into
}

// kinds lists the top-level tables that the file's scope takes.
func (c *completion) kinds() []*schema.Table {
	return slices.DeleteFunc(slices.Clone(c.file.Format.Tables), func(kind *schema.Table) bool {
		// A file that may be a project file becomes one by saying [project].
		return !slices.Contains(kind.In, c.file.Scope) && (kind != schema.ProjectTable || c.file.Basis != load.Unclear)
	})
}

// pinHeaders offers the pins that the file's harnesses lack, the nearest above first.
func (c *completion) pinHeaders(into slot) {
	// Above a client, the header is a harness's own, and the user is typing its name.
	if c.Section.Table.Child("harness") != nil {
		return
	}
	var above, below []*config.Table
	for _, harness := range c.file.Tables {
		switch {
		case harness.Schema != schema.Harness || harness.Bare || harness.DuplicateOf != nil ||
			harness.Node == c.Section.Table:
		case harness.Pin != nil && harness.Pin.Node != c.Section.Table:
		case !canBePinned(harness) || !c.isFree(schema.Harness.Name, harness.Name, schema.Pin.Name):
		case harness.Node.Start < c.Offset:
			above = append(above, harness)
		default:
			below = append(below, harness)
		}
	}
	slices.Reverse(above)
	for _, harness := range append(above, below...) {
		path := pinPath(harness)
		c.add(into, editor.Completion{Label: path, Kind: editor.CompleteTable}, path)
	}
}

func (c *completion) tableHeaders(into slot, inFirst bool) {
	if root := c.file.Format.Root; root != nil {
		c.nestedHeaders(into, root, nil)
	}
	for _, kind := range c.kinds() {
		// Past the first word of such a header, the user is typing a name of their own.
		if inFirst || !kind.Named {
			c.header(into, kind, kind.Name)
		}
		if !kind.Named {
			c.nestedHeaders(into, kind, []string{kind.Name})
		}
	}
}

// nestedHeaders offers the tables inside the one at path.
func (c *completion) nestedHeaders(into slot, kind *schema.Table, path []string) {
	for i := range kind.Keys {
		key := &kind.Keys[i]
		below := append(slices.Clip(path), key.Name)
		switch {
		case key.Status != schema.Current:
		case key.Type == schema.SubTable:
			c.header(into, key.Table, below...)
			c.nestedHeaders(into, key.Table, below)
		case key.Type == schema.TableMap && !c.isPast(len(below)):
			c.header(into, key.Table, below...)
		case key.Type == schema.TableArray:
			c.arrayHeader(c.withDoubledBrackets(into), key, below...)
		case key.Type == schema.StringMap && c.file.Format.Root != nil:
			c.header(into, &schema.Table{Header: strings.Join(below, "."), Doc: key.Doc}, below...)
		}
	}
}

// isPast reports whether the header at the cursor has more than length keys, and the cursor is not in the first.
func (c *completion) isPast(length int) bool {
	return len(c.Path) > length && !c.Path[0].Range.Contains(c.Offset)
}

// withDoubledBrackets turns a slot in [ ] into one in [[ ]]. TOML allows no space between the two brackets of a pair.
func (c *completion) withDoubledBrackets(into slot) slot {
	before := strings.TrimRight(c.tree.Text[:into.Start], " \t")
	if into.prefix == "" && len(before) < into.Start {
		into.also = append(into.also, syntax.Insert(len(before)-len("["), "["))
	} else {
		into.prefix += "["
	}
	after := strings.TrimLeft(c.tree.Text[into.End:], " \t")
	if closing := len(c.tree.Text) - len(after); into.suffix == "" && closing > into.End {
		into.also = append(into.also, syntax.Insert(closing+len("]"), "]"))
	} else {
		into.suffix = "]" + into.suffix
	}
	return into
}

// header offers the table at a path, followed by an unused name if its kind has names.
func (c *completion) header(into slot, kind *schema.Table, path ...string) {
	text := snippet{enabled: c.options.Snippets}
	text.text(strings.Join(path, "."))
	if kind.Named {
		name := c.unusedName(kind, path)
		text.text(".")
		text.stop(name)
		path = append(path, name)
	}
	if !c.isFree(path...) {
		return
	}
	if end := c.tree.LineEnd(c.Offset); strings.Trim(c.tree.Text[into.End:end], "] \t") == "" && !c.hasKeys() {
		into.End, into.suffix = end, ""
		text.text("]")
		c.writeRequired(&text, kind)
	}
	item := editor.Completion{
		Label: strings.Trim(kind.Header, "[]"), Kind: editor.CompleteTable, Doc: kind.Doc, Snippet: text.enabled,
	}
	c.add(into, item, text.String())
}

// unusedName finds a name for a new table under path.
func (c *completion) unusedName(kind *schema.Table, path []string) string {
	name := "name"
	for number := 2; c.file.Config.Find(kind, name) != nil || c.tree.Lookup(append(path, name)...) != nil; number++ {
		name = "name-" + strconv.Itoa(number)
	}
	return name
}

// hasKeys reports whether the section at the cursor has any that parse.
func (c *completion) hasKeys() bool {
	for node := range c.tree.TableAt(c.Offset).Statements() {
		if node.Kind != syntax.Broken {
			return true
		}
	}
	return false
}

// writeRequired writes a line for each key that a new table of the kind must have.
func (c *completion) writeRequired(text *snippet, kind *schema.Table) {
	for i := range kind.Keys {
		if key := &kind.Keys[i]; key.Required {
			text.text(c.tree.Newline() + key.Name + " = ")
			writeSample(text, c.bound(kind, nil, nil), key)
		}
	}
}

func (c *completion) arrayHeaders(into slot) {
	offerArrays := func(kind *schema.Table, path ...string) {
		for i := range kind.Keys {
			if key := &kind.Keys[i]; key.Type == schema.TableArray {
				c.arrayHeader(into, key, append(slices.Clip(path), key.Name)...)
			}
		}
	}
	if root := c.file.Format.Root; root != nil {
		offerArrays(root)
	}
	for _, kind := range c.kinds() {
		if !kind.Named {
			offerArrays(kind, kind.Name)
		}
	}
}

func (c *completion) arrayHeader(into slot, key *schema.Key, path ...string) {
	existing := c.tree.Lookup(path...)
	isNew := existing == nil && c.isFree(path...)
	if isNew || existing != nil && existing.Kind == syntax.Array && existing.Form == syntax.Headed {
		name := strings.Join(path, ".")
		c.add(into, editor.Completion{Label: name, Kind: editor.CompleteTable, Doc: key.Doc}, name)
	}
}

// firstWords offers the kinds for a header that has its name already, and keeps the name.
func (c *completion) firstWords(whole slot) {
	into := slot{Range: c.Range}
	if whole.suffix != "" {
		into = slot{Range: whole.Range, suffix: c.tree.Text[c.Range.End:whole.End] + whole.suffix}
	}
	path := make([]string, len(c.Path))
	for i, key := range c.Path {
		path[i] = key.Name
	}
	for _, kind := range c.kinds() {
		path[0] = kind.Name
		if kind.Named && c.isFree(path...) {
			item := editor.Completion{Label: kind.Name, Kind: editor.CompleteTable, Doc: kind.Doc}
			item.Filter = c.quoted(kind.Name)
			c.add(into, item, kind.Name)
		}
	}
}

// isFree reports whether TOML would let the header at the cursor define the table at path.
func (c *completion) isFree(path ...string) bool {
	for length := 1; length <= len(path); length++ {
		switch node := c.tree.Lookup(path[:length]...); {
		case node == nil, c.Section != nil && node == c.Section.Table:
			return true
		case node.Kind != syntax.Table, node.Form == syntax.Literal:
			return false
		case length == len(path) && node.Form != syntax.Implied:
			return false
		}
	}
	return true
}
