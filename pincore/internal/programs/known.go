package programs

import (
	"slices"
	"strings"
)

// Any program that is not listed here may run any of its arguments. So there is no list of wrappers.

var shells = strings.Fields("sh bash zsh dash ash ksh fish")

// pathFinders print a path that ends in their last argument.
var pathFinders = strings.Fields("which command type echo realpath readlink")

// printers write their arguments, which matters if the script has a program that runs its input.
var (
	printers     = strings.Fields("echo printf")
	inputRunners = strings.Fields("xargs parallel at batch crontab ssh su source .")
)

// fetchers are plain programs that send data to a URL.
var fetchers = strings.Fields("curl wget http https xh")

// plain programs run nothing else.
var plain = strings.Fields(`
	: true false echo printf test [ cd pwd exit return set unset shift read wait sleep umask ulimit break continue
	cat head tail tee wc cut tr uniq grep egrep fgrep jq yq diff cmp comm paste seq expr date stat file
	ls du df cp mv rm rmdir mkdir mktemp touch ln chmod chown chgrp truncate sync basename dirname realpath readlink
	gzip gunzip zstd xz unzip sha256sum md5sum base64 which type hash id whoami hostname uname uptime free printenv
	ps pgrep pkill pidof kill killall lsof ss ping dig logger notify-send say afplay paplay curl wget http https xh
	pg_isready pg_dump vacuumdb
`)

// dataPrograms take their arguments as data, up to one of the words listed with them. They are not plain: they may
// run what their own settings name.
var dataPrograms = map[string][]string{
	"git":        {"-c", "-x", "--exec", "--extcmd", "run", "foreach", "filter-branch"},
	"gh":         {"copilot", "extension", "alias", "ssh"},
	"find":       {"-exec", "-execdir", "-ok", "-okdir"},
	"tar":        {"-I", "--to-command", "--use-compress-program", "--checkpoint-action"},
	"rsync":      {"-e", "--rsh", "--rsync-path"},
	"restic":     {"--stdin-from-command", "--password-command"},
	"npm":        {"exec", "x", "run", "run-script", "start", "test", "explore", "init", "create"},
	"sort":       {"--compress-program"},
	"rg":         {"--pre"},
	"journalctl": nil, "systemctl": nil, "launchctl": nil, "sed": nil, "scp": nil, "zip": nil, "rclone": nil,
	"borg": nil, "mail": nil, "ntfy": nil, "terminal-notifier": nil, "psql": nil, "sqlite3": nil, "redis-cli": nil,
}

// nameOptions take the name of a user, a place or a text in any program. That may be an agent's name: --user pi.
var nameOptions = strings.Fields(`
	--user --username --group --owner --uid --gid --host --hostname --name --unit --namespace --label --tag --branch
	--repo --project --directory --dir --chdir --cwd --workdir --working-directory --prefix --exclude --output
	--title --subject --message --description --channel --topic
`)

// shortNameOptions has the letters of such options, for the programs in which they are known.
var shortNameOptions = map[string]string{
	"sudo": "ugD", "doas": "u", "runuser": "ug", "env": "uC", "make": "C", "go": "C", "docker": "uwv", "podman": "uwv",
	"kubectl": "nl", "tmux": "stLn", "screen": "S", "ssh": "bcEeFiJLlmpRDS",
}

// nameFirst programs take a user or a host as their first operand.
var nameFirst = strings.Fields("ssh su")

// switchesOnly programs have options such as --user that take no value.
var switchesOnly = strings.Fields("systemd-run unshare nsenter flatpak flatpak-spawn parallel")

// agentArguments are what an agent is most often given first.
var agentArguments = strings.Fields("-p --print --prompt --model --yolo --dangerously-skip-permissions exec run")

// hasOwnOptions reports whether something is known of a program's options.
func hasOwnOptions(name string) bool {
	return shortNameOptions[name] != "" || slices.Contains(nameFirst, name) || slices.Contains(switchesOnly, name)
}

// takesName reports whether the first word is an option of the program, and the second a name that it takes.
func takesName(program string, words []string) bool {
	if option := words[0]; len(option) == 2 && option[0] == '-' {
		return strings.Contains(shortNameOptions[program], option[1:])
	}
	mayBeSwitch := slices.Contains(switchesOnly, program) || len(words) > 2 && slices.Contains(agentArguments, words[2])
	return slices.Contains(nameOptions, words[0]) && !mayBeSwitch
}

// takesData reports whether a program is known to take its arguments as data.
func takesData(name string) bool {
	_, isListed := dataPrograms[name]
	return isListed || slices.Contains(plain, name)
}

// runnable returns those of a program's arguments that it may run.
func runnable(name string, arguments []string) []string {
	if !takesData(name) {
		return arguments
	}
	start := slices.IndexFunc(arguments, func(word string) bool {
		option, _, _ := strings.Cut(word, "=")
		return slices.Contains(dataPrograms[name], option)
	})
	if start < 0 {
		return nil
	}
	return arguments[start:]
}
