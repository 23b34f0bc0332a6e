import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import { render } from "preact";
import { connect } from "./server/connection";
import type { Launched } from "./server/launch";
import { checkContinuously } from "./state/checks";
import { resumeSession } from "./state/session";
import { renamePastedTemplates } from "./state/templates";
import { App } from "./ui/App";
import { ignoreSecondClicks } from "./ui/clicks";
import { bindKeys } from "./ui/keys";

export async function start(server: Launched): Promise<void> {
  bindKeys();
  ignoreSecondClicks();
  renamePastedTemplates();
  void connect(server);
  await resumeSession();
  checkContinuously();
  const root = document.getElementById("app") as HTMLElement;
  root.replaceChildren();
  render(<App />, root);
}
