// Package pincore checks the harness daemon's harness.toml, and answers an editor's
// questions about it. It reports an error exactly when the daemon would refuse the config.
//
// [Check] takes a file's text and returns its [Config]: the file, its main file and
// drop-ins where it has any, and the diagnostics of each. A Config is immutable, and safe
// for concurrent use. Hover, completion and navigation are methods of its files, and
// work on half-typed text too.
//
// The package does no input or output. Files, the environment, the clock and the catalog
// come in through [Options], and a rule that needs something it was not given is skipped.
// Positions are byte offsets, and paths are slash-separated.
package pincore
