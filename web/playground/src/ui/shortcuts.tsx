import { Button } from "./controls";
import { showDialog } from "./dialog";

const mod = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";

const shortcuts = [
  ["Complete", "Ctrl", "Space"],
  ["Explain what is under the cursor", mod, "I"],
  ["Go to the next problem", "F8"],
  ["Go to the fixes for this line", mod, "."],
  ["Go to a name’s definition", "F12"],
  ["Rename", "F2"],
  ["Undo, in every file that a step changed", mod, "Z"],
  ["Format the file", "Shift", "Alt", "F"],
  ["Find and replace", mod, "F"],
  ["Leave the editor", "Tab"],
];

export function showShortcuts() {
  return showDialog("Keyboard shortcuts", (close) => (
    <>
      <dl class="shortcuts">
        {shortcuts.map(([purpose, ...keys]) => (
          <div key={purpose}>
            <dt>{purpose}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <div class="actions">
        <Button label="Close" onClick={() => close()} />
      </div>
    </>
  ));
}
