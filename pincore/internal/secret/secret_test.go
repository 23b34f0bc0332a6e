package secret

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func inTree(text string) Source {
	tree := syntax.Parse(text)
	return new(Finder).Find(tree, 0, len(tree.Headers))
}

func masked(text string) string { return Hide(text, 0, inTree(text).Spans) }

func TestFoundByPlace(t *testing.T) {
	for _, template := range []string{
		`argv = ["curl", "-u", "bob:@@"]`, `a = "curl --user=bob:@@ x"`, `a = "curl -ubob:@@"`,
		`a = "run --password '@@'"`, `url = "https://x.example/a?sv=1&sig=@@"`,
		`passphrase = "@@"`, `pwd = "@@"`, `api_keys = ["a", "@@"]`, `a = "SECRET_KEY_BASE=@@ run"`,
		`dbPassword = "@@"`, `DB_PASS = "@@"`, `forge-token-env = "a-@@"`, `secrt = "@@"`, `secrt "@@"`,
		`# the password: @@`, `prompt = "Log in as bob, password: @@, and report"`, `# passphrase: two @@`,
		`prompt = "{\"token\": \"@@\"}"`, `# the password is @@1`, `# old api key: @@1`,
		"a = '''\n-----BEGIN RSA PRIVATE KEY-----\n@@\n-----END RSA PRIVATE KEY-----'''",
		`a = "https://hooks.chat.example/services/T00/B00/XXXXXXXXXXXX@@"`,
		"[channel.a]\nheaders = { X-Team = \"@@\" }", "[channel.a]\nheders.X-Team = \"@@\"",
		"[channel.a.headers]\nX-Team = \"@@\"", "[channel.a.headers\nX-Team = \"@@\"",
		"[webhook.a]\n[webhook.a]\nsecrt = \"@@\"",
		`env = { PASS = "@@" }`, `a = "x --pass @@"`, `a = "openssl enc -passin pass:@@"`, `a = "API_KEY_PROD=@@"`,
		`a = "bob:@@@tcp(db:3306)/x"`, `a = "<password>@@</password>"`, `# machine a login b password @@1`,
		`{{ $password := "@@" }}`, `{{ template "x" (dict "password" "@@1") }}`, `a = "Cookie: a=b; session=@@"`,
		`a = "Authorization: ApiKey @@"`, "a = [\n\"--api-key\", # rotated\n\"@@\"]",
	} {
		if got := masked(strings.ReplaceAll(template, "@@", "swordfish")); strings.Contains(got, "fish") {
			t.Errorf("%s", got)
		}
	}
}

func TestFoundByLook(t *testing.T) {
	const (
		digits  = "0123456789"
		small   = "abcdefghijklmnopqrstuvwxyz"
		capital = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		trials  = 2000
	)
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		alphabet           string
		length, mostMissed int
	}{
		{small + capital + digits, 16, trials / 20},
		{small + capital + digits, 20, trials / 200},
		{small + capital + digits, 24, 1},
		{small + capital + digits, 32, 0},
		{small + capital + digits + "+/", 40, 2},
		{small + capital + digits + "-_", 35, 2},
		{small + capital, 32, 0},
		{small + digits, 24, 2},
		{capital + "234567", 20, 0},
		{digits + "abcdef", 32, 0},
		{small, 32, trials / 200},
	} {
		missed := 0
		for range trials {
			token := make([]byte, c.length)
			for i := range token {
				token[i] = c.alphabet[random.IntN(len(c.alphabet))]
			}
			if shown := strings.ReplaceAll(Mask(string(token)), "*", ""); len(shown) >= pieceLength {
				missed++
			}
		}
		if missed > c.mostMissed {
			t.Errorf("missed %d of %d tokens of %d characters from %s", missed, trials, c.length, c.alphabet)
		}
	}
}

func TestTokensThatHoldWordsAreFound(t *testing.T) {
	for _, token := range []string{
		"ABIAIOSFODNN7EXAMPLE", "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEX", "sk-hunter2hunter2hunter2",
		"12345678-1234-4234-9234-123456789012",
	} {
		if got := Mask(token); strings.Trim(got, "*") != "" {
			t.Errorf("%s is shown as %s", token, got)
		}
	}
}

func TestOrdinaryTextStaysReadable(t *testing.T) {
	const commit = "9fceb02d0ae598e95dc970b74767f19372d61af8"
	snapshot, err := os.ReadFile("../../catalog/snapshot.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range append(strings.Split(string(snapshot), "\n"),
		`source = "team/reviewer@`+commit+`"`, `ref = "`+commit+`"`, `workdir = "/srv/builds/`+commit+`"`,
		`argv = ["/nix/store/b6gvzjyb2pg0kjfwrjmg1vfhh54ad73z-python3-3.11.9/bin/python3"]`,
		`workdir = "/home/me/src/AbstractSingletonProxyFactoryBean/k8s/x86_64-unknown-linux-gnu"`,
		`model = "us.anthropic.claude-3-5-sonnet-20241022-v2:0"`, `model = "Qwen/Qwen3-235B-A22B-Instruct-2507-FP8"`,
		`model = "hf.co/unsloth/Meta-Llama-3.1-8B-Instruct-GGUF:Q4_K_M"`, `[harness.job-rechnungsverarbeitung]`,
		"[harness.rotate-secret]\nharness = \"pi\"", "[harness.headers]\nharness = \"pi\"",
		`key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl me@laptop"`,
		`secret = "{{ .webhookSecret }}"`, `token = "Bearer ${TOKEN}"`,
		`max_tokens = 5`, `newer_keys = ["a"]`, `password_file = "a.txt"`, `signature_header = "X-Hub-Signature-256"`,
		`a = "docker run -u 1000:1000"`, `args = ["--no-auth", "--verbose"]`, `url = "https://x.example/hooks/push"`,
		`a = "run --auth none --max-token 4096 --no-password now"`, `prompt = "First pass: read. Reset the password now."`,
		`workdir = "/mnt/550e8400-e29b-41d4-a716-446655440000/src"`,
		`prompt = "The key: be brief. A token is a word. The secret is patience."`,
	) {
		if got := masked(text); got != text {
			t.Errorf("%s\nis shown as\n%s", text, got)
		}
	}
}

