// Draws the figures of an HTML report, whose data stands beside each in a script element.
import "./theme.css";
import "./report.css";
import { render } from "preact";
import { Figure } from "./figure/Figure";
import type { FigureData } from "./figure/types";

for (const data of document.querySelectorAll("figure > script")) {
  const { figure, labels } = JSON.parse(data.textContent ?? "") as { figure: FigureData; labels: string[] };
  const place = document.createElement("div");
  data.after(place);
  render(<Figure figure={figure} labels={labels} />, place);
}
