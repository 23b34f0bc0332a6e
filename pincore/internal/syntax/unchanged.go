package syntax

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// An edit leaves most sections as they were. They are copied from the tree of the earlier text, which takes half the
// time of parsing them. A copied header is opened like any other, so TOML's rules between tables are never skipped.
// FuzzEarlierTree checks that the result equals that of a plain parse.

// copyUnchanged copies the statements below the latest header, and the sections after it, as far as they have not
// changed. It returns where parsing goes on.
func (p *parser) copyUnchanged() (end int) {
	earlier := p.options.Earlier
	for {
		header := &p.Headers[len(p.Headers)-1]
		header.End = header.Range.End
		section := p.findUnchanged(header)
		if section == 0 {
			break
		}
		same := &earlier.Headers[section-1]
		shift := header.Range.Start - same.Range.Start
		header.End = same.End + shift
		p.copyChildren(same.Table, header.Table, shift)
		within := earlier.SectionRange(section)
		p.Comments = appendShifted(p.Comments, startingIn(earlier.Comments, within), shift)
		p.Multiline = appendShifted(p.Multiline, startingIn(earlier.Multiline, within), shift)
		if section == len(earlier.Headers) {
			break
		}
		p.copyHeader(&earlier.Headers[section], shift)
	}
	end = p.Headers[len(p.Headers)-1].End
	p.seek(end, len(p.Text))
	return end
}

func (p *parser) copyHeader(same *Header, shift int) {
	header := Header{Range: same.Range.Shifted(shift), Keys: p.headerKeys.Take(len(same.Keys)), Array: same.Array}
	for i, key := range same.Keys {
		at := key.Range.Shifted(shift)
		header.Keys[i] = Key{Name: p.inNewText(key.Name, at), Range: at}
	}
	p.openHeader(&header)
	p.startSection(header)
}

// findUnchanged returns the number of an earlier section whose statements would parse the same way here, or 0.
func (p *parser) findUnchanged(header *Header) int {
	earlier := p.options.Earlier
	if earlier.Refused || earlier.Template != nil || p.Refused {
		return 0
	}
	// A statement could clash with an entry that the table has already.
	if header.Broken || header.Table.First != nil {
		return 0
	}
	// A section has usually kept its number, or else its distance from the end of the text.
	start := header.Range.Start
	if section := len(p.Headers); p.repeatsSection(section, start) {
		return section
	}
	if section := earlier.SectionAt(start + len(earlier.Text) - len(p.Text)); p.repeatsSection(section, start) {
		return section
	}
	return 0
}

// repeatsSection reports whether the text at start is that of an earlier section with no mistake.
func (p *parser) repeatsSection(section, start int) bool {
	earlier := p.options.Earlier
	if section == 0 || section > len(earlier.Headers) {
		return false
	}
	if header := &earlier.Headers[section-1]; header.Broken || header.hasMistake {
		return false
	}
	// The next header's line counts too. It is copied with this section, and runsIntoNextString reads it.
	at := earlier.SectionRange(section)
	at.End = earlier.NextLine(at.End)
	text := earlier.Slice(at)
	if p.values+len(text) >= maxValues {
		return false // The parser has to find out where the limit is passed.
	}
	if at.End == len(earlier.Text) {
		return p.Text[start:] == text
	}
	return strings.HasPrefix(p.Text[start:], text)
}

// copyChildren copies the entries of a table or the items of an array, except those that later headers added.
func (p *parser) copyChildren(from, to *Node, shift int) {
	var last *Node
	for child := from.First; child != nil; child = child.Next {
		if child.Form >= Headed {
			continue
		}
		node := p.newNode()
		node.Kind, node.Form = child.Kind, child.Form
		node.Start, node.Range = child.Start+shift, child.Range.Shifted(shift)
		node.Text = p.inNewText(child.Text, node.Range)
		if to.Kind == Array {
			link(to, last, node)
		} else {
			node.KeyRange = child.KeyRange.Shifted(shift)
			node.Key = p.inNewText(child.Key, node.KeyRange)
			p.attach(to, last, node)
		}
		if child.First != nil {
			p.copyChildren(child, node, shift)
		}
		last = node
	}
}

// inNewText returns the same string without a pointer into the earlier text, which would keep all of that in memory.
func (p *parser) inNewText(decoded string, at diag.Range) string {
	if shared, isShared := p.sharedText(at, len(decoded)); isShared {
		return shared
	}
	return decoded
}

func appendShifted(list, ranges []diag.Range, shift int) []diag.Range {
	for _, r := range ranges {
		list = append(list, r.Shifted(shift))
	}
	return list
}
