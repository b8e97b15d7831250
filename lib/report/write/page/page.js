// The page's controls, whose state is the address's fragment: hide=a&hide=b&against=go&threads=1&at=case3.

const picker = document.getElementById("picker");
const against = document.getElementById("against");
const threads = document.getElementById("threads");
// A chart is drawn when it comes near the screen, so a long page opens at once.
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

let place = "";
let shownRival = -1;

function address() {
  const state = new URLSearchParams();
  allSeries.filter((series) => !series.box.checked).forEach((series) => state.append("hide", series.label));
  const chosen = [
    ["against", against.value, against.dataset.initial],
    ["threads", threads.value, "0"],
    ["at", place, ""],
  ];
  chosen.filter(([, value, usual]) => value !== usual).forEach(([name, value]) => state.set(name, value));
  return `#${state}`;
}

function showChosen() {
  if (shownRival !== against.selectedIndex - 1) {
    shownRival = against.selectedIndex - 1;
    compareWith(shownRival);
  }
  hideUnchosen(threads.value);
  redraw();
}

function choose(select, value) {
  select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.value === value));
}

/** Sets the controls from the address, and goes to its place. A bare fragment is a place. */
function follow() {
  const fragment = location.hash.slice(1);
  const state = new URLSearchParams(fragment.includes("=") ? fragment : `at=${fragment}`);
  allSeries.forEach((series) => (series.box.checked = !state.getAll("hide").includes(series.label)));
  choose(against, state.get("against") ?? against.dataset.initial);
  choose(threads, state.get("threads"));
  place = state.get("at") ?? "";
  showChosen();
  const target = document.getElementById(place || "top");
  if (target?.matches("td details")) {
    target.open = true;
    target.firstElementChild.focus({ preventScroll: true });
    target.closest("tbody").scrollIntoView();
  } else {
    target?.scrollIntoView();
  }
}

function record() {
  history.pushState(null, "", address());
  showChosen();
}

/** Goes to a place, and first shows its row if the controls hide it. */
function visit(id) {
  const row = document.getElementById(id).closest("tbody");
  if (row?.hidden) {
    allSeries[row.dataset.series].box.checked = true;
    const choices = row.dataset.choices.split(" ");
    choose(threads, choices.includes(threads.value) ? threads.value : choices[0]);
  }
  place = id;
  history.pushState(null, "", address());
  follow();
}

/** Keeps the part at the top of the screen in the address, until the reader has left it. */
function notePlace() {
  const box = document.getElementById(place)?.getBoundingClientRect();
  if (box && box.top >= 0 && box.top < innerHeight) {
    return;
  }
  const parts = [...document.querySelectorAll("main > [id]:not([hidden])")];
  place = scrollY > 0 ? (parts.findLast((part) => part.getBoundingClientRect().top < 100)?.id ?? "") : "";
  history.replaceState(null, "", address());
}

document.querySelector("nav").addEventListener("change", (event) => {
  // The ratios are in the overview and below, so a reader above it would see nothing happen.
  const isAbove = document.getElementById("overview").getBoundingClientRect().top > innerHeight / 2;
  if (event.target === against && isAbove) {
    visit("overview");
  } else {
    record();
  }
});
for (const button of picker.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    const { pick } = button.dataset;
    allSeries.forEach((series) => (series.box.checked = pick === "all" || series[pick] === button.value));
    record();
  });
}
charts.forEach((chart) => chart.addEventListener("change", () => watcher.observe(chart)));
addEventListener("click", (event) => {
  picker.open &&= picker.contains(event.target);
  const link = event.target.closest('a[href^="#"]');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    visit(link.hash.slice(1));
  }
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && picker.open) {
    picker.open = false;
    picker.firstElementChild.focus();
  }
});
history.scrollRestoration = "manual";
addEventListener("popstate", follow);
addEventListener("scrollend", notePlace);
addEventListener("resize", redraw);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
addEventListener("beforeprint", () => {
  charts.filter((chart) => !chart.hidden).forEach((chart) => draw(chart, allSeries));
});
follow();