func TestSetCleansEveryFormOfASecret(t *testing.T) {
	const text = `token = "Zq7_Hunter2-Blue"
pwd = "x9y8z"
secret = "p@s$w0rd!"
headers = { X-Model = "claude-sonnet-5-5" } # password: required
model = "claude-sonnet-5-5"`
	set := NewSet([]Source{inTree(text)})
	for message, want := range map[string]string{
		`did you mean "zq7-hunter2-blue"?`: `did you mean "****************"?`,
		`"Zq7\_Hunter2…" is long`:          `"************…" is long`,
		`bob:p@s$w0rd!@host`:               `bob:*********@host`,
		`not x9y8z`:                        `not *****`,
		`claude-sonnet-5-5 is known`:       `claude-sonnet-5-5 is known`,
		`route is required`:                `route is required`,
		`unknown key "required"`:           `unknown key "********"`,
	} {
		if got := set.Clean(message); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	related := []diag.Related{{Location: diag.Location{Path: "x9y8z"}, Message: "x9y8z"}}
	got := CleanAll(set, &diag.Diagnostic{Related: related}).Related[0]
	if got.Message != "*****" || got.Path != "x9y8z" || related[0].Message != "x9y8z" {
		t.Errorf("%+v became %+v", related[0], got)
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{
		`url = "https://me:pw@x.example/?key=a"`, `secret = """a"""`, `"--token", "a"`, `curl -u a:b`,
		`Authorization: Bearer a1`, `X-Key = ["${A}b"]`, `forge_token_env = "a-b"`, `sk-aaaaaaaaaaaaaaaaaaaa`,
		"-----BEGIN PRIVATE KEY-----\na", "/aZ3kQ9/xW2mP7vL0cR5.T", "[a.headers\nb c", "key is a1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		spans := inTree(text).Spans
		for _, span := range spans {
			if span.Start < done || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("%+v follows %d in %d bytes", span, done, len(text))
			}
			done = span.End
		}
		NewSet([]Source{inTree(text)}).Clean(text)
		if masked := Mask(text); len(masked) != len(text) {
			t.Fatalf("masking gave %q", masked)
		}
	})
}

func TestASecretThatIsShortOrAlsoOpenIsHiddenInItsPlace(t *testing.T) {
	const text = "gateway_url = 'https://litellm:litellm@g.test'\nurl = 'ci.test:abc@ci.test'\nroute = 'litellm'"
	set := NewSet([]Source{inTree(text)})
	for message, want := range map[string]string{
		`litellm at "https://litellm:litellm@g.test"`: `litellm at "https://litellm:*******@g.test"`,
		`ci.test:abc@ci.test`:                         `ci.test:***@ci.test`,
	} {
		if got := set.Clean(message); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnotherFileCannotLayOpenASecret(t *testing.T) {
	other := NewSet([]Source{FindInText("Say hunter2-blue.\nAPI_KEY=x9y8z7w6v5")})
	set := NewSet([]Source{inTree(`secret = "hunter2-blue"`)}, other)
	if got := set.Clean(`"hunter2-blue", "x9y8z7w6v5"`); got != `"************", "**********"` {
		t.Error(got)
	}
}

func TestTokensWithAKnownPrefixAreAlwaysHidden(t *testing.T) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		for prefix, length := range map[string]int{"glpat-": 20, "sk-": 22} {
			body := make([]byte, length)
			for i := range body {
				body[i] = alphabet[random.IntN(len(alphabet))]
			}
			if text := "# was " + prefix + string(body); strings.Contains(Mask(text), string(body[:8])) {
				t.Fatalf("%s is shown", text)
			}
		}
	}
	if text := "# see sk-learn-pipeline-tests-2"; Mask(text) != text {
		t.Errorf("got %s", Mask(text))
	}
}

func TestAModelIDIsNoSecret(t *testing.T) {
	const digest = "b044a9d3cf9c4228b5d393567f693b83"
	for text, isSecret := range map[string]bool{
		`model = "gpt-4o-mini-2024-07-18.ft-` + digest + `"`:       false,
		`accept_served = ["a/b", "acme/tuned-` + digest + `"]`:     false,
		`      model: azure/prod-` + digest:                        false,
		`gateway_model = "sk-or-v1-` + digest + `"`:                true,
		`gateway_model = "tuned-` + digest + `"`:                   false,
		`gateway_model = "key-` + digest + `"`:                     true,
		`model = "` + digest + `"`:                                 true,
		`model = "a/b" # my-own-old-` + digest:                     true,
		`description = "gpt-4o-mini-2024-07-18.ft-` + digest + `"`: true,
	} {
		if (Mask(text) != text) != isSecret {
			t.Errorf("got %s", Mask(text))
		}
	}
}
