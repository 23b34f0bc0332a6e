// Package audit makes the record that an operator hands to a security team. It is a function of checked fleets,
// and holds no rule of its own.
package audit

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

const notice = "This records what is configured. The daemon checks model pins when it loads them, " +
	"but does not enforce them yet."

// Record says where the data of some configs can go, on what terms, and what was not looked at.
type Record struct {
	Notice string `json:"notice"`
	// Commit, Dirty and Version are left for the caller. Commit is nil outside git.
	Commit  *string   `json:"commit"`
	Dirty   bool      `json:"dirty"`
	Created time.Time `json:"created"`
	Version string    `json:"version"`
	// Catalog is the day of the prices, retention and end dates.
	Catalog string `json:"catalog"`
	// Passes says that the configs have no error, and so no breach.
	Passes bool `json:"passes"`

	// Policy is nil if there is none.
	Policy       *policy.Policy `json:"policy"`
	Exemptions   []Exemption    `json:"exemptions"`
	Destinations []*Destination `json:"destinations"`
	Harnesses    []Harness      `json:"harnesses"`
	NotAssessed  []Omission     `json:"not_assessed"`
	Risks        []*Risk        `json:"risks"`
}

// Exemption is one of the policy's, with those who use it.
type Exemption struct {
	Glob   string `json:"glob"`
	Reason string `json:"reason"`
	// Rules is nil for all of them, and Until if it has no end.
	Rules     []string `json:"rules"`
	Until     *string  `json:"until"`
	Ended     bool     `json:"ended"`
	Harnesses []string `json:"harnesses"`
}

// Destination is a provider or a host that can get data.
type Destination struct {
	// Name is a base slug, "anthropic", or a host.
	Name      string   `json:"name"`
	Harnesses []string `json:"harnesses"`
	Models    []string `json:"models"`
	// Country is that of a provider's headquarters, or empty.
	Country string `json:"country"`
	// Retention is the weakest among Prices, or "unknown".
	Retention string   `json:"retention"`
	Prices    []*Offer `json:"prices"`
}

// Offer is what some harnesses get for one model at a destination.
type Offer struct {
	Model string `json:"model"`
	// Slug is the entry of the pins' providers, and DataPolicy what they request.
	Slug       string `json:"slug,omitempty"`
	DataPolicy string `json:"data_policy,omitempty"`
	// Price and Retention are nil where the catalog does not know them.
	*catalog.Price
	Retention *catalog.Retention `json:"retention"`
	Harnesses []string           `json:"harnesses"`
}

// NoPolicy is the state of a harness in a config with no policy.
const NoPolicy policy.State = "no-policy"

// Harness is one harness, or a table of the daemon's own such as [model_api], with the ways that its data takes.
type Harness struct {
	Name string `json:"name"`
	Path string `json:"file"`
	policy.Compliance
	Client string `json:"client,omitempty"`
	// Unpinned says that it may run a model with no pin, and so send data wherever its client chooses.
	Unpinned bool `json:"unpinned"`
	// Ways has, for each destination, the gateway and the router that come before it, and then its name.
	Ways [][]string `json:"ways"`
	// Notes says what else is known of its calls, and Reviewed names what passes only by the team's review.
	Notes    []string `json:"notes,omitempty"`
	Reviewed []string `json:"reviewed,omitempty"`
}

// Omission is something that was not read. Harness is empty if it is about a whole config.
type Omission struct {
	Harness string `json:"harness"`
	What    string `json:"what"`
}

// The kinds of [Risk].
const (
	OneProvider = "one-provider"
	NoProvider  = "no-provider"
	ModelEnds   = "model-ends"
)

// Risk is a way in which some harnesses would stop working.
type Risk struct {
	Kind     string `json:"kind"`
	Model    string `json:"model"`
	Provider string `json:"provider,omitempty"`
	// Ends is the model's last day.
	Ends      string   `json:"ends,omitempty"`
	Harnesses []string `json:"harnesses"`
}
