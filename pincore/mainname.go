package pincore

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
)

// MainName is the file name under which the daemon looks for a config.
const MainName = load.MainName

// HasMainName reports whether the file at a path is named harness.toml, or is installed under that name by chezmoi.
func HasMainName(name string) bool { return chezmoi.FileName(name) == load.MainName }
