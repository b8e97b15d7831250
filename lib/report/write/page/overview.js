// Lays out the answers, the chart and the tables of a view. Their words and numbers come from Java.

const [MOST_ANSWERS, MOST_COLUMNS, MOST_IN_A_CHART, IN_A_CROWDED_CHART] = document.body.dataset.limits
  .split(" ")
  .map(Number);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const linkTo = (place, text) => (place ? element("a", { href: `#${place}` }, text) : text);

function placed(className, style, ...children) {
  const made = element("span", { className }, ...children);
  Object.assign(made.style, style);
  return made;
}

function answers(view) {
  const cards = view.answers.flatMap(({ question, parts, most }) => {
    const shown = parts.filter((part) => part.about.every(isTicked)).slice(0, most);
    const sentences = shown.flatMap((part, position) => [
      element("p", {}, position === 0 ? part.first : part.following),
      ...(part.why ? [element("p", { className: "muted" }, part.why)] : []),
    ]);
    const card = element("article", {}, element("h2", {}, question), ...sentences);
    // A longer answer gets a wider card, or it would push the chart off the first screen.
    card.style.flexGrow = card.textContent.length ** 2;
    return shown.length > 0 ? [card] : [];
  });
  const where = element("p", { className: "where muted" }, `Answers ${view.where}`);
  return cards.length > 0 ? [where, ...cards.slice(0, MOST_ANSWERS)] : [];
}

/** A dot on the axis with its interval, in the lane of its implementation. */
function marks(dot, lane, lanes) {
  const { key, colour, label } = allSeries[dot.series];
  const top = `${15 + (70 * (lane + 0.5)) / lanes}%`;
  const shape = key.cloneNode();
  shape.classList.toggle("hollow", dot.doubtful);
  const link = element("a", { href: `#${dot.place}`, title: label, tabIndex: -1, className: "dot" }, shape);
  Object.assign(link.style, { left: `${dot.at}%`, top });
  return [placed("interval", { left: `${dot.low}%`, width: `${dot.high - dot.low}%`, top, color: colour }), link];
}

function chartLine(line, shown, ticks) {
  const dots = line.dots.filter((dot) => shown.includes(dot.series));
  const beyond = (side, isOnSide, arrowed) => {
    const texts = dots.filter((dot) => dot.beyond && isOnSide(dot.at));
    return placed(side, {}, ...texts.map((dot) => placed("", { color: allSeries[dot.series].colour }, arrowed(dot.beyond))));
  };
  const track = placed(
    "track",
    {},
    ...ticks.map((tick) => placed(tick.at === 50 ? "rule same" : "rule", { left: `${tick.at}%` })),
    ...dots.filter((dot) => !dot.beyond).flatMap((dot) => marks(dot, shown.indexOf(dot.series), shown.length)),
    beyond("below", (at) => at < 50, (text) => `◂${text}`),
    beyond("above", (at) => at > 50, (text) => `${text}▸`),
  );
  return dots.length === 0 ? [] : [element("div", { className: "line" }, placed("words", {}, linkTo(line.place, line.words)), track)];
}

function chart({ title, ticks, preferred, lines }) {
  const marked = preferred.filter((index) => isTicked(index) && lines.some((line) => line.dots.some((dot) => dot.series === index)));
  const shown = marked.slice(0, marked.length > MOST_IN_A_CHART ? IN_A_CROWDED_CHART : undefined).sort((a, b) => a - b);
  if (shown.length === 0) {
    return [];
  }
  const hasDoubts = lines.some((line) => line.dots.some((dot) => dot.doubtful && shown.includes(dot.series)));
  const doubts = hasDoubts ? " Hollow or † is too unsure to quote." : "";
  const keys = shown.map((index) => placed("", {}, allSeries[index].key.cloneNode(), allSeries[index].label));
  const axis = placed("track", {}, ...ticks.map((tick) => placed("tick", { left: `${tick.at}%` }, tick.label)));
  return [
    element("div", { className: "caption" }, element("h2", {}, title), placed("keys", {}, ...keys)),
    element("div", { className: "line axis muted" }, placed("words", {}, `Lines are 95% intervals.${doubts}`), axis),
    ...lines.flatMap((line) => chartLine(line, shown, ticks)),
  ];
}

function box(tag, { text = "", note, hint = "", look = "", place }) {
  return element(tag, { className: look, title: hint }, linkTo(place, text), ...(note ? [element("small", {}, note)] : []));
}

function headings(shown) {
  const blocks = [...Map.groupBy(shown, (index) => allSeries[index].block)];
  const above = blocks.map(([block, own]) => element("th", { colSpan: own.length, scope: "colgroup" }, block));
  const names = shown.map((index) => element("th", { scope: "col", title: allSeries[index].about }, allSeries[index].label));
  return element(
    "thead",
    {},
    ...(blocks.length > 1 ? [element("tr", { className: "blocks" }, element("th", {}), ...above)] : []),
    element("tr", {}, element("th", {}), ...names),
  );
}

function table(grid, where, showsAll) {
  const ticked = grid.preferred.filter(isTicked);
  const chosen = ticked.slice(0, showsAll ? undefined : MOST_COLUMNS);
  const shown = grid.columns.filter((index) => chosen.includes(index));
  if (shown.length === 0) {
    return [];
  }
  const rows = grid.rows.flatMap(([name, ...entries]) => {
    const own = shown.map((index) => entries[grid.columns.indexOf(index)]);
    const cells = [Object.assign(box("th", name), { scope: "row" }), ...own.map((entry) => box("td", entry))];
    return own.some((entry) => entry.text) ? [element("tr", {}, ...cells)] : [];
  });
  const more = element("button", { className: "more", value: grid.title }, showsAll ? "Show fewer" : `Show all ${ticked.length} implementations`);
  const unit = placed("muted", {}, [where, grid.unit].filter(Boolean).join(": "));
  return [
    element("div", { className: "caption" }, element("h2", {}, grid.title), unit, ...(ticked.length > MOST_COLUMNS ? [more] : [])),
    element("div", { className: "scroll grid", tabIndex: 0 }, element("table", {}, headings(shown), element("tbody", {}, ...rows))),
  ];
}

/** Explains the marks that are currently shown. */
function legend(main) {
  const text = [...main.querySelectorAll("#answers, .section, #tables")].map((part) => part.textContent).join("");
  return [
    [main.querySelector("td a"), "A figure opens its runs, its costs and its command."],
    [main.querySelector("[class*=shade]"), "The stronger the shade, the nearer to the row's best."],
    [main.querySelector(".leads"), "Bold leads its row: no rival, shown or not, clearly beats it."],
    [main.querySelector("[class*=gain], [class*=loss]"), "Blue is better, and orange is worse."],
    [text.includes("≈"), "≈ is too close to call."],
    [text.includes("†") && !main.querySelector(".hollow"), "† is too unsure to quote."],
  ]
    .flatMap(([isUsed, sentence]) => (isUsed ? [sentence] : []))
    .join(" ");
}

function showView(view, showsAll) {
  const tables = document.getElementById("tables");
  const repeats = tables.dataset.repeats === "true" && !view.rival;
  document.getElementById("answers").replaceChildren(...answers(view));
  document.getElementById("chart").replaceChildren(...chart(view.chart));
  tables.replaceChildren(...(repeats ? [] : view.tables.flatMap((grid) => table(grid, view.where, showsAll))));
  const isEmpty = !allSeries.some((series) => series.box.checked);
  document.getElementById("legend").textContent = isEmpty ? "The filter hides every implementation." : legend(tables.parentElement);
}
