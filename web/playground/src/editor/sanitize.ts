import DOMPurify from "dompurify";

const textTags = "a blockquote br code em h1 h2 h3 h4 hr li ol p pre span strong ul";
const tableTags = "table tbody td th thead tr";

/** Reduces rendered Markdown to text markup: nothing that runs, loads or takes input. */
export function sanitize(html: string): string {
  const body = DOMPurify.sanitize(html, {
    ALLOWED_TAGS: `${textTags} ${tableTags}`.split(" "),
    ALLOWED_ATTR: ["class", "href"],
    ALLOWED_URI_REGEXP: /^https:/,
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM: true,
  }) as HTMLElement;
  for (const link of body.querySelectorAll("a")) link.target = "_blank";
  // A long tooltip scrolls, so the keyboard must be able to reach it.
  return `<div class="documentation" tabindex="0">${body.innerHTML}</div>`;
}
