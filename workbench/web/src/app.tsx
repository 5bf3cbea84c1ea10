import "./theme.css";
import "./app.css";
import { render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { RunPage } from "./pages/Run";
import { Runs } from "./pages/Runs";
import { useRoute } from "./route";

function App() {
  const route = useRoute();
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const [theme, setTheme] = useState(localStorage.getItem("theme") ?? system);
  const other = theme === "dark" ? "light" : "dark";
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  useEffect(() => void (document.title = `${route.run || "Runs"} · Capstone workbench`), [route.run]);
  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" width={20} height={20} /> Capstone <span class="muted">workbench</span>
        </a>
        <span class="badge">read-only</span>
        <button onClick={() => [localStorage.setItem("theme", other), setTheme(other)]}>Use {other} theme</button>
      </header>
      <main class="stack">{route.run ? <RunPage key={route.run} {...route} /> : <Runs query={route.query} />}</main>
    </>
  );
}

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  document.querySelector<HTMLElement>("input[type=search]")?.focus();
});
render(<App />, document.body);
