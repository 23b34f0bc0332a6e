package pincore

import (
	"errors"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
)

// Redact replaces with '*' each secret of the file's config that occurs in text. What this package
// returns for showing is redacted already; [File.Text], written values and edits are not.
func (f *File) Redact(text string) string { return f.loaded.Config.Secrets().Clean(text) }

// withoutSecrets cleans every string of a result. Each result that is meant for showing passes through it.
func withoutSecrets[T any](loaded *config.Config, result T) T {
	return secret.CleanAll(loaded.Secrets(), result)
}

func errorWithoutSecrets(loaded *config.Config, err error) error {
	if err == nil || !loaded.Secrets().IsIn(err.Error()) {
		return err
	}
	return errors.New(loaded.Secrets().Clean(err.Error()))
}
