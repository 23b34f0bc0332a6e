import { effect, signal } from "@preact/signals";
import { Moon, Sun } from "lucide";
import { Button } from "./controls";

const storageKey = "pin-lsp.theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (system.matches ? "dark" : "light");
const theme = signal(withStorage((storage) => storage.getItem(storageKey)) ?? systemTheme());

system.onchange = () => choose(systemTheme());
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** Choosing the system's own theme goes back to following the system. */
function choose(next: string): void {
  theme.value = next;
  withStorage((storage) =>
    next === systemTheme() ? storage.removeItem(storageKey) : storage.setItem(storageKey, next),
  );
}

/** Where the browser denies storage, a choice lasts until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function ThemeSwitch() {
  const other = theme.value === "dark" ? "light" : "dark";
  return (
    <Button
      icon={other === "dark" ? Moon : Sun}
      label={`Use the ${other} theme`}
      look="quiet icon-only"
      repeats
      onClick={() => choose(other)}
    />
  );
}
