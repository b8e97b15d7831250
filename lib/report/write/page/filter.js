// Shows what the reader chose. The ratios and verdicts come ready from Java.

const allSeries = [...document.querySelectorAll(".series")].map((item) => {
  const key = item.querySelector(".key");
  const style = getComputedStyle(key);
  return {
    label: item.dataset.label,
    tier: item.dataset.tier,
    language: item.dataset.language,
    set: Number(item.dataset.set),
    box: item.querySelector("input"),
    key,
    colour: style.color,
    symbol: style.getPropertyValue("--symbol").trim(),
  };
});

/** Each overview entry as it was written, for going back from ratios to figures. */
const figuresOf = new Map();

function hideUnchosen(threads) {
  for (const element of document.querySelectorAll("[data-series], [data-choices]")) {
    const { series, choices } = element.dataset;
    const ticked = series === undefined || allSeries[series].box.checked;
    element.hidden = !ticked || (choices !== undefined && !choices.split(" ").includes(threads));
  }
  for (const part of document.querySelectorAll(".filtered")) {
    const isEmpty = !part.querySelector("[data-series]:not([hidden])");
    part.classList.toggle("empty", isEmpty);
    part.querySelector(".emptied").hidden = !isEmpty;
  }
  for (const row of document.querySelectorAll(".grid tbody tr")) {
    row.classList.toggle("unrun", !row.querySelector("td:not([hidden]) .text"));
  }
  const shown = allSeries.filter((series) => series.box.checked).length;
  document.getElementById("count").textContent = `${shown} of ${allSeries.length}`;
}

function withText(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function rewrite(entry, [text, smallPrint, hint, look]) {
  const main = figuresOf.get(entry).querySelector(".text")?.cloneNode() ?? document.createElement("span");
  main.className = "text";
  main.textContent = text;
  entry.replaceChildren(...(text ? [main] : []), ...smallPrint.map((line) => withText("small", line)));
  Object.assign(entry, { title: hint, className: look });
}

function restore(entry) {
  const { childNodes, title, className } = figuresOf.get(entry).cloneNode(true);
  entry.replaceChildren(...childNodes);
  Object.assign(entry, { title, className });
}

/** Turns the tables into ratios to the rival at this position, or back into figures for -1. */
function compareWith(rival) {
  for (const grid of document.querySelectorAll(".grid")) {
    const ratios = JSON.parse(grid.dataset.against)[rival];
    grid.querySelectorAll("tbody tr").forEach((row, down) => {
      [...row.cells].forEach((entry, across) => {
        if (!figuresOf.has(entry)) {
          figuresOf.set(entry, entry.cloneNode(true));
        }
        if (ratios) {
          rewrite(entry, ratios[down][across]);
        } else {
          restore(entry);
        }
      });
    });
  }
  for (const verdict of document.querySelectorAll(".verdict")) {
    verdict.textContent = JSON.parse(verdict.dataset.against)[rival] ?? "";
    verdict.hidden = verdict.textContent === "";
  }
  document.getElementById("figures-legend").hidden = rival >= 0;
  document.getElementById("ratios-legend").hidden = rival < 0;
}
