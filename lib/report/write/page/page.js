// The page's controls. A chart is drawn when it comes near the screen, so a long page opens at once.

const allSeries = [...document.querySelectorAll(".series")].map((label) => {
  const key = label.querySelector(".key");
  const style = getComputedStyle(key);
  return {
    label: label.dataset.label,
    set: Number(label.dataset.set),
    box: label.querySelector("input"),
    key,
    colour: style.color,
    symbol: style.getPropertyValue("--symbol").trim(),
  };
});
const charts = [...document.querySelectorAll("figure")];
const ready = charts.length > 0 && unpack(document.getElementById("packed").textContent);

const watcher = new IntersectionObserver(
  async (entries) => {
    await ready;
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      watcher.unobserve(target);
      draw(target, allSeries);
    }
  },
  { rootMargin: "300px" },
);

function redraw() {
  watcher.disconnect();
  charts.forEach((chart) => watcher.observe(chart));
}

function showChosen() {
  const threads = document.getElementById("threads").value;
  for (const element of document.querySelectorAll("[data-series], [data-choices]")) {
    const { series, choices } = element.dataset;
    const ticked = series === undefined || allSeries[series].box.checked;
    element.hidden = !ticked || (choices !== undefined && !choices.split(" ").includes(threads));
  }
  redraw();
}

document.querySelector("nav").addEventListener("change", showChosen);
charts.forEach((chart) => chart.addEventListener("change", () => watcher.observe(chart)));
for (const button of document.querySelectorAll(".cells button")) {
  button.addEventListener("click", () => {
    const command = button.closest("tbody").querySelector(".command");
    command.hidden = !command.hidden;
    button.setAttribute("aria-expanded", !command.hidden);
  });
}
addEventListener("click", (event) => {
  const picker = document.getElementById("picker");
  picker.open &&= picker.contains(event.target);
});
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
addEventListener("beforeprint", () => {
  charts.filter((chart) => !chart.hidden).forEach((chart) => draw(chart, allSeries));
});
showChosen();
