package clients

import (
	"strings"
	"sync"
)

// sharedVariables apply to every client, after its own. A variable that neither lists is not the client's.
var sharedVariables = sync.OnceValue(func() *names {
	var credentials, prefixes strings.Builder
	for provider := range strings.FieldsSeq(`
		ANTHROPIC OPENROUTER LITELLM OPENAI AZURE_OPENAI GEMINI GOOGLE_GENERATIVE_AI VERTEX VERTEXAI BEDROCK MISTRAL
		GROQ XAI DEEPSEEK TOGETHER FIREWORKS DEEPINFRA CEREBRAS COHERE PERPLEXITY MOONSHOT KIMI ZAI MINIMAX DASHSCOPE
		OLLAMA LMSTUDIO AI_GATEWAY HYPER PORTKEY HELICONE AWS AZURE GOOGLE BASETEN NOVITA NEBIUS SAMBANOVA HUGGINGFACE
	`) {
		credentials.WriteString(provider + "_API_KEY ")
		prefixes.WriteString(provider + "_* ")
	}
	return listOf(
		is(otherCredential, credentials.String()+`
			ANTHROPIC_AUTH_TOKEN ANTHROPIC_OAUTH_TOKEN GOOGLE_API_KEY GOOGLE_APPLICATION_CREDENTIALS
			AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION
			AWS_BEARER_TOKEN_BEDROCK AWS_ROLE_* AWS_S3_* AWS_*_FILE AZURE_CLIENT_* AZURE_*_ID GOOGLE_CLOUD_PROJECT`),
		is(harmless, `
			NO_PROXY no_proxy OPENAI_ORG_ID OPENAI_PROJECT_ID AWS_PAGER AWS_DEFAULT_OUTPUT AZURE_STORAGE_*
			AZURE_DEVOPS_* GOOGLE_CLIENT_* *_API_KEY *_MASTER_KEY *_TOKEN`),
		is(unknown, prefixes.String()+`
			CLOUD_ML_REGION HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy GLOBAL_AGENT_* HOSTALIASES
			SSL_CERT_FILE SSL_CERT_DIR SSLKEYLOGFILE NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED
			NODE_OPTIONS NODE_USE_ENV_PROXY BUN_OPTIONS LD_PRELOAD LD_AUDIT DYLD_INSERT_LIBRARIES`),
	)
})

// anyServer reads each entry as a server, whatever its name is.
func anyServer(list string) row { return section(list, is(startsServer, "*")) }

// codex takes a pin only as the transcripts of a command.
var codex = sync.OnceValue(func() *client {
	return &client{
		flags: listOf(
			is(namesModel, "--model -m"),
			is(outranks, "--oss --local-provider"),
			is(movesSettings, "--profile -p"),
			is(harmlessSwitch, `--full-auto --json --yolo --dangerously-bypass-approvals-and-sandbox --last
				--skip-git-repo-check --ephemeral --help -h --version -V`),
			is(harmless, `--sandbox -s --ask-for-approval -a --cd -C --add-dir --image -i --color --output-schema
				--output-last-message -o`),
		),
		variables:      listOf(is(harmless, "CODEX_API_KEY OPENAI_API_KEY"), is(unknown, "CODEX_*")),
		remoteCommands: []string{"cloud"},
	}
})
