import { CircleAlert, CircleCheck, type IconNode, Info, TriangleAlert } from "lucide";
import { h } from "preact";

export function Icon({ of, class: className = "" }: { of: IconNode; class?: string }) {
  return (
    <svg class={`icon ${className}`} viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

const toneIcons = { error: CircleAlert, warning: TriangleAlert, info: Info, ok: CircleCheck };
export type Tone = keyof typeof toneIcons;

export function ToneIcon({ tone }: { tone: Tone }) {
  return <Icon of={toneIcons[tone]} class={`tone-${tone}`} />;
}
