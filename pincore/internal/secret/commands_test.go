package secret

import (
	"strings"
	"testing"
)

// asTOML writes a command line in each way that a config may hold it.
func asTOML(line string) []string {
	words := strings.Fields(line)
	return []string{
		`a = "` + line + `"`, "# " + line, `a = ["sh", "-c", "` + line + `"]`,
		`a = ["` + strings.Join(words, `", "`) + `"]`,
		"a = [\n  '" + strings.Join(words, "', # why\n  '") + "',\n]",
	}
}

func TestPasswordsInCommands(t *testing.T) {
	for _, line := range []string{
		"/usr/bin/mysql -u root -p@@ db", "sshpass -p @@ ssh host", "sshpass -p@@ ssh host", "redis-cli -a @@ ping",
		"docker login -u bob -p @@", "zip -P @@ a.zip", "http -a bob:@@ host", "smbclient -U bob%@@ //host/a",
		"curl -fsSLu bob:@@ host", "curl -b session=@@ host", "mongosh --token @@ -p @@",
	} {
		for _, text := range asTOML(strings.ReplaceAll(line, "@@", "swordfish")) {
			if got := masked(text); got != strings.ReplaceAll(text, "swordfish", "*********") {
				t.Errorf("%s\nis shown as\n%s", text, got)
			}
		}
	}
	for _, text := range []string{
		`a = "mysql -p'sword fish' db"`, `a = ["sshpass", "-p", "sword fish"]`, `a = "echo swordfish | sudo -S ls"`,
		`a = "echo 'swordfish' | docker login --password-stdin"`,
	} {
		if got := masked(text); strings.Contains(got, "fish") {
			t.Errorf("%s", got)
		}
	}
}

func TestOrdinaryCommandsStayReadable(t *testing.T) {
	for _, line := range []string{
		"mysql -u root -p shop", "ssh -p 2222 host", "mkdir -p build", "sshpass -p $PASS ssh host",
		"zip a.zip b && cp -P one two", "echo hello | sort -S 1G", "curl -b cookies.txt host", "ls -lu /srv",
	} {
		for _, text := range asTOML(line) {
			if got := masked(text); got != text {
				t.Errorf("%s\nis shown as\n%s", text, got)
			}
		}
	}
}
