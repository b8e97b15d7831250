// The page's controls, whose state is the address's fragment: hide=a&hide=b&against=go&threads=1&at=case3.
// Every word and number comes from Java. A case is a screen of its own, so a link to it lands on its name.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [against, threads, results, view, picker, choose] = ["against", "threads", "results", "view", "picker", "choose"].map((id) => document.getElementById(id));
const series = all(".series").map((item) => ({ ...item.dataset, box: item.querySelector("input") }));
const isTicked = (index) => series[index]?.box.checked ?? true;
let place = "";
let plotly;

/** The text that an element holds, gzipped and in Base64. */
function unpack(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

function address(at) {
  const state = new URLSearchParams(series.filter((one) => !one.box.checked).map((one) => ["hide", one.label]));
  const chosen = [["against", against.value, against.dataset.initial], ["threads", threads.value, "0"], ["at", at, ""]];
  chosen.filter(([, value, usual]) => value !== usual).forEach(([name, value]) => state.set(name, value));
  return `#${state}`;
}

/** Runs jsplot's script, which draws into the element "drawing", and then applies the filter. */
async function draw(figure) {
  plotly ??= unpack(document.getElementById("plots")).then((textContent) => {
    document.head.append(Object.assign(document.createElement("script"), { textContent }));
  });
  await plotly;
  const plot = figure.querySelector(".plot");
  plot.id = "drawing";
  window.figures[figure.querySelector("select").value]();
  plot.removeAttribute("id");
  // jsplot has no setting for these.
  const layout = { dragmode: false, hovermode: "closest", "xaxis.automargin": true, "yaxis.automargin": true };
  await Plotly.update(plot, { visible: plot.data.map((trace) => isTicked(trace.name)), hoverinfo: "text" }, layout);
  figure.classList.add("drawn");
}

/** Says under each table whether it has columns out of sight. */
function markOverflow() {
  all(".scroll").filter((box) => box.offsetParent).forEach((box) => {
    box.classList.toggle("more", box.scrollLeft + box.clientWidth < box.scrollWidth - 2);
  });
}

async function showView() {
  const wanted = `${threads.value} ${against.value}`;
  const packed = all("script[data-view]").find((one) => one.dataset.view === wanted);
  if (packed && view.dataset.view !== wanted) {
    view.innerHTML = await unpack(packed);
    view.dataset.view = wanted;
  }
}

/** Shows the screen that has the place, and returns the element to go to. */
function showPlace() {
  const id = place.replace("row-", "");
  const figures = all(`:is(.grid, .cards) td [data-at="${CSS.escape(id)}"]`, view);
  const row = id === place ? undefined : figures.at(-1)?.closest("tr");
  const target = row ?? document.getElementById(id);
  const screen = target?.closest("section") ?? results;
  [results, ...all("section")].forEach((one) => (one.hidden = one !== screen));
  document.body.dataset.screen = screen === results ? "results" : screen.className || "case";
  all(".open").forEach((one) => one.classList.remove("open"));
  if (target?.matches("tbody, tr")) {
    target.classList.add("open");
    const ratio = figures.findLast((one) => against.value && one.text.includes("×"));
    target.querySelector(".verdict")?.replaceChildren(ratio ? `${ratio.text} against ${against.selectedOptions[0].text} (${ratio.parentElement.title})` : "");
  }
  for (const element of [...all("[data-series]", screen), ...all(".ratios", screen)]) {
    const shown = element.dataset.series?.split(" ").every(isTicked) ?? element.querySelector(".keys span:not([hidden])");
    element.toggleAttribute("hidden", !shown && !element.classList.contains("open"));
  }
  // An open row's links close it.
  const closed = (link) => link.closest("tbody.open") && link.dataset.at === id && link.closest(".ranking").id;
  all("[data-at]", screen).concat(all("header [data-at]")).forEach((link) => link.setAttribute("href", address(closed(link) || link.dataset.at)));
  return target ?? screen;
}

async function show() {
  await showView();
  const target = showPlace();
  const ticked = series.filter((one) => one.box.checked).length;
  document.getElementById("count").textContent = ticked < series.length ? `${ticked} of ${series.length}` : ticked;
  document.getElementById("none").hidden = ticked > 0;
  markOverflow();
  all("figure").filter((figure) => figure.offsetParent).forEach(draw);
  return target;
}

function select(control, value) {
  control.selectedIndex = Math.max(0, [...control.options].findIndex((option) => option.value === value));
}

/** Sets the controls from the address, and goes to its place unless the reader is there already. */
async function follow(stays) {
  const state = new URLSearchParams(location.hash.slice(1));
  series.forEach((one) => (one.box.checked = !state.getAll("hide").includes(one.label)));
  select(against, state.get("against") ?? against.dataset.initial);
  select(threads, state.get("threads"));
  place = state.get("at") ?? "";
  const target = await show();
  const screen = target.closest("section") ?? results;
  if (history.state) {
    // Back returns to the link that was followed.
    scrollTo(0, history.state.top);
    all("a", screen)[history.state.link]?.focus({ preventScroll: true });
  } else if (!stays) {
    const ranking = target.closest(".ranking");
    scrollTo(0, ranking?.previousElementSibling ? ranking.offsetTop : 0);
    (target.matches(".open") ? target : undefined)?.scrollIntoView({ block: target.matches("tr") ? "center" : "nearest" });
    (place ? (target.querySelector("h2, th a, a") ?? target) : undefined)?.focus({ preventScroll: true });
  }
}

function record() {
  history.pushState(null, "", address(place));
  show();
}

function releaseKinds() {
  all("[data-kind]").forEach((button) => (button.ariaPressed = "false"));
}

/** An implementation must match one of the pressed tiers and one of the pressed languages. */
function pick(button) {
  const { pick, kind } = button.dataset;
  const pressed = (wanted) => all(`[data-kind=${wanted}][aria-pressed=true]`).map((one) => one.value);
  const fits = (one) => ["tier", "language"].every((it) => pressed(it).length === 0 || pressed(it).includes(one[it]));
  if (kind) {
    button.ariaPressed = String(button.ariaPressed !== "true");
  } else {
    releaseKinds();
  }
  series.forEach((one) => (one.box.checked = kind ? fits(one) : pick === "all" || one[pick] === button.value));
  record();
}

function openPicker(open) {
  picker.hidden = !open;
  choose.ariaExpanded = String(open);
}

function onClick(event) {
  const link = event.target.closest("a[href]");
  const button = event.target.closest("button");
  if (link?.dataset.at === undefined && link) {
    // A flame graph's link back has no fragment.
    sessionStorage.setItem(location.pathname, location.hash);
  } else if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    history.replaceState({ link: all("a", link.closest("section") ?? results).indexOf(link), top: scrollY }, "");
    history.pushState(null, "", link.getAttribute("href"));
    follow(link.matches(".cells tr:first-child *") && !link.matches(".aside *"));
  } else if (button === choose) {
    openPicker(picker.hidden);
  } else if (button) {
    pick(button);
  }
}

function onChange({ target }) {
  if (target.closest("figure")) {
    draw(target.closest("figure"));
    return;
  } else if (picker.contains(target)) {
    releaseKinds();
  }
  record();
}

history.scrollRestoration = "manual";
addEventListener("click", onClick);
addEventListener("change", onChange);
addEventListener("resize", markOverflow);
addEventListener("scroll", ({ target }) => target !== document && markOverflow(), true);
// A browser leaves a link where it is if the pinned column only covers it.
addEventListener("focusin", ({ target }) => target.matches("td a:focus-visible") && target.scrollIntoView({ block: "nearest", inline: "nearest" }));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !picker.hidden) {
    openPicker(false);
    choose.focus();
  }
});
addEventListener("popstate", () => {
  releaseKinds();
  follow(false);
});
if (!location.hash && sessionStorage.getItem(location.pathname)) {
  history.replaceState(null, "", sessionStorage.getItem(location.pathname));
}
sessionStorage.removeItem(location.pathname);
follow(false).then(() => document.body.classList.add("ready"));
