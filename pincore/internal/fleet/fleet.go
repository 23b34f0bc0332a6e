// Package fleet is the end of a check: the harnesses, their pins and what else decides where their calls go, as
// frozen and unmasked values. Advice, the policy, diff and the audit are functions of a [Fleet].
//
// A [Value] says what a key may be. Its reader need not know whether a template, a package or a mistake is why.
package fleet

import (
	"iter"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Fleet is one checked config. Nothing in it changes once [Build] has returned.
type Fleet struct {
	// Harnesses is in load order. A name occurs twice only by mistake, or in branches that exclude each other.
	Harnesses []Harness
	// Services holds the forms of the tables besides harnesses that make calls or run programs:
	// [model_api] and [notify].
	Services []Form
	// Unseen holds the places that may declare further harnesses or services.
	Unseen []Influence
	// Skipped has a sentence for each kind of thing that could not be seen.
	Skipped []string
	// HasAllNames is false if a harness may be out of sight, or lost to a mistake.
	HasAllNames bool

	// Policy is nil if there is none. It leaves out the keys that have an error.
	Policy *policy.Policy
	// OtherTerms is how the policy binds what has no name: the services, and what is out of sight.
	OtherTerms policy.Terms
	// Settings is the top level of the settings file. HasBrokenSettings says that an error may hide a part of it.
	Settings          Table
	HasBrokenSettings bool

	Catalog func() *catalog.Catalog
	// Now is zero if the check was given no clock.
	Now time.Time

	byTable func() map[*config.Table]int

	// These serve only a comparison. parts holds the files that the templates include, by name.
	config   *config.Config
	outlines func() map[*config.File]*gotemplate.Outline
	parts    map[string]part
}

// Harness is one harness. Its own Table has all that each key may be, in any of its forms.
type Harness struct {
	Table
	// Forms holds one form for a plain harness. Where keys change together, as in the branches of a template,
	// it holds several narrower ones. Whatever the daemon may be given is allowed by at least one of them.
	Forms []Form
	// Terms is how the policy binds the harness.
	Terms policy.Terms
	// MayBeAbsent says that the daemon may not get this harness at all.
	MayBeAbsent bool
}

// Form is one way in which a harness or a service may be set up.
type Form struct {
	Table
	// Influences holds what the inspectors found around it.
	Influences []Influence
}

// Forms yields the forms of the harnesses and the services, each with the terms on which the policy binds it.
func (f *Fleet) Forms() iter.Seq2[*policy.Terms, *Form] {
	return func(yield func(*policy.Terms, *Form) bool) {
		each := func(terms *policy.Terms, forms []Form) bool {
			for i := range forms {
				if !yield(terms, &forms[i]) {
					return false
				}
			}
			return true
		}
		for i := range f.Harnesses {
			if !each(&f.Harnesses[i].Terms, f.Harnesses[i].Forms) {
				return
			}
		}
		each(&f.OtherTerms, f.Services)
	}
}

// Tables yields each form of each table, pins too.
func (f *Fleet) Tables() iter.Seq[Table] {
	return func(yield func(Table) bool) {
		for _, file := range f.config.Files {
			for _, tables := range [...][]*config.Table{file.Tables, file.Variants} {
				for _, table := range tables {
					if !table.IsSkipped() && !yield(Table{table}) {
						return
					}
				}
			}
		}
	}
}

// IndexOf returns the position in Harnesses of the one that a bound table declares, or is a form of.
func (f *Fleet) IndexOf(harness *config.Table) int { return f.byTable()[harness.Base()] }
