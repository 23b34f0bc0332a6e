// Typing gives what was typed.
import { example, expect, test } from "./fixtures";
import type { Workbench } from "./workbench";

const examples = Object.entries(example("."));

const awkward = String.raw`# Don't close this :( [or {this "or this
[harness."my pair"]
prompt = """
Say "hello", and "" too (or [not
"""
description = "A \"quoted\" word, and it's {here"
workdir = 'C:\work\'
args = [
  "--flag", # it's "odd
  '''a 'b' c''',
]
model_pin = { route = "openrouter", providers = ["deepinfra"] }
enabled = true
`;

const awkwardTemplate = `{{/* Don't "close
this */}}
[harness.{{ index . "name" }}]
workdir = "{{ env "HOME" }}/{{ printf "%s%c" .dir '"' }}"
harness = {{ if eq .os "linux" -}}
"pi"
{{- else }}{{ \`"omp"\` }}{{ end }}
`;

function textsEndingIn(ending: string): string[] {
  return examples.filter(([path]) => path.endsWith(ending)).map(([, text]) => text);
}

/** Types the texts into a file, each in place of the one before, and compares what is saved. */
async function typeEach(vscode: Workbench, name: string, texts: string[]): Promise<void> {
  const { keyboard } = vscode.page;
  await vscode.start({ [name]: '# Agents\n[harness.pair]\nharness = "pi"\n' });
  await expect(vscode.language).toContainText("Harness TOML");
  // Until the grammar has loaded, VS Code knows of no comment or string, and all has the first colour.
  await expect(vscode.text.getByText("# Agents")).not.toHaveClass("mtk1");
  for (const text of texts) {
    await keyboard.press("Control+a");
    await keyboard.press("Delete");
    for (const line of text.split(/(?<=\n)/)) {
      await vscode.typeLine(line);
      // Where VS Code indents the next line, the typist types over that.
      if (/^ +\S|[[{]\n/.test(line)) await keyboard.press("Shift+Home");
    }
    await keyboard.press("Control+s");
    await expect.poll(() => vscode.saved(name)).toBe(text);
  }
}

test("every example is saved as it was typed, key by key", async ({ vscode }) => {
  await typeEach(vscode, "harness.toml", [awkward, ...textsEndingIn(".toml")]);
});

test("every template is saved as it was typed, key by key", async ({ vscode }) => {
  await typeEach(vscode, "harness.toml.tmpl", [awkwardTemplate, ...textsEndingIn(".tmpl")]);
});
