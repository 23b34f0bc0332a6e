import { useSignal } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { reasonOf } from "../state/notice";
import { Button, Callout, TextField } from "./controls";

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

/** Cancels each open dialog. */
export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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

interface TextQuestion {
  title: string;
  label: string;
  value: string;
  placeholder?: string;
  action: string;
  /** If it throws, the dialog stays open and shows why. */
  submit(text: string): unknown;
  /** Another way to answer. `attempt` runs it as the dialog would run `submit`. */
  aside?(attempt: (act: () => unknown) => void): ComponentChildren;
}

/** Asks for one line of text, and resolves to whether it was taken. */
export function askText(question: TextQuestion): Promise<boolean> {
  const answer = showDialog(question.title, (close) => <TextForm {...question} close={close} />);
  (document.activeElement as HTMLInputElement).select();
  return answer;
}

function TextForm(props: TextQuestion & { close(accepted?: boolean): void }) {
  const text = useSignal(props.value);
  const fault = useSignal("");
  const busy = useSignal(false);
  const attempt = async (act: () => unknown) => {
    if (busy.value) return;
    busy.value = true;
    try {
      await act();
      props.close(true);
    } catch (error) {
      fault.value = reasonOf(error);
      busy.value = false;
    }
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const typed = text.value.trim();
    if (typed) void attempt(() => props.submit(typed));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <TextField
        label={props.label}
        placeholder={props.placeholder}
        value={text.value}
        onInput={(value) => {
          text.value = value;
        }}
      />
      {fault.value && <Callout tone="error">{fault.value}</Callout>}
      <div class="actions">
        {props.aside?.(attempt)}
        <Button label="Cancel" onClick={() => props.close()} />
        <Button label={props.action} look="primary" submits />
      </div>
    </form>
  );
}
