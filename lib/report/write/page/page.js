// The page's controls, whose state is the address's fragment: hide=a&hide=b&against=go&threads=1&all=1&at=case3.
// A case is a screen of its own, so a link to it lands on its name whatever the screen's size.

const against = document.getElementById("against");
const threads = document.getElementById("threads");
const results = document.getElementById("results");
let views;
let place = "";
let showsAll = false;

function address() {
  const state = new URLSearchParams();
  allSeries.filter((series) => !series.box.checked).forEach((series) => state.append("hide", series.label));
  const chosen = [
    ["against", against.value, against.dataset.initial],
    ["threads", threads.value, "0"],
    ["all", showsAll ? "1" : "", ""],
    ["at", place, ""],
  ];
  chosen.filter(([, value, usual]) => value !== usual).forEach(([name, value]) => state.set(name, value));
  return `#${state}`;
}

async function drawCharts() {
  const figures = [...document.querySelectorAll("section:not([hidden]) figure:not([hidden])")];
  if (figures.length > 0) {
    await loadPlotly();
    figures.forEach((figure) => draw(figure, allSeries));
  }
}

/** Opens a cell's runs, as the first row of its case, with its ratio in this view. */
function openRow(row, view) {
  const entries = view.tables.flatMap((grid) => grid.rows.flat());
  const entry = entries.find((one) => one.place === row.id && /gain|loss/.test(one.look));
  row.querySelector(".verdict").textContent = entry?.hint ?? "";
  row.classList.add("open");
  row.parentElement.tHead.after(row);
}

function show() {
  const view = views.find((one) => String(one.threads) === threads.value && one.rival === against.value);
  const target = document.getElementById(place);
  const screen = target?.closest("section") ?? results;
  [results, ...document.querySelectorAll("section")].forEach((one) => (one.hidden = one !== screen));
  document.querySelector(".open")?.classList.remove("open");
  if (target?.matches("tbody")) {
    openRow(target, view);
  }
  hideUnchosen(threads.value);
  showView(view, showsAll);
  drawCharts();
  return screen;
}

function choose(select, value) {
  select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.value === value));
}

/** Sets the controls from the URL's fragment and goes to its target. A fragment without = is a target's id. */
function follow() {
  const fragment = location.hash.slice(1);
  const state = new URLSearchParams(fragment.includes("=") ? fragment : `at=${fragment}`);
  allSeries.forEach((series) => (series.box.checked = !state.getAll("hide").includes(series.label)));
  choose(against, state.get("against") ?? against.dataset.initial);
  choose(threads, state.get("threads"));
  showsAll = state.has("all");
  place = state.get("at") ?? "";
  const screen = show();
  // Back returns to the link that was followed.
  const { link = -1, top = 0 } = history.state ?? {};
  const start = screen.querySelectorAll("a")[link] ?? screen.querySelector("h2[tabindex]") ?? (place && screen);
  scrollTo(0, top);
  start?.focus?.({ preventScroll: true });
}

function record() {
  history.pushState(null, "", address());
  show();
}

function visit(link) {
  const links = [...(link.closest("section") ?? results).querySelectorAll("a")];
  history.replaceState({ link: links.indexOf(link), top: scrollY }, "");
  place = link.hash.slice(1);
  history.pushState(null, "", address());
  follow();
}

function onClick(event) {
  picker.open &&= picker.contains(event.target);
  const link = event.target.closest('a[href^="#"]');
  const button = event.target.closest("button");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    visit(link);
  } else if (button?.matches(".more")) {
    showsAll = !showsAll;
    record();
    [...document.querySelectorAll(".more")].find((one) => one.value === button.value).focus();
  } else if (button) {
    pick(button);
    record();
  }
}

function onChange(event) {
  if (event.target.closest("figure")) {
    draw(event.target.closest("figure"), allSeries);
    return;
  }
  if (picker.contains(event.target)) {
    releaseKinds();
  }
  record();
}

unpack("views").then((text) => {
  views = JSON.parse(text);
  history.scrollRestoration = "manual";
  addEventListener("click", onClick);
  addEventListener("change", onChange);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && picker.open) {
      picker.open = false;
      picker.firstElementChild.focus();
    }
  });
  addEventListener("popstate", () => {
    releaseKinds();
    follow();
  });
  addEventListener("resize", drawCharts);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
  follow();
  document.body.classList.add("ready");
});
