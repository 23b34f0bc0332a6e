package programs

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// agents maps the names of programs and packages that call a model to the usual name of each.
// For the daemon's own agents, that is the harness's kind.
var agents = aliases(`
	claude-code claude claude-code-acp claude-agent-acp claude-agent-sdk
	codex codex-cli codex-acp
	crush
	opencode opencode-ai
	pi pi-coding-agent
	omp oh-my-pi
	gemini gemini-cli
	aider aider-chat aider.main
	goose goose-ai goose-cli
	amp ampcode
	copilot copilot-cli github-copilot-cli
	qwen qwen-code
	kimi kimi-cli kimi-code
	grok grok-cli
	kiro-cli kiro qchat
	vibe mistral-vibe
	kilocode kilo
	openhands openhands-ai
	sgpt shell-gpt shell_gpt
	open-interpreter interpreter
	claude-code-router ccr
	swe-agent sweagent mini-swe-agent
	llama.cpp llama-cli llama-server llama-run llamafile
	openclaw clawdbot
	antigravity agy
	cursor-agent cursor-cli
`, `
	llm ollama aichat mods fabric gptme tgpt chatgpt chatblade openai anthropic litellm lms vllm ramalama
	cline auggie droid plandex codebuff cody qodo jules junie iflow codebuddy trae-cli letta hermes devin
	claude-flow claude-squad coderabbit pr-agent gpt-engineer rovodev shai
`)

// scopes tell the packages whose own name does not.
var scopes = map[string]string{
	"@anthropic-ai/claude-code": "claude-code", "@openai/codex": "codex", "@google/gemini-cli": "gemini",
	"@oh-my-pi/": "omp", "@continuedev/cli": "continue", "@kilocode/cli": "kilocode", "@factory/cli": "droid",
}

// everydayWords are agents' names that count only where a program may stand, and not in another language's code.
var everydayWords = strings.Fields("pi amp crush goose vibe kilo interpreter fabric mods hermes droid")

func aliases(groups, singles string) map[string]string {
	usual := map[string]string{}
	for _, group := range slices.Concat(strings.Split(groups, "\n"), strings.Fields(singles)) {
		names := strings.Fields(group)
		for _, name := range names {
			usual[name] = names[0]
		}
	}
	return usual
}

// agentNamed returns the agent that a word names, as a program, a path, a package or an image. It may be "".
func agentNamed(word string) string {
	if strings.Contains(word, "://") || strings.HasSuffix(word, "/") {
		return ""
	}
	if at := strings.IndexByte(word, '@'); at >= 0 {
		for scope, agent := range scopes {
			if rest, found := strings.CutPrefix(word[at:], scope); found && !strings.HasPrefix(rest, "-") {
				return agent
			}
		}
	}
	if dir := path.Dir(word); dir == "/home" || dir == "/Users" {
		return ""
	}
	name := strings.TrimPrefix(baseName(word), "!")  // As in an alias of git.
	name = name[strings.LastIndexByte(name, '#')+1:] // nixpkgs#NAME
	for _, registry := range []string{"npm:", "pipx:"} {
		name = strings.TrimPrefix(name, registry)
	}
	if end := strings.IndexAny(name, "@:=["); end > 0 && isVersion(name[end:]) {
		name = name[:end]
	}
	return agents[name]
}

// mayHideAgent reports whether a template can make a word name an agent. Of "backup-{{ .day }}.tgz" it cannot.
func mayHideAgent(word string) bool {
	name := baseName(word)
	front, _, isHidden := strings.Cut(name, Hidden)
	if !isHidden || isURL(word) {
		return false
	}
	end := name[strings.LastIndex(name, Hidden)+len(Hidden):]
	front, _, _ = strings.Cut(front, "@")
	for agent := range agents {
		if strings.HasPrefix(agent, front) && strings.HasSuffix(agent, end) {
			return true
		}
	}
	return false
}

// isVersion tells what follows the name of a package or an image from what follows a user's, as in pi@10.0.0.2.
func isVersion(suffix string) bool {
	version := strings.TrimLeft(suffix[1:], "v^~")
	isNumber := strings.IndexAny(version, "0123456789") == 0 && strings.Count(version, ".") < 3
	isTag := slices.Contains([]string{"latest", "next", "stable", "beta", "alpha", "nightly", "preview"}, version)
	return suffix[0] == '[' || strings.HasPrefix(suffix, "==") || suffix[0] != '=' && (isNumber || isTag)
}

// baseName is the name of a program, without its directory or the extension that Windows adds.
func baseName(program string) string {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	if extension := path.Ext(name); extension == ".exe" || extension == ".cmd" {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

var (
	modelHosts = strings.Fields(`
		api.anthropic.com openrouter.ai api.openai.com openai.azure.com services.ai.azure.com
		generativelanguage.googleapis.com aiplatform.googleapis.com api.mistral.ai api.groq.com api.x.ai
		api.deepseek.com api.together.xyz api.together.ai api.fireworks.ai api.deepinfra.com api.cerebras.ai
		api.cohere.com api.cohere.ai api.perplexity.ai api.moonshot.ai api.moonshot.cn api.z.ai api.minimax.io
		api.replicate.com router.huggingface.co api-inference.huggingface.co models.github.ai ai-gateway.vercel.sh
		gateway.ai.cloudflare.com integrate.api.nvidia.com api.sambanova.ai inference.baseten.co dashscope.aliyuncs.com
	`)
	// callPaths end the URLs that call a model, on any host.
	callPaths = strings.Fields(`
		/chat/completions /v1/completions /v1/messages /v1/responses /v1/embeddings /api/generate /api/chat
		:generateContent :streamGenerateContent
	`)
)

// modelHost returns the host of a word that is the URL of a model's API, and else "".
func modelHost(word string) string {
	if !strings.Contains(word, "/") || strings.IndexAny(word, "/~.") == 0 {
		return ""
	}
	if !strings.Contains(word, "://") {
		word = "http://" + word // curl adds the scheme.
	}
	host := pin.Host(word)
	address, _, _ := strings.Cut(word, "?")
	isCall := slices.ContainsFunc(callPaths, func(end string) bool { return strings.HasSuffix(address, end) })
	isKnown := slices.ContainsFunc(modelHosts, func(known string) bool {
		front, found := strings.CutSuffix(host, known)
		return found && (front == "" || strings.HasSuffix(front, ".") || strings.HasSuffix(front, "-"))
	})
	if !isCall && !isKnown && !strings.HasPrefix(host, "bedrock-runtime.") {
		return ""
	}
	return host
}
