import type { StaticFeature } from "vscode-languageclient";

/** Turns off what the server offers and VS Code would use badly. */
export const withFewerCapabilities: StaticFeature = {
  preInitialize(capabilities) {
    // The client would offer to format every TOML file. With two formatters on offer VS Code runs
    // neither, and a TOML extension would stop formatting `Cargo.toml`.
    capabilities.documentFormattingProvider = false;

    // Only a letter or Ctrl+Space may open a list. One that a bracket or quote opened would get its
    // first row selected whenever another extension starts, and Enter would take that.
    if (capabilities.completionProvider) capabilities.completionProvider.triggerCharacters = [];
  },
  fillClientCapabilities() {},
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};
