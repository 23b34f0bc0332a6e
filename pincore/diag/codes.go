package diag

import "slices"

// Code is the stable name of a rule.
type Code string

// Errors: the daemon would refuse the config.
const (
	TOMLSyntax    Code = "toml-syntax"
	LimitExceeded Code = "limit-exceeded"
	WireFormat    Code = "wire-format"

	UnknownTable  Code = "unknown-table"
	HeaderNeeded  Code = "header-needed"
	HeaderMisread Code = "header-misread"
	WrongScope    Code = "wrong-scope"
	InvalidName   Code = "invalid-name"
	DuplicateName Code = "duplicate-name"

	UnknownKey   Code = "unknown-key"
	RemovedKey   Code = "removed-key"
	MissingKey   Code = "missing-key"
	WrongType    Code = "wrong-type"
	InvalidValue Code = "invalid-value"
	KeyNeeds     Code = "key-needs"
	KeyConflict  Code = "key-conflict"

	InvalidSchedule Code = "invalid-schedule"
	InvalidHours    Code = "invalid-hours"
	InvalidTemplate Code = "invalid-template"

	UnknownReference Code = "unknown-reference"
	FileUnreadable   Code = "file-unreadable"
	PackageMissing   Code = "package-missing"
	InvalidSecret    Code = "invalid-secret"

	PinModelConflict   Code = "pin-model-conflict"
	PinModel           Code = "pin-model"
	PinProviders       Code = "pin-providers"
	PinProviderSlug    Code = "pin-provider-slug"
	PinFallbacks       Code = "pin-fallbacks"
	PinDataPolicy      Code = "pin-data-policy"
	PinGateway         Code = "pin-gateway"
	PinRouteNotOffered Code = "pin-route-not-offered"
	PinTranscripts     Code = "pin-transcripts"
	PinAttestEvidence  Code = "pin-attest-evidence"
)

// Warnings: the config loads, but very likely does not do what was meant.
const (
	ScopeUnclear      Code = "scope-unclear"
	InvalidDirective  Code = "invalid-directive"
	NewerKey          Code = "newer-key"
	IgnoredValue      Code = "ignored-value"
	KeyCase           Code = "key-case"
	RepeatedEntry     Code = "repeated-entry"
	NeverFires        Code = "never-fires"
	WebhookUnserved   Code = "webhook-unserved"
	EnvFileMissing    Code = "env-file-missing"
	EnvFileExposed    Code = "env-file-exposed"
	LiteralCredential Code = "literal-credential"
	CrushModel        Code = "crush-model"
	CrushMaxTurns     Code = "crush-max-turns"

	PinOverridden    Code = "pin-overridden"
	PinUnverifiable  Code = "pin-unverifiable"
	PinNoEffect      Code = "pin-no-effect"
	PinGatewayPath   Code = "pin-gateway-path"
	PinMovingModel   Code = "pin-moving-model"
	ModelMisspelt    Code = "model-misspelt"
	ModelRetired     Code = "model-retired"
	ProviderMisspelt Code = "provider-misspelt"
	ModelNotServed   Code = "model-not-served"
	NoZeroRetention  Code = "no-zero-retention"
)

// Infos: the catalog does not know a name.
const (
	ModelUnknown    Code = "model-unknown"
	ProviderUnknown Code = "provider-unknown"
)

var (
	errorCodes = []Code{
		TOMLSyntax, LimitExceeded, WireFormat,
		UnknownTable, HeaderNeeded, HeaderMisread, WrongScope, InvalidName, DuplicateName,
		UnknownKey, RemovedKey, MissingKey, WrongType, InvalidValue, KeyNeeds, KeyConflict,
		InvalidSchedule, InvalidHours, InvalidTemplate,
		UnknownReference, FileUnreadable, PackageMissing, InvalidSecret,
		PinModelConflict, PinModel, PinProviders, PinProviderSlug, PinFallbacks, PinDataPolicy,
		PinGateway, PinRouteNotOffered, PinTranscripts, PinAttestEvidence,
	}
	warningCodes = []Code{
		ScopeUnclear, InvalidDirective, NewerKey, IgnoredValue, KeyCase, RepeatedEntry, NeverFires,
		WebhookUnserved, EnvFileMissing, EnvFileExposed, LiteralCredential, CrushModel, CrushMaxTurns,
		PinOverridden, PinUnverifiable, PinNoEffect, PinGatewayPath, PinMovingModel,
		ModelMisspelt, ModelRetired, ProviderMisspelt, ModelNotServed, NoZeroRetention,
	}
	infoCodes = []Code{ModelUnknown, ProviderUnknown}
)

// Codes lists every code: errors, then warnings, then infos.
func Codes() []Code { return slices.Concat(errorCodes, warningCodes, infoCodes) }

// Severity is the severity that the code is reported with, or 0 if there is no such code.
// A warning about who serves a model drops to [Info] once the catalog is stale.
func (c Code) Severity() Severity {
	switch {
	case slices.Contains(errorCodes, c):
		return Error
	case slices.Contains(warningCodes, c):
		return Warning
	case slices.Contains(infoCodes, c):
		return Info
	}
	return 0
}
