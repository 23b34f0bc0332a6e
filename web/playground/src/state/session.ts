import { batch, effect, signal, untracked } from "@preact/signals";
import { type Config, mainFileName } from "../config/config";
import {
  type Draft,
  listDrafts,
  newDraftId,
  readDraft,
  removeDraft,
  writeDraft,
} from "../config/drafts";
import { exampleConfig, exampleTitles, firstExample } from "../config/examples";
import { decodeLink, isLink } from "../config/link";
import { confirm } from "../ui/dialog";
import { currentConfig, edits, loadConfig } from "./documents";
import { notice, reportError } from "./notice";

/**
 * Where the open config came from. Its first edit makes it a draft of its own, so nothing that
 * is opened ever takes the place of an earlier draft.
 */
export interface Origin {
  title: string;
  example?: string;
  draft?: Pick<Draft, "id" | "savedAt">;
}

const saveDelayMs = 250;
const examplePrefix = "example=";

export const origin = signal<Origin>({ title: "" });
export const drafts = signal<Draft[]>([]);
/** Whether the browser refused to store the latest edits. */
export const unsaved = signal(false);

let savedEdits = 0;

/** Opens what the address names, or else the latest draft, and keeps drafts from then on. */
export async function resumeSession(): Promise<void> {
  drafts.value = listDrafts();
  await followAddress(openLatest);

  effect(() => {
    void edits.value;
    // The first edit cannot wait: until it is saved, a reload would reopen the link or example.
    if (!origin.peek().draft && !unsaved.peek()) return untracked(save);
    const timer = setTimeout(save, saveDelayMs);
    return () => clearTimeout(timer);
  });
  addEventListener("hashchange", () => followAddress(() => {}));
  addEventListener("storage", () => {
    drafts.value = listDrafts();
  });
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => {
    save();
    if (unsaved.value) event.preventDefault();
  });
}

export async function openExample(name: string): Promise<void> {
  if (await mayLeave()) showExample(name);
}

export async function openDraft(id: string): Promise<void> {
  const draft = (await mayLeave()) && readDraft(id);
  if (draft) showDraft(draft);
}

export async function openBlank(): Promise<void> {
  // With "auto", the server could not tell the first few lines from another tool's file.
  if (await mayLeave())
    show({ scope: "global", files: [{ name: mainFileName, text: "" }] }, { title: "New config" });
}

/** Opens files from disk. No address leads back to them, so they are a draft from the start. */
export async function openAsDraft(config: Config, title: string): Promise<void> {
  if (!(await mayLeave())) return;
  show(config, { title });
  store();
}

export function deleteDraft(id: string): void {
  removeDraft(id);
  drafts.value = listDrafts();
  openLatest();
}

async function followAddress(otherwise: () => void): Promise<void> {
  const fragment = location.hash.slice(1);
  const example = fragment.slice(examplePrefix.length);
  if (fragment.startsWith(examplePrefix) && exampleTitles.has(example)) return openExample(example);
  if (!isLink(fragment)) return otherwise();
  try {
    const config = await decodeLink(fragment);
    if (await mayLeave()) show(config, { title: "Shared link" }, fragment);
  } catch (error) {
    otherwise();
    reportError(error);
  }
}

/** Prefers the draft that this tab had open before a reload. */
function openLatest(): void {
  const draft = drafts.value.find(({ id }) => id === history.state?.draft) ?? drafts.value[0];
  if (draft) showDraft(draft);
  else showExample(firstExample);
}

function showExample(name: string): void {
  show(
    exampleConfig(name),
    { title: exampleTitles.get(name) ?? name, example: name },
    name === firstExample && drafts.value.length === 0 ? undefined : examplePrefix + name,
  );
}

function showDraft({ id, savedAt, title, config }: Draft): void {
  show(config, { title, draft: { id, savedAt } });
}

function show(config: Config, from: Origin, fragment?: string): void {
  const leavesDraft =
    drafts.value.length > 0 && !from.draft && (origin.value.draft || !origin.value.title);
  batch(() => {
    loadConfig(config);
    savedEdits = edits.peek();
    setOrigin(from, fragment);
    unsaved.value = false;
    notice.value = leavesDraft
      ? { tone: "info", text: "Your earlier draft is kept. Find it in the Config menu." }
      : undefined;
  });
}

function setOrigin(next: Origin, fragment?: string): void {
  origin.value = next;
  history.replaceState(
    { draft: next.draft?.id },
    "",
    location.pathname + location.search + (fragment ? `#${fragment}` : ""),
  );
}

async function mayLeave(): Promise<boolean> {
  save();
  return (
    !unsaved.value ||
    confirm({
      title: "Leave this config?",
      text: "The browser could not store it, so your changes will be lost unless you download them first.",
      action: "Discard changes",
    })
  );
}

function save(): void {
  if (savedEdits !== edits.peek()) store();
}

function store(): void {
  const { title, draft: previous } = origin.value;
  // If another tab has saved this draft meanwhile, each keeps its own.
  const stillOurs = previous && readDraft(previous.id)?.savedAt === previous.savedAt;
  const draft = { id: stillOurs ? previous.id : newDraftId(), savedAt: Date.now() };
  savedEdits = edits.peek();
  unsaved.value = !writeDraft({ ...draft, title, config: currentConfig() });
  if (unsaved.value) return;
  drafts.value = listDrafts();
  if (stillOurs) origin.value = { title, draft };
  else setOrigin({ title, draft });
}
