package schema

import (
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

const gitHubRelease = "a release after v0.17.0"

// MergeTrain configures the merge train.
var MergeTrain = &Table{
	Name: "mergetrain", Header: "[mergetrain]", In: globalOnly,
	Doc: "Tests pull requests in batches, and can merge them.",
	Keys: []Key{
		{
			Name: "enabled", Type: Bool, Default: "false",
			Doc: "Run the train. It then needs repos, github_token_env for those on GitHub, " +
				"and forge_base_url and forge_token_env for the others.",
		},
		{
			Name: "repos", Type: Strings, Space: Trim, Check: repository, Distinct: true, Identity: repositoryName,
			Example: `["owner/name"]`,
			Doc: "The repositories, each `owner/name` on the forge or, since " + gitHubRelease +
				", `github:owner/name`.",
		},
		{
			Name: "forge_base_url", Space: TrimOrUnset, Check: serviceURL, Example: `"https://forge.example"`,
			Doc: "The forge's URL, with no user name or password.",
		},
		{
			Name: "forge_token_env", Space: TrimOrUnset, Check: variableName, Example: `"FORGE_TOKEN"`,
			Doc: "The name of the environment variable with the forge's token.",
		},
		{
			Name: "mode", Space: Trim, Default: "report",
			Doc:    "What to do with a train that passes.",
			Values: []Value{{"report", "Only report it."}, {"merge", "Merge it."}},
		},
		{Name: "base_branch", Space: Trim, Check: baseBranch, Default: "main", Doc: "The branch that trains merge into."},
		{Name: "batch", Type: Integer, Min: "1", Default: "1", Doc: "How many pull requests make one train."},
		{
			Name: "poll_interval", Type: Duration, Min: "5s", Default: "60s",
			Doc: "The time between two looks at the forge.",
		},
		{Name: "ci_timeout", Type: Duration, Min: "1m", Default: "30m", Doc: "The longest wait for CI."},
		{
			Name: "flake_cool_down", Type: Duration, Min: "0", Default: "0", Since: gitHubRelease, Example: `"5m"`,
			Doc: "The pause before one retry, when no runner took the jobs; 0 turns the retry off.",
		},
		{
			Name: "sequence_paths", Type: Strings, Space: Trim, Check: sequencePath,
			Distinct: true, Identity: sequenceDirectory, Since: gitHubRelease,
			Default: `["docs/adrs", "docs/openspec/specs", "migrations"]`,
			Doc:     "Directories of the repository in which no two files may have one number; `[]` checks none.",
		},
		{
			Name: "github_base_url", Space: TrimOrUnset, Check: gitHubURL, Default: "https://api.github.com",
			Since: gitHubRelease,
			Doc:   "The URL of GitHub's API, with no user name or password.",
		},
		{
			Name: "github_ci_gate", Space: TrimOrUnset, Default: "draft-pr", Since: gitHubRelease,
			Doc: "How CI is started for a train on GitHub.",
			Values: []Value{
				{"draft-pr", "By a draft pull request."},
				{"train-push", "By the push of the train's branch."},
			},
		},
		{
			Name: "github_token_env", Space: TrimOrUnset, Check: variableName, Example: `"GITHUB_TOKEN"`,
			Since: gitHubRelease,
			Doc:   "The name of the environment variable with the GitHub token.",
		},
		{
			Name: "token", Type: Any, Role: Secret, Status: Retired,
			Doc: "put the token in an environment variable, and name that in forge_token_env",
		},
	},
}

const gitHubPrefix = "github:"

// IsOnGitHub reports whether a valid entry of repos is on GitHub, and not on the forge.
func IsOnGitHub(repo string) bool { return strings.HasPrefix(repo, gitHubPrefix) }

func repositoryName(repo string) string {
	return strings.TrimSpace(strings.TrimPrefix(repo, gitHubPrefix))
}

func isRepositoryName(text string) bool {
	const allowed = lower + upper + digits + "_.-"
	owner, name, _ := strings.Cut(text, "/")
	return madeOf(owner, allowed, "") && madeOf(name, allowed, "")
}

// gitHubSpellings are the ways in which people start the name of a repository on GitHub.
var gitHubSpellings = [...]string{
	gitHubPrefix, "gh:", "github.com/", "github.com:", "https://github.com/", "git@github.com:",
}

func repository(text string) *grammar.Error {
	if isRepositoryName(repositoryName(text)) {
		return nil
	}
	fault := faultIn(text, "a repository is written owner/name, or github:owner/name if it is on GitHub",
		"leave out the host, and anything but letters, digits, dot, - and _")
	for _, start := range gitHubSpellings {
		if len(text) < len(start) || !strings.EqualFold(text[:len(start)], start) {
			continue
		}
		name := strings.TrimSuffix(strings.Trim(text[len(start):], "/ "), ".git")
		if isRepositoryName(name) {
			fault.Help = "start it with exactly " + gitHubPrefix
			return fault.Replace(gitHubPrefix + name)
		}
	}
	return fault
}

func baseBranch(text string) *grammar.Error {
	if strings.HasPrefix(text, "train/") {
		return faultIn(text, "branches under train/ are the train's own", "name the branch that it merges into")
	}
	return notBlank(text)
}

func sequenceDirectory(text string) string { return strings.TrimSuffix(text, "/") }

func sequencePath(text string) *grammar.Error {
	written := sequenceDirectory(text)
	plain := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	switch {
	case text == "":
		return notBlank(text)
	case written == "" || plain[0] == '/':
		return faultIn(text, "it may not be absolute", "write it from the repository's root, as in docs/adrs")
	case plain[0] == '.':
		return faultIn(text, "it may not start with a dot, not even as .github does",
			"name another directory inside the repository")
	case plain != written:
		const reason = "its parts are separated by one /, and none of them may be . or .."
		return faultIn(text, reason, "write the plain path").Replace(plain)
	}
	return nil
}

// gitHubURL allows for the daemon's dropping trailing slashes first, so that slashes alone equal an absent key.
func gitHubURL(text string) *grammar.Error {
	if strings.TrimRight(text, "/") == "" {
		return nil
	}
	return serviceURL(text)
}
