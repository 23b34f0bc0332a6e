package diag

import (
	"errors"
	"strings"
	"sync"
)

//go:generate go run ./gencodes

// Code is the stable name of a rule.
type Code string

type declaredCode struct {
	code     Code
	severity Severity
}

// Codes lists every code: errors, then warnings, then infos.
func Codes() []Code {
	list := make([]Code, len(codes))
	for i, declared := range codes {
		list[i] = declared.code
	}
	return list
}

var severities = sync.OnceValue(func() map[Code]Severity {
	byCode := make(map[Code]Severity, len(codes))
	for _, declared := range codes {
		byCode[declared.code] = declared.severity
	}
	return byCode
})

// Severity is the severity that the code is reported with, or 0 if there is no such code.
func (c Code) Severity() Severity { return severities()[c] }

// IsPolicy reports whether the code is about the settings file's policy, which the daemon knows nothing of.
func (c Code) IsPolicy() bool { return strings.HasPrefix(string(c), "policy-") }

// The reasons why a code cannot be ignored. Their texts follow the code's name.
var (
	ErrNoSuchCode   = errors.New("is not a code")
	ErrRemovedCode  = errors.New("is no longer reported, since those keys are now checked")
	ErrNotIgnorable = errors.New("is an error, and errors cannot be ignored")
)

// Ignorable returns nil for the code of a warning or an info, and else why it cannot be ignored.
func (c Code) Ignorable() error {
	switch c.Severity() {
	case 0:
		if c == "newer-key" {
			return ErrRemovedCode
		}
		return ErrNoSuchCode
	case Error:
		return ErrNotIgnorable
	}
	return nil
}
