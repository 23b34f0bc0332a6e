import { type ComponentChildren, render } from "preact";
import { Button } from "./controls";

/** Shows a modal dialog, and resolves to whether it was closed with `accepted` set. */
export function showDialog(
  title: string,
  content: (close: (accepted?: boolean) => void) => ComponentChildren,
): Promise<boolean> {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  render(
    <>
      <h2>{title}</h2>
      {content((accepted) => dialog.close(accepted ? "accepted" : ""))}
    </>,
    dialog,
  );
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      render(null, dialog);
      dialog.remove();
      resolve(dialog.returnValue === "accepted");
    };
  });
}

/** Asks before something that cannot be taken back. Cancel has the focus. */
export function confirm({
  title,
  text,
  action,
}: {
  title: string;
  text: string;
  action: string;
}): Promise<boolean> {
  return showDialog(title, (close) => (
    <>
      <p>{text}</p>
      <div class="actions">
        <Button label="Cancel" onClick={() => close()} />
        <Button label={action} look="danger" onClick={() => close(true)} />
      </div>
    </>
  ));
}
