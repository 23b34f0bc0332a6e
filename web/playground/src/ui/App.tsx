import { DropZone } from "./DropZone";
import { Editor } from "./Editor";
import { Footer } from "./Footer";
import { Header } from "./Header";
import { Inspector } from "./inspector/Inspector";
import { Notices } from "./Notices";
import { Problems } from "./Problems";

export function App() {
  return (
    <>
      <Header />
      <main>
        <Notices />
        <div class="panes">
          <div class="card workbench">
            <Editor />
            <Problems />
          </div>
          <Inspector />
        </div>
      </main>
      <Footer />
      <DropZone />
    </>
  );
}
