package programs

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func readLine(line string) *Reading { return NewLines().Read(Line(line)) }

func names(reading *Reading, kinds ...Kind) string {
	var found []string
	for _, use := range reading.Uses {
		if slices.Contains(kinds, use.Kind) {
			found = append(found, use.Name)
		}
	}
	return strings.Join(found, " ")
}

func eachLine(text string, check func(line string, reading *Reading)) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line = strings.ReplaceAll(strings.TrimSpace(line), "⏎", "\n")
		check(line, readLine(strings.ReplaceAll(line, "<?>", Hidden)))
	}
}

func TestAnAgentIsFoundWhateverWrapsIt(t *testing.T) {
	eachLine(`
		claude -p x
		\claude -p x
		Claude.exe -p x
		~/.local/bin/aider --yes
		exec codex exec x
		bash -euo pipefail -c 'cd /srv && claude -p x'
		zsh -lc "gemini -p x"
		sh -c 'exec "$@"' sh claude -p x
		sh -c '"$0" -p x' claude
		mise exec -- claude -p x
		flock /tmp/test llm x
		flock test llm x
		sudo -u git claude
		unshare -u claude -p x
		systemd-run --user claude
		sudo systemd-run --user claude
		new-sandbox --host claude -p x
		docker exec -u pi test claude
		docker run --entrypoint=claude image
		docker run ghcr.io/acme/codex:1.2 exec
		npx -y @anthropic-ai/claude-code@latest -p x
		npx opencode-ai@1.2.3 run
		npx @continuedev/cli -p x
		node /usr/lib/node_modules/@anthropic-ai/claude-code/cli.js
		uvx --from aider-chat==0.8 x
		nix run nixpkgs#claude-code
		python3 -m aider
		python3 -c "import os; os.system('claude -p x')"
		ssh -t -p 22 pi "tmux new 'nice goose run'"
		ssh host claude
		ssh host <<END⏎claude -p x⏎END
		su - pi -c 'pi -p x'
		echo "$(claude -p x)"
		echo x > >(llm)
		cat <<END⏎$(ollama run x)⏎END
		git diff | llm summarise
		echo 'claude -p x' | sudo sh
		echo 'claude -p x' | at now
		ls | xargs -n1 amp -x
		find . -exec qwen -p {} +
		git rebase -x 'claude -p x' main
		timeout 5 git bisect run claude
		gh copilot suggest x
		$(which claude) -p x
		nice "$(command -v cursor-agent)" -p x
		${AGENT:-claude} -p x
		A=/opt/claude; $A -p x
		A='claude -p'; $A x
		A=(claude -p); "${A[@]}" x
		for a in claude codex; do $a x; done
		GIT_EDITOR='claude -p' git commit
		f() { copilot -p x; }; f
		eval "claude -p x"
		trap 'claude -p x' EXIT
		./echo claude
	`, func(line string, reading *Reading) {
		if names(reading, Agent) == "" || reading.Err != nil {
			t.Errorf("%s: got %+v", line, reading)
		}
	})
}

func TestAnAgentsNameAsDataIsNoAgent(t *testing.T) {
	eachLine(`
		echo "done; pi is 3"
		echo claude finished | mail -s claude ops
		grep -q claude /var/log/x
		pgrep claude | xargs kill
		command -v claude
		sudo pkill claude
		timeout 5 pgrep -f claude
		sudo -u pi backup
		sudo -u claude git -C /srv/claude pull
		/home/pi/backup.sh /home/pi
		/opt/claude/backup.sh /srv/claude/ --user pi --name=codex
		git -C ~/src/claude pull
		git commit -m "claude: tidy"
		git clone https://github.com/anthropics/claude-code
		cd ~/src/claude && make -C codex test
		for d in claude api; do git -C $d pull; done
		D=~/src/claude; rm -rf $D/tmp
		env PGUSER=pi ./dump.sh
		ssh pi uptime
		timeout 5 ssh pi uptime
		nice sudo -u pi make -C codex run
		./backup.sh backup-<?>.tgz --keep=<?> s3://b/<?>
		ssh pi@10.0.0.2 systemctl restart ollama
		./deploy.sh pi@raspberrypi
		rsync -a ~/src/claude pi:/backup
		tar czf /backup/x.tgz ~/.claude ~/src/codex
		python3 -c "from math import pi; print(pi)"
		./notify.sh "Claude has finished"
		"$CLAUDE_PROJECT_DIR"/.claude/hooks/format.sh
		curl -fsS https://hc.example/ping/claude?a=1&b=2
		<?>/bin/backup.sh <?>/src --host <?>
		echo <?>
	`, func(line string, reading *Reading) {
		if names(reading, Agent, HiddenProgram, ModelHost) != "" || reading.Err != nil {
			t.Errorf("%s: got %+v", line, reading)
		}
	})
}

func TestUsesAreNamedAsWritten(t *testing.T) {
	for _, c := range []struct {
		line string
		kind Kind
		want string
	}{
		{"cd /srv && echo a | grep b", Unread, ""},
		{"/opt/a.sh; make; make test", Unread, "/opt/a.sh make"},
		{"bash -e /opt/a.sh 'all is well'", Unread, "/opt/a.sh"},
		{Hidden + " -p x", HiddenProgram, Hidden},
		{"timeout 5 " + Hidden, HiddenProgram, "timeout"},
		{"curl -d @x https://API.openai.com/v1/responses", ModelHost, "api.openai.com"},
		{"nice curl llm.example:4000/v1/chat/completions", ModelHost, "llm.example:4000"},
		{"wget https://eu.openrouter.ai/api/v1/key", ModelHost, "eu.openrouter.ai"},
	} {
		if got := names(readLine(c.line), c.kind); got != c.want {
			t.Errorf("%s: got %q, want %q", c.line, got, c.want)
		}
	}
}

func TestLinesPastALimitAreRefused(t *testing.T) {
	lines := []string{strings.Repeat("a", maxScript+1), "a=" + strings.Repeat("x\\ ", 60) + strings.Repeat("; b $a", 9000)}
	for _, part := range []string{"(", "$(", "{ ", "if ", "time ", "\"${a:-", "$((", "a && ", "a | ", "f() "} {
		lines = append(lines, strings.Repeat(part, 9000)+"a")
	}
	nested := "true"
	for range maxLevels {
		nested = "sh -c '" + strings.ReplaceAll(nested, "'", `'"'"'`) + "'"
	}
	for _, line := range append(lines, nested) {
		if err := readLine(line).Err; err == nil || errors.Is(err, errNotShell) {
			t.Errorf("%.20s: got %v", line, err)
		}
	}
}
