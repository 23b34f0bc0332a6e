package syntax

import (
	"errors"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/batch"
)

// Options adapts the parser to a format. The zero value suits any TOML.
type Options struct {
	// IsArray says whether a header with one double and one single bracket was meant as [[array]].
	// Without it, the opening bracket decides.
	IsArray func(keys []Key) bool
	// StartsHeader says whether a line such as a.b, with no brackets and no value, was meant as a header.
	StartsHeader func(firstWord string) bool
	// TakesHome says whether a key reads a text that starts with "~" as a path from the home directory. Only a
	// template asks. Without it, every key does.
	TakesHome func(key, text string) bool
	// Rendering is set for text that was made from a template.
	Rendering Rendering
	// Earlier may be the tree of an earlier version of the text. It only saves time.
	Earlier *Tree
}

// workingMemory is go-toml's parser, and the copy of the text that it reads. No tree points into it.
type workingMemory struct {
	toml unstable.Parser
	data []byte
}

// spareMemory lets one parse take over that of another. It saves an eighth of the processor time of a diff over
// 1,000 drop-ins.
var spareMemory = sync.Pool{New: func() any { return new(workingMemory) }}

type parser struct {
	*Tree
	*workingMemory
	options Options
	// base is where in the text the TOML parser's input starts.
	base int
	// section is the table that statements go into, and depth its depth.
	section *Node
	depth   int
	values  int

	nodes      batch.Of[Node]
	headerKeys batch.Of[Key]
	keyStack   []Key

	// earlier links an entry to the one with the same key in another branch of a template.
	earlier    map[*Node]*Node
	passedOver *Node
}

// Parse reads any text. What is not TOML is reported in Errors, and leaves the rest intact.
func Parse(text string) *Tree { return Options{}.Parse(text) }

// Parse is the package's [Parse], with the options.
func (o Options) Parse(text string) *Tree {
	tree := NewTree(text)
	if tree.Refused {
		return tree
	}
	p := parser{Tree: tree, workingMemory: spareMemory.Get().(*workingMemory), options: o, section: tree.Root}
	defer spareMemory.Put(p.workingMemory)
	p.data = append(p.data[:0], text...)
	if o.Earlier != nil {
		p.Headers = make([]Header, 0, len(o.Earlier.Headers)+1)
	}

	offset := len(text) - len(strings.TrimPrefix(text, BOM))
	p.seek(offset, len(text))
	for !p.Refused && offset >= 0 {
		offset = p.statement(offset)
	}
	return tree
}

// NewTree returns an empty tree over text, Refused if the text is too large or is not UTF-8 at all.
func NewTree(text string) *Tree {
	tree := &Tree{Text: text, Root: &Node{Kind: Table, Form: Headed}}
	switch head := text[:min(len(text), 4)]; {
	case len(text) > files.MaxSize:
		message := "the file " + files.ErrTooLarge.Error() + ", so it was not checked"
		tree.Refuse(diag.LimitExceeded, diag.Range{}, message, "split it into drop-ins")
	case strings.HasPrefix(head, "\xff\xfe"), strings.HasPrefix(head, "\xfe\xff"), strings.Count(head, "\x00") >= 2:
		const message = "the file is UTF-16 or UTF-32, and must be UTF-8"
		tree.Refuse(diag.TOMLSyntax, diag.Range{}, message, "save it again as UTF-8")
	}
	return tree
}

func (p *parser) seek(start, end int) {
	p.base = start
	p.toml.Reset(p.data[start:end])
}

// statement reads what follows offset, and returns where it ends, or -1 at the end of the text.
func (p *parser) statement(offset int) int {
	start := p.skipBlank(offset)
	if !p.withinLimits(start) {
		return -1
	}
	p.section = p.sectionAt(start)
	parsed := p.toml.NextExpression()
	if !parsed && p.toml.Error() == nil {
		return -1
	}
	var end int
	switch expression := p.toml.Expression(); {
	case !parsed:
		end = p.recover(start, p.failure())
		p.seek(end, len(p.Text))
	case expression.Kind != unstable.KeyValue:
		end = p.header(expression, start)
		if p.options.Earlier != nil {
			return p.copyUnchanged()
		}
	case p.runsIntoNextString(expression):
		end = p.recover(start, failure{offset: len(p.Text)})
		p.seek(end, len(p.Text))
	default:
		value := p.keyValue(expression, p.section, p.depth)
		end = value.Range.End
		written := p.Slice(value.Range)
		if (value.Kind >= Array || isMultiline(written)) && strings.Contains(written, "\n") {
			p.Multiline = append(p.Multiline, value.Range)
		}
	}
	if len(p.Headers) > 0 && end > start {
		p.Headers[len(p.Headers)-1].End = end
	}
	return end
}

