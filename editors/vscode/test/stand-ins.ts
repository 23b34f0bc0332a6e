import type { Files } from "./code-server";

const configuration = {
  autoClosingPairs: [
    { open: "[", close: "]" },
    { open: '"', close: '"', notIn: ["string"] },
  ],
};

/** An extension that owns a language, and tells strings from the rest as real ones do. */
function languageExtension(id: string, name: string, ending: string): Files {
  const scopeName = `source.${id}`;
  const manifest = {
    name: id,
    publisher: "general",
    version: "1.0.0",
    engines: { vscode: "*" },
    contributes: {
      languages: [{ id, aliases: [name], extensions: [ending], configuration: "./language.json" }],
      grammars: [{ language: id, scopeName, path: "./grammar.json" }],
    },
  };
  const grammar = { scopeName, patterns: [{ name: "string.quoted", begin: '"', end: '"|$' }] };
  const directory = `general.${id}-1.0.0`;
  return {
    [`${directory}/package.json`]: JSON.stringify(manifest),
    [`${directory}/language.json`]: JSON.stringify(configuration),
    [`${directory}/grammar.json`]: JSON.stringify(grammar),
  };
}

export const standInExtensions = {
  ...languageExtension("toml", "TOML", ".toml"),
  ...languageExtension("gotmpl", "Go Template", ".tmpl"),
};
