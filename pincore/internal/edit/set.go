package edit

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Set makes the changes to each of the harnesses, which are in load order. It returns their files' new texts, by path.
func Set(harnesses []*config.Table, changes []Change) (map[string]string, error) {
	texts := map[string]string{}
	for len(harnesses) > 0 {
		file, count := harnesses[0].File, 1
		for count < len(harnesses) && harnesses[count].File == file {
			count++
		}
		text, err := rewrite(file, harnesses[:count], changes)
		if err != nil {
			return nil, err
		}
		texts[file.Path], harnesses = text, harnesses[count:]
	}
	return texts, nil
}

// Harness returns the edits that make the changes to one harness.
func Harness(harness *config.Table, changes []Change) ([]diag.Edit, error) {
	text, err := rewrite(harness.File, []*config.Table{harness}, changes)
	if err != nil {
		return nil, err
	}
	if template := harness.File.Template; template != nil {
		return template.EditsTo(text)
	}
	return harness.File.Tree.EditTo(text), nil
}

// LosesModel reports whether the changes leave a harness with a pin in the place of its plain model.
func LosesModel(harness *config.Table, changes []Change) bool {
	hasPin, removesModel := harness.Pin != nil, false
	for _, change := range changes {
		pinsModel := change.Key == schema.PinPrefix+"model" && change.Value != nil
		removesModel = removesModel || change.Key == "model" && change.Value == nil || pinsModel && harness.Pin == nil
		hasPin = (hasPin || pinsModel) && change.Key != schema.Pin.Name
	}
	return hasPin && removesModel && literals(harness, "model") != nil
}

// Outcome names harnesses by what [Set] did to them.
type Outcome struct {
	Matched, Changed []string
	// LostModel has those whose plain model gave way to a pin.
	LostModel []string
}

// OutcomeOf compares the selected harnesses with what they are in the changed config.
func OutcomeOf(selected []*config.Table, changed *config.Config, changes []Change) Outcome {
	var outcome Outcome
	// A harness is found again by its position, since a template may declare a name in several branches.
	current := changed.All(schema.Harness)
	for i, before := range selected[0].File.Config.All(schema.Harness) {
		if len(selected) == 0 || selected[0] != before || i >= len(current) {
			continue
		}
		after := current[i]
		selected, outcome.Matched = selected[1:], append(outcome.Matched, before.Name)
		differs := func(change Change) bool {
			return !slices.Equal(literals(before, change.Key), literals(after, change.Key))
		}
		if (before.Pin == nil) != (after.Pin == nil) || slices.ContainsFunc(changes, differs) {
			outcome.Changed = append(outcome.Changed, before.Name)
		}
		if LosesModel(before, changes) {
			outcome.LostModel = append(outcome.LostModel, before.Name)
		}
	}
	return outcome
}

// literals lists the text of each value that the harness gives a key. A template may have one in each branch.
func literals(harness *config.Table, key string) []string {
	var texts []string
	for _, node := range writtenNodes(fieldOf(harness, key)) {
		texts = append(texts, harness.File.Tree.Slice(node.Range))
	}
	return texts
}