func (p *parser) failure() failure {
	var cause *unstable.ParserError
	if !errors.As(p.toml.Error(), &cause) {
		return failure{offset: p.base, reason: p.toml.Error().Error()}
	}
	return failure{offset: p.span(p.toml.Range(cause.Highlight)).Start, reason: cause.Message}
}

func (p *parser) header(expression *unstable.Node, start int) int {
	keys := p.readKeys(expression)
	header := Header{Keys: p.headerKeys.Take(len(keys)), Array: expression.Kind == unstable.ArrayTable}
	copy(header.Keys, keys)
	p.keyStack = p.keyStack[:0]

	header.Range = diag.Range{Start: start, End: p.skipSpace(keys[len(keys)-1].Range.End) + 1}
	if header.Array {
		header.Range.End++
	}
	p.openHeader(&header)
	p.startSection(header)
	return header.Range.End
}

func (p *parser) startSection(header Header) {
	header.AfterBOM = len(p.Headers) == 0 && p.Text[:p.skipSpaceBack(header.Range.Start)] == BOM
	p.Headers = append(p.Headers, header)
	p.section, p.depth = header.Table, len(header.Keys)
}

// readKeys pushes the parts of an expression's key on the key stack, and returns them.
func (p *parser) readKeys(expression *unstable.Node) []Key {
	bottom := len(p.keyStack)
	for parts := expression.Key(); parts.Next(); {
		at := p.span(parts.Node().Raw)
		p.keyStack = append(p.keyStack, Key{Name: p.decoded(at, parts.Node().Data), Range: at})
	}
	return p.keyStack[bottom:]
}

func (p *parser) keyValue(expression *unstable.Node, table *Node, depth int) *Node {
	keys := p.readKeys(expression)
	final := keys[len(keys)-1]
	node := p.newNode()
	node.Key, node.KeyRange, node.Start = final.Name, final.Range, keys[0].Range.Start
	p.value(expression.Value(), node, p.skipSpace(p.skipSpace(final.Range.End)+1), depth+len(keys)-1)
	if !p.Refused {
		p.place(table, keys, node)
	}
	p.keyStack = p.keyStack[:len(p.keyStack)-len(keys)]
	return node
}

// value fills in node. go-toml gives no range for containers, so their ends are scanned for here.
func (p *parser) value(source *unstable.Node, node *Node, start, depth int) {
	if depth > MaxDepth {
		p.refuseDepth(node.Start)
	}
	end := start + 1
	switch source.Kind {
	case unstable.Array:
		node.Kind = Array
		var last *Node
		for items := source.Children(); items.Next(); {
			item := p.newNode()
			item.Start = p.skipSeparator(end)
			p.value(items.Node(), item, item.Start, depth+1)
			link(node, last, item)
			last, end = item, item.Range.End
		}
	case unstable.InlineTable:
		node.Kind = Table
		for entries := source.Children(); entries.Next(); {
			p.skipSeparator(end)
			end = p.keyValue(entries.Node(), node, depth+1).Range.End
		}
	default:
		p.scalar(source, node)
		return
	}
	node.Range = diag.Range{Start: start, End: p.skipSeparator(end) + 1}
}

func (p *parser) span(raw unstable.Range) diag.Range {
	start := p.base + int(raw.Offset)
	return diag.Range{Start: start, End: start + int(raw.Length)}
}

// decoded returns a key or a value that go-toml has decoded.
func (p *parser) decoded(at diag.Range, data []byte) string {
	if shared, isShared := p.sharedText(at, len(data)); isShared {
		return shared
	}
	return string(data)
}

// sharedText finds a decoded key or value in the document's text. It fails if escapes or triple quotes make them differ.
func (p *parser) sharedText(at diag.Range, decodedLength int) (string, bool) {
	switch at.End - at.Start - decodedLength {
	case 0:
		return p.Slice(at), true
	case len(`""`):
		return p.Text[at.Start+1 : at.End-1], true
	}
	return "", false
}

func (p *parser) newNode() *Node {
	p.values++
	return p.nodes.New()
}

func (p *parser) fail(mistake diag.Diagnostic) {
	if len(p.Headers) > 0 {
		p.Headers[len(p.Headers)-1].hasMistake = true
	}
	mistake.Code = diag.TOMLSyntax
	p.AddError(mistake)
}
