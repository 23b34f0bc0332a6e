import { type Config, mainFileName } from "./config";

const folder = "../../../../testdata/examples/";
const texts = import.meta.glob<string>("../../../../testdata/examples/**/*.toml", {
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
  ["opening", "The specification’s broken example"],
]);

export function exampleConfig(name: string): Config {
  const prefix = `${folder}${name}/`;
  const files = Object.entries(texts)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, text]) => ({ name: path.slice(path.lastIndexOf("/") + 1), text }))
    .sort((a, b) => Number(b.name === mainFileName) - Number(a.name === mainFileName));
  return { scope: "auto", files };
}
