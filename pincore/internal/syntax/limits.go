package syntax

import (
	"fmt"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	// MaxDepth limits the nesting of arrays, tables and dotted keys.
	MaxDepth = 128
	// MaxDiagnostics is how many diagnostics a file keeps.
	MaxDiagnostics = 1000
	// maxMistakes is how many syntax errors end the parse. A text with so many is no config.
	maxMistakes = 10 * MaxDiagnostics
	// maxValues bounds memory. A file of harnesses reaches its size limit well before this one.
	maxValues = 1_000_000
)

// AddError records a mistake, or only counts it once there are too many.
func (t *Tree) AddError(mistake diag.Diagnostic) {
	if len(t.Errors) < MaxDiagnostics {
		mistake.Severity = diag.Error
		t.Errors = append(t.Errors, mistake)
		return
	}
	t.Omitted++
	if t.Omitted == maxMistakes-MaxDiagnostics {
		t.refuseLimit(mistake.Range.Start, "this passes the limit of %d syntax errors", maxMistakes)
	}
}

// Refuse gives up on the text, with the reason, unless it has been given up on already.
func (t *Tree) Refuse(code diag.Code, at diag.Range, message, help string) {
	if t.Refused {
		return
	}
	t.Refused = true
	if len(t.Errors) == MaxDiagnostics {
		t.Errors, t.Omitted = t.Errors[:MaxDiagnostics-1], t.Omitted+1
	}
	refusal := diag.Diagnostic{Code: code, Severity: diag.Error, Range: at, Message: message, Help: help}
	t.Errors = append(t.Errors, refusal)
}

func (t *Tree) refuseLimit(offset int, format string, limit int) {
	message := fmt.Sprintf(format, limit) + ", so the file was not checked"
	t.Refuse(diag.LimitExceeded, diag.Range{Start: offset, End: offset}, message, "simplify it, or split it into drop-ins")
}

func (t *Tree) refuseDepth(offset int) {
	t.refuseLimit(offset, "this nests deeper than the limit of %d levels", MaxDepth)
}

// withinLimits refuses the text if the statement at start would pass a limit. It runs before go-toml
// does, because go-toml allows nesting that overflows a browser's stack, and has no limit on memory.
func (p *parser) withinLimits(start int) bool {
	// Most lines are too short for a deep key, and open no array or inline table.
	second := min(start+1, len(p.Text))
	line := p.Text[second:p.NextLine(second)]
	isSimple := len(line) < MaxDepth && strings.IndexByte(line, '[') < 0 && strings.IndexByte(line, '{') < 0
	if isSimple && p.values < maxValues {
		return !p.Refused
	}
	key := start
	for key < start+len("[[") && p.at(key) == '[' {
		key++
	}
	end, depth := p.scanKey(p.skipSpace(key))
	values := 0
	if open := p.skipSpace(end + 1); p.at(end) == '=' && (p.at(open) == '[' || p.at(open) == '{') {
		var nesting int
		nesting, values = p.measure(open)
		depth = max(depth, nesting)
	}
	switch {
	case depth > MaxDepth:
		p.refuseDepth(start)
	case p.values+values > maxValues:
		p.refuseLimit(start, "this passes the limit of %d keys and values in a file", maxValues)
	}
	return !p.Refused
}

// measure gives the depth of the array or inline table at offset, and about how many values it holds.
// It stops where the parser is sure to, so that unclosed brackets cost no more than their lines.
func (p *parser) measure(offset int) (deepest, values int) {
	var open [MaxDepth]byte
	depth, assigned := 0, false
	for ; offset < len(p.Text); offset++ {
		switch c := p.Text[offset]; c {
		case '"', '\'':
			end, closed := p.stringEnd(offset)
			if !closed {
				return deepest, values
			}
			offset = end - 1
		case '#':
			offset = p.LineEnd(offset)
		case ',':
			values, assigned = values+1, false
		case '.':
			if open[depth-1] == '{' && !assigned {
				values++
			}
		case '=':
			if assigned || open[depth-1] == '[' {
				return deepest, values
			}
			assigned = true
		case '[', '{':
			if depth > 0 && open[depth-1] == '{' && !assigned {
				return deepest, values
			}
			deepest = max(deepest, depth+1)
			if deepest > MaxDepth {
				return deepest, values
			}
			open[depth] = c
			depth++
			values, assigned = values+1, false
		case ']', '}':
			depth--
			if depth == 0 {
				return deepest, values
			}
			assigned = true
		}
	}
	return deepest, values
}
