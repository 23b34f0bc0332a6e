import { type Config, settingsFileName } from "./config";
import { folderOf, join, nameOf } from "./paths";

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
  const all = Object.entries(texts)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, text]) => ({ path: path.slice(prefix.length), name: nameOf(path), text }));
  const settings = all.find((file) => file.name === settingsFileName);
  // The main file lies above its drop-ins.
  const files = all
    .filter((file) => file !== settings)
    .sort((a, b) => folderOf(a.path).length - folderOf(b.path).length)
    .map(({ name, text }) => ({ name, text }));
  return { scope: "auto", files, settings: settings?.text };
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
