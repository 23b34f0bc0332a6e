package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/version"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

// initializeParams leaves the capabilities untyped: glsp's types stop at 3.16, refuse a whole
// client for one odd field, and cost more to reflect on than the rest of start-up.
type initializeParams struct {
	ProcessID    int     `json:"processId"`
	Options      rawJSON `json:"initializationOptions"`
	Capabilities any     `json:"capabilities"`
	Folders      any     `json:"workspaceFolders"`
	RootURI      any     `json:"rootUri"`
}

func (p *initializeParams) folderURIs() []string {
	folders, _ := p.Folders.([]any)
	if len(folders) == 0 {
		folders = []any{object{"uri": p.RootURI}}
	}
	return convert(folders, func(folder any) string {
		uri, _ := lookUp(folder, "uri").(string)
		return uri
	})
}

// abilities is what the server uses of the client's capabilities.
type abilities struct {
	hover              editor.Markup
	completion         editor.CompletionOptions
	symbolHierarchy    bool
	watchesFiles       bool
	relativePatterns   bool
	givesSettings      bool
	announcesSettings  bool
	completionKinds    []any
	labelDetails       bool
	relatedInformation bool
	actionLiterals     bool
	disabledActions    bool
	preparesRename     bool
	appliesEdits       bool
	documentChanges    bool
	// refreshMethods are the requests that make the client ask for tokens or hints again.
	refreshMethods []string
}

type object = map[string]any

func lookUp(value any, path ...string) any {
	for _, name := range path {
		members, _ := value.(object)
		value = members[name]
	}
	return value
}

func readAbilities(capabilities any) abilities {
	has := func(value any, path ...string) bool { return lookUp(value, path...) == true }
	markup := func(value any, path ...string) editor.Markup {
		formats, _ := lookUp(value, path...).([]any)
		if slices.Contains(formats, any(string(protocol.MarkupKindMarkdown))) {
			return editor.Markdown
		}
		return editor.PlainText
	}
	text, workspace := lookUp(capabilities, "textDocument"), lookUp(capabilities, "workspace")
	item := lookUp(text, "completion", "completionItem")
	completionKinds, _ := lookUp(text, "completion", "completionItemKind", "valueSet").([]any)
	var refreshMethods []string
	for _, feature := range []string{"semanticTokens", "inlayHint"} {
		if has(workspace, feature, "refreshSupport") {
			refreshMethods = append(refreshMethods, "workspace/"+feature+"/refresh")
		}
	}
	return abilities{
		hover: markup(text, "hover", "contentFormat"),
		completion: editor.CompletionOptions{
			Markup:   markup(item, "documentationFormat"),
			Snippets: has(item, "snippetSupport"),
		},
		symbolHierarchy:    has(text, "documentSymbol", "hierarchicalDocumentSymbolSupport"),
		watchesFiles:       has(workspace, "didChangeWatchedFiles", "dynamicRegistration"),
		relativePatterns:   has(workspace, "didChangeWatchedFiles", "relativePatternSupport"),
		givesSettings:      has(workspace, "configuration"),
		announcesSettings:  has(workspace, "didChangeConfiguration", "dynamicRegistration"),
		completionKinds:    completionKinds,
		labelDetails:       has(item, "labelDetailsSupport"),
		relatedInformation: has(text, "publishDiagnostics", "relatedInformation"),
		actionLiterals:     lookUp(text, "codeAction", "codeActionLiteralSupport") != nil,
		disabledActions:    has(text, "codeAction", "disabledSupport"),
		preparesRename:     has(text, "rename", "prepareSupport"),
		appliesEdits:       has(workspace, "applyEdit"),
		documentChanges:    has(workspace, "workspaceEdit", "documentChanges"),
		refreshMethods:     refreshMethods,
	}
}

func (s *Server) initialize(params *initializeParams) (any, error) {
	s.abilities = readAbilities(params.Capabilities)
	s.initializeSettings(params.Options)
	if params.ProcessID > 0 && s.host.WatchEditor != nil {
		s.host.WatchEditor(params.ProcessID)
	}
	s.phase, s.firstFolders = running, params.folderURIs()
	return object{
		"serverInfo":   object{"name": serverName, "version": version.String()},
		"capabilities": capabilities(s.abilities),
	}, nil
}

func (s *Server) initialized(*noParams) error {
	if s.abilities.announcesSettings {
		s.register("settings", protocol.MethodWorkspaceDidChangeConfiguration, object{"section": serverName})
	}
	s.pullSettings()
	for _, uri := range s.firstFolders {
		s.addFolder(uri)
	}
	s.firstFolders = nil
	return nil
}

// register asks the client to send method from now on.
func (s *Server) register(id, method string, options any) {
	s.client.request(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: id, Method: method, RegisterOptions: options}},
	})
}
