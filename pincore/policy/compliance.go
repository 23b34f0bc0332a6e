package policy

// State is how a harness stands with the policy.
type State string

// The states.
const (
	Complies State = "complies"
	// NotAssessed means that no rule is broken, but something that the harness runs or reads was not looked at.
	NotAssessed State = "not-assessed"
	// Exempt means that an exemption is in force, and that none of the remaining rules is broken.
	Exempt State = "exempt"
	Breach State = "breach"
	// Unknown means that an error in the harness, or in the settings file, hides the answer.
	Unknown State = "unknown"
)

// Compliance is a harness's state, and why.
type Compliance struct {
	State State `json:"state"`
	// Exemption, Reason, Rules and Until are those of the first exemption in force.
	Exemption string   `json:"exemption,omitempty"`
	Reason    string   `json:"reason,omitempty"`
	Rules     []string `json:"rules,omitempty"`
	Until     string   `json:"until,omitempty"`
	// Breaches has the code of each rule that is broken.
	Breaches []string `json:"breaches,omitempty"`
	// NotAssessed says what was not looked at, whatever the state.
	NotAssessed []string `json:"not_assessed,omitempty"`
}
