import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { listDropped } from "../config/disk";
import { openFromDisk } from "../state/opening";

/** Opens files and folders dropped anywhere on the page. */
export function DropZone() {
  // Each element that a drag crosses sends its own enter and leave.
  const depth = useSignal(0);
  useEffect(() => {
    const stop = new AbortController();
    const onFiles = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      handle: (dragged: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: stop.signal });
    };
    onFiles("dragenter", () => depth.value++);
    onFiles("dragleave", () => depth.value--);
    onFiles("dragover", () => {});
    onFiles("drop", (dragged) => {
      depth.value = 0;
      void openFromDisk(listDropped(dragged));
    });
    return () => stop.abort();
  }, [depth]);
  return depth.value > 0 ? <div class="drop-zone">Drop to open</div> : null;
}
