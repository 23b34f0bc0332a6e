//go:build !wasm

package zones

import _ "time/tzdata" // Windows and small containers have no zone files.
