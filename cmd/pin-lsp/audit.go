package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pin-lsp/pin-lsp/internal/gittree"
	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/auditpage"
	"github.com/pin-lsp/pin-lsp/internal/version"
	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
)

func newAuditCommand() *cobra.Command {
	var (
		flags  inputFlags
		format string
	)
	command := &cobra.Command{
		Use:   "audit [PATH|-]",
		Short: "Write the record of where data can go, for a security team",
		Long: `Write one page that says where the harnesses' data can go, on what terms and at what
price, who is exempt from the policy, what was not looked at, and what would break.
A directory stands for every config below it.

The exit status is that of check, and errors go to standard error.`,
		Example: `  pin-lsp audit --no-files . > audit.md
  pin-lsp audit --format json | jq -r '.destinations[].name'`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			inputs, err := flags.readAll(args)
			if err != nil {
				return err
			}
			return audit(inputs, format)
		},
	}
	flags.addTo(command)
	addFormat(command, &format, report.Markdown, report.JSON)
	return command
}

func audit(inputs []input, format string) error {
	first := inputs[0].check()
	configs := []report.Checked{first}
	var others []*pincore.Config
	for _, in := range inputs[1:] {
		other := in.check()
		if settingsPath(other) != settingsPath(first) {
			return errors.New("these configs have different settings files, and a record has one policy; " +
				"name one config, or give --settings")
		}
		configs, others = append(configs, other), append(others, other.Config)
	}
	record := pincore.Audit(first.Config, others...)
	record.Version = version.String()
	record.Commit, record.Dirty = gittree.Head(filepath.Dir(host.Native(first.Entry.Path)), realInputs(configs))
	for i, harness := range record.Harnesses {
		record.Harnesses[i].Path = first.Name(harness.Path)
	}
	if err := report.Print(os.Stdout, format, record, func() string { return auditpage.Markdown(record) }); err != nil {
		return err
	}
	for _, config := range configs {
		if !config.Passes() {
			showErrors(config)
		}
	}
	if !record.Passes {
		return errFindings
	}
	return nil
}

// realInputs holds the real paths of all that the configs' checks looked at.
func realInputs(configs []report.Checked) map[string]bool {
	links, paths := ws.NewLinks(host.Directories{}), map[string]bool{}
	for _, config := range configs {
		paths[links.RealPath(config.Entry.Path)] = true
		for _, input := range config.Inputs() {
			paths[links.RealPath(input)] = true
		}
	}
	return paths
}

func settingsPath(config report.Checked) string {
	if settings := config.Settings(); settings != nil {
		return settings.Path
	}
	return ""
}
