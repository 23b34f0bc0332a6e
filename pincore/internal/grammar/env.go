package grammar

import (
	"errors"
	"strings"
)

const maxEnvLine = 1 << 20

// ErrLongLine is the only error of [ParseEnv].
var ErrLongLine = errors.New("it has a line of 1 MiB or more")

// ParseEnv reads an env file as the daemon does.
func ParseEnv(text string) (map[string]string, error) {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		if len(strings.TrimSuffix(line, "\n")) >= maxEnvLine {
			return nil, ErrLongLine
		}
		name, value, assigns := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if !assigns || strings.HasPrefix(name, "#") {
			continue
		}
		value = strings.TrimSpace(value)
		if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsAny(value[:1], `"'`) {
			value = value[1:last]
		}
		values[strings.TrimSpace(name)] = value
	}
	return values, nil
}
