import type { StaticFeature } from "vscode-languageclient";

/** Turns off what the server offers and VS Code would use badly. */
export const withFewerCapabilities: StaticFeature = {
  preInitialize(capabilities) {
    // The client would offer to format every TOML file. With two formatters on offer VS Code runs
    // neither, and a TOML extension would stop formatting `Cargo.toml`.
    capabilities.documentFormattingProvider = false;

    // After a bracket or `=`, Enter is meant to start a line. A list that is open there gets its
    // first row selected whenever another extension starts, so none may open.
    const completion = capabilities.completionProvider;
    if (!completion?.triggerCharacters) return;
    completion.triggerCharacters = completion.triggerCharacters.filter((c) => !"[{=".includes(c));
  },
  fillClientCapabilities() {},
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};
