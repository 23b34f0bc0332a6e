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
  /** Submits its form. */
  submits?: boolean;
  /** Has nothing to do for now. Unlike a disabled button, it keeps the focus. */
  inactive?: boolean;
  /** Acts on each click of a quick series. */
  repeats?: boolean;
  onClick?(): unknown;
}

export function Button({
  icon,
  label,
  look = "",
  submits,
  inactive,
  repeats,
  onClick,
}: ButtonProps) {
  return (
    <button
      type={submits ? "submit" : "button"}
      class={`button ${look}`}
      title={look.includes("icon-only") ? label : undefined}
      aria-disabled={inactive || undefined}
      data-repeats={repeats}
      onClick={() => onClick?.()}
    >
      {icon && <Icon of={icon} />}
      <span class="button-label">{label}</span>
    </button>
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
  readOnly?: boolean;
  /** Makes it a field of several lines. */
  rows?: number;
  onInput(value: string): void;
}

export function TextField(props: TextFieldProps) {
  const { label, value, placeholder, describedBy, code, readOnly, rows, onInput } = props;
  // A one-line field would drop line breaks. It does not turn back, since that would lose the focus.
  const hasLines = useRef(false);
  hasLines.current ||= rows !== undefined || /[\r\n]/.test(value);
  const shared = {
    class: code ? "code" : undefined,
    value,
    placeholder,
    readOnly,
    "aria-describedby": describedBy,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  } as const;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: either branch is a control
    <label class="field">
      <span>{label}</span>
      {hasLines.current ? <textarea rows={rows ?? 2} {...shared} /> : <input {...shared} />}
    </label>
  );
}
