package lsp

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// namesOf lists a file under each name by which one config reads it. Only links give it several.
func (s *Server) namesOf(a *analysis, at place) []member {
	return slices.DeleteFunc(slices.Clone(s.members[at]), func(m member) bool { return m.analysis != a })
}

// allFindings returns what to show for a file that may have been checked more than once: under several
// names in one config, or as the settings file of several configs.
func (v view) allFindings() []diagnostic {
	s, at := v.server, v.config.realPlace(v.Path)
	isSettings := v.File == v.config.Settings()
	findings := v.diagnostics()
	for _, other := range s.members[at] {
		if other.file == v.File || len(other.file.Diagnostics) == 0 || other.file.Text != v.Text {
			continue
		}
		if other.analysis != v.config && (!isSettings || other.file != other.analysis.Settings()) {
			continue
		}
		for _, d := range s.viewOf(other.analysis, other.file).diagnostics() {
			if !slices.ContainsFunc(findings, d.equal) {
				findings = append(findings, d)
			}
		}
	}
	if !isSettings {
		return findings
	}
	return slices.DeleteFunc(findings, func(d diagnostic) bool {
		return d.Code == diag.ExemptionUnused && s.mayUseExemption(at, v.span(d.Range))
	})
}

// mayUseExemption reports whether any config of a settings file needs an exemption, or is still to be checked.
func (s *Server) mayUseExemption(settings place, exemption diag.Range) bool {
	warning := diag.Diagnostic{Code: diag.ExemptionUnused, Range: exemption}
	return s.isSearching() || slices.ContainsFunc(s.members[settings], func(m member) bool {
		a := m.analysis
		return m.file == a.Settings() && m.file != a.Entry && a.UsesExemption(warning)
	})
}
