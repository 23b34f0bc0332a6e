import { type Config, configOfFiles, settingsFileName } from "./config";
import { folderOf, join } from "./paths";

const folder = "../../../../testdata/examples/";
const texts = import.meta.glob<string>("../../../../testdata/examples/**/*.toml{,.tmpl}", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const firstExample = "openrouter";

/** The picker's titles, by folder. */
export const exampleTitles = new Map([
  [firstExample, "OpenRouter route"],
  ["anthropic", "Anthropic route"],
  ["litellm", "LiteLLM gateway"],
  ["command", "A pinned command"],
  ["drop-ins", "Main file with drop-ins"],
  ["fleet", "A fleet with a policy"],
  ["chezmoi", "Templates for chezmoi"],
  ["opening", "The specification’s broken example"],
]);

/** The config's folder, in an example that is a whole repository. */
const configFolders: Record<string, string> = { chezmoi: "dot_config/private_harness" };

export function exampleConfig(name: string): Config {
  const prefix = `${folder}${join(name, configFolders[name] ?? "")}/`;
  const files = Object.entries(texts)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, text]) => ({ path: path.slice(prefix.length), text }));
  // The main file lies above its drop-ins, and the settings come last.
  const rank = (path: string) => (path === settingsFileName ? 2 : folderOf(path) ? 1 : 0);
  return configOfFiles(files.toSorted((a, b) => rank(a.path) - rank(b.path)));
}

export const examplePolicy = `# Your team's rules. A breach is an error, although the daemon would load it.
[policy]
pinned = true
routes = ["openrouter", "anthropic"]
attest = "full"
# models      = ["z-ai/*", "claude-*"]
# providers   = ["deepinfra", "together", "anthropic"]
# data_policy = "zdr"

# [policy.exempt]
# "scratch-*" = "local experiments, with no customer data"
`;
