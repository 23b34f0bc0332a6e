import { isFolderEntry } from "../config/entries";
import { encodeLink } from "../config/link";
import { request } from "../server/connection";
import { documents, rest } from "../state/documents";
import { mayLeaveOutForms } from "../state/downloads";
import { reportError } from "../state/notice";
import { configToShare } from "../state/sharing";
import { Button, CopyButton } from "./controls";
import { confirm, showDialog } from "./dialog";

export async function share(): Promise<void> {
  if (!(await mayLeaveOutForms("Share"))) return;
  try {
    const [fragment, warning] = await Promise.all([
      configToShare().then(encodeLink),
      credentialWarning(),
    ]);
    if (warning && !(await confirm({ ...warning, action: "Share anyway" }))) return;
    await showLink(new URL(`#${fragment}`, location.href).href);
  } catch (error) {
    reportError(error);
  }
}

async function credentialWarning() {
  const exposure = "Anyone who gets the link can read every file in full.";
  try {
    const flagged = await Promise.all(
      documents.value.map(async ({ uri, name }) =>
        (await request("pin/status", { textDocument: { uri } })).hasSecrets ? [name] : [],
      ),
    );
    const names = flagged.flat().join(", ");
    return names
      ? {
          title: "Share a credential?",
          text: `There seems to be a credential in ${names}. ${exposure}`,
        }
      : undefined;
  } catch {
    return {
      title: "Share without a check?",
      text: `The checker is not running, so it has not looked for credentials. ${exposure}`,
    };
  }
}

function showLink(link: string) {
  return showDialog("Share this config", (close) => (
    <>
      <p>
        The link holds the files themselves, so anyone who has it can read them. Nothing is
        uploaded, and later edits do not change it.
        {!rest.value.others.every(isFolderEntry) && " Files that have no tab are left out."}
      </p>
      <label class="field">
        <span>Link</span>
        <input
          class="code"
          readOnly
          value={link}
          onFocus={({ currentTarget }) => selectFromStart(currentTarget)}
        />
      </label>
      <div class="actions">
        <Button label="Close" onClick={() => close()} />
        <CopyButton text={link} label="Copy link" look="primary" />
      </div>
    </>
  ));
}

/** Selects all of a field, and shows its start. The browser scrolls it after the focus event. */
function selectFromStart(field: HTMLInputElement): void {
  field.select();
  requestAnimationFrame(() => field.scrollTo({ left: 0 }));
}
