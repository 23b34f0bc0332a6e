import { Pencil, Trash2 } from "lucide";
import { pick } from "../config/disk";
import { exampleTitles } from "../config/examples";
import { openPickedFolder } from "../state/opening";
import { origin } from "../state/origin";
import { drafts, renameDraft } from "../state/saving";
import { deleteDraft, openBlank, openDraft, openExample } from "../state/session";
import { Button } from "./controls";
import { askText, confirm } from "./dialog";
import { moment } from "./words";

export function ConfigMenu() {
  const { title, example, draft } = origin.value;
  const stored = drafts.value.find(({ id }) => id === draft?.id);
  const selected = stored ? `draft:${stored.id}` : example ? `example:${example}` : "current";

  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const [kind, name = ""] = currentTarget.value.split(":");
    // The menu moves only once the choice has really been opened.
    currentTarget.value = selected;
    if (kind === "example") void openExample(name);
    else if (kind === "draft") void openDraft(name);
    else if (kind === "folder") pick("folder", openPickedFolder);
    else void openBlank();
  };

  return (
    <div class="config-menu">
      <label class="inline-field">
        <span>Config</span>
        <select value={selected} onChange={choose}>
          {selected === "current" && <option value="current">{title}</option>}
          {drafts.value.length > 0 && (
            <optgroup label="Your drafts">
              {drafts.value.map(({ id, title, savedAt }) => (
                <option
                  key={id}
                  value={`draft:${id}`}
                >{`Draft: ${title} (${moment(savedAt)})`}</option>
              ))}
            </optgroup>
          )}
          <optgroup label="Examples">
            {[...exampleTitles].map(([name, title]) => (
              <option key={name} value={`example:${name}`}>
                {title}
              </option>
            ))}
          </optgroup>
          <option value="blank">Start an empty config</option>
          <option value="folder">Open a folder…</option>
        </select>
      </label>
      {stored && (
        <Button
          icon={Pencil}
          label="Name this draft"
          look="quiet icon-only"
          onClick={() => askForTitle(stored.title)}
        />
      )}
      {stored && (
        <Button
          icon={Trash2}
          label="Delete this draft"
          look="quiet icon-only"
          onClick={() => askToDelete(stored.id)}
        />
      )}
    </div>
  );
}

function askForTitle(value: string): Promise<boolean> {
  return askText({
    title: "Name this draft",
    label: "Name",
    value,
    action: "Rename",
    submit: renameDraft,
  });
}

async function askToDelete(id: string): Promise<void> {
  const question = {
    title: "Delete this draft?",
    text: "Its files will be removed from this browser.",
    action: "Delete",
  };
  if (await confirm(question)) await deleteDraft(id);
}
