import { useSignal } from "@preact/signals";
import { Check, Copy, type IconNode, Wrench } from "lucide";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Offer } from "../editor/diagnostics";
import { Icon, type Tone, ToneIcon } from "./Icon";

interface ButtonProps {
  icon?: IconNode;
  label: string;
  /** Any of primary, danger, quiet, small, icon-only and collapsible (icon-only on a phone). */
  look?: string;
  onClick(): unknown;
}

export function Button({ icon, label, look = "", onClick }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      title={look.includes("icon-only") ? label : undefined}
      onClick={onClick}
    >
      {icon && <Icon of={icon} />}
      <span class="button-label">{label}</span>
    </button>
  );
}

export function FileButton({
  onPick,
  ...button
}: Omit<ButtonProps, "onClick"> & { onPick(files: File[]): unknown }) {
  const input = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = "";
    if (files.length > 0) onPick(files);
  };
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden onChange={pick} />
    </>
  );
}

export function CopyButton({ text, label, look }: { text: string; label: string; look: string }) {
  const result = useSignal("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      result.value = "Copied";
    } catch {
      result.value = "Select the text to copy it";
    }
    setTimeout(() => {
      result.value = "";
    }, 2000);
  };
  return (
    <Button
      icon={result.value === "Copied" ? Check : Copy}
      label={result.value || label}
      look={look}
      onClick={copy}
    />
  );
}

export function Offers({ offers }: { offers: Offer[] }) {
  if (offers.length === 0) return null;
  return (
    <div class="offers">
      {offers.map(({ title, preferred, apply }) => (
        <Button
          key={title}
          icon={Wrench}
          label={title}
          look={preferred ? "small preferred" : "small"}
          onClick={apply}
        />
      ))}
    </div>
  );
}

export function Callout({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <div class={`callout callout-${tone}`} role={tone === "error" ? "alert" : "status"}>
      <ToneIcon tone={tone} />
      <div class="callout-body">{children}</div>
    </div>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  /** The id of an element that says more. */
  describedBy?: string;
  code?: boolean;
  onInput(value: string): void;
}

export function TextField({
  label,
  value,
  placeholder,
  describedBy,
  code,
  onInput,
}: TextFieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        class={code ? "code" : undefined}
        value={value}
        placeholder={placeholder}
        aria-describedby={describedBy}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </label>
  );
}
