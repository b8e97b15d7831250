// Draws the figures that jsplot wrote. Every number in them was computed in Java: this only styles.
"use strict";

const DASHES = ["solid", "dash", "dot", "dashdot"];
const ROW_PX = 20;

/** The text that the element of this id holds, gzipped and in Base64. */
function unpack(id) {
  const binary = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(binary.length).map((zero, index) => binary.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

let plotly;

/** Defines Plotly and `figures`, when the first case is opened. */
function loadPlotly() {
  plotly ??= unpack("plots").then((textContent) => {
    document.head.append(Object.assign(document.createElement("script"), { textContent }));
  });
  return plotly;
}

/** A fresh copy of a figure's traces and layout, captured by calling it with a fake Plotly. */
function figureData(number) {
  let drawn;
  const standIn = { newPlot: (target, traces, layout) => (drawn = { traces, layout }) };
  window.figures[number]({ getElementById: () => null }, standIn);
  return drawn;
}

/** Plotly reads a label as a small dialect of HTML. */
function asText(label) {
  return label.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function styled(trace, role, series) {
  const { colour, symbol } = series;
  const dash = DASHES[series.set % DASHES.length];
  const marker = { color: colour, symbol, size: 11 };
  const line = { color: colour, dash, width: 1.5 };
  const style = {
    MEDIANS: { mode: "lines+markers", marker, line },
    CURVE: { mode: "lines+markers", marker: { ...marker, size: 5 }, line },
    MARK: { mode: "markers", marker },
    RUNS: {
      mode: "lines+markers",
      marker: { color: colour, size: 4 },
      line: { color: colour.replace("rgb", "rgba").replace(")", ", 0.35)"), width: 8 },
      hoverinfo: "skip",
    },
  }[role];
  const text = trace.text?.map((value) => `${asText(series.label)}: ${value}`);
  return { ...trace, text, hoverinfo: "text", cliponaxis: false, ...style };
}

function labelled(axis, labels) {
  const tickvals = labels.map((label, position) => position);
  Object.assign(axis, { tickvals, ticktext: labels.map(asText), zeroline: false });
}

/** How the tables scale each unit: the least one, the step, and the names from there up. */
const SCALES = {
  s: [1e-9, 1000, [" ns", " µs", " ms", " s"]],
  B: [1, 1024, [" B", " KiB", " MiB", " GiB", " TiB"]],
  "×": [1, 1000, ["×"]],
  "%": [1, 1000, ["%"]],
};

/** The unit in which the tables would write a value, as its size and its name. */
function unitFor(value, unit) {
  const [least, step, names] = SCALES[unit] ?? [1, 1000, ["", "K", "M", "G", "T"].map((name) => name + unit)];
  const power = Math.floor(Math.log(Math.abs(value) / least) / Math.log(step) + 1e-9);
  const index = Math.min(Math.max(power, 0), names.length - 1);
  return [least * step ** index, names[index]];
}

function linearTicks(from, to, unit) {
  const [size] = unitFor(Math.max(-from, to), unit);
  const rough = (to - from || to || size) / size / 6;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = size * decade * [1, 2, 5, 10].find((digit) => digit * decade >= rough);
  return Array.from({ length: 9 }, (none, index) => (Math.floor(from / step) + index) * step);
}

function logTicks(least, most, unit) {
  const decades = Math.log10(most / least);
  if (!(decades > 0.6)) {
    return linearTicks(least, most, unit).filter((tick) => tick > 0);
  }
  const ticks = [];
  for (let power = Math.floor(Math.log10(least)); power <= Math.ceil(Math.log10(most)); power++) {
    const binary = unit === "B" ? 1.024 ** Math.max(0, Math.floor(power / 3)) : 1;
    ticks.push(...(decades > 2.5 ? [1] : [1, 2, 5]).map((digit) => digit * 10 ** power * binary));
  }
  return ticks;
}

/** Round ticks in the tables' units. Plotly's own would say kB for KiB, and collide on a log axis. */
function ticksFor(traces, coordinate, unit, log) {
  const values = traces
    .flatMap((trace) => trace[coordinate].map(Number))
    .filter((value) => (log ? value > 0 : Number.isFinite(value)));
  if (values.length === 0) {
    return {};
  }
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const tickvals = log ? logTicks(least, most, unit) : linearTicks(Math.min(0, least), Math.max(0, most), unit);
  const ticktext = tickvals.map((value) => {
    const [size, name] = unitFor(value, unit);
    return value === 0 ? "0" : asText(Number((value / size).toPrecision(6)) + name);
  });
  return { tickvals, ticktext };
}

/** Gives each series a row of its own, from the top down. */
function arrangeInRows(traces, layout, shown) {
  for (const trace of traces) {
    trace.y = trace.y.map(() => shown.indexOf(trace.series));
  }
  labelled(layout.yaxis, shown.map((series) => series.label));
  Object.assign(layout.yaxis, { range: [shown.length - 0.5, -0.5] });
}

function keyOf(series) {
  const entry = document.createElement("span");
  const line = series.set === 0 ? "" : ` (${DASHES[series.set % DASHES.length]})`;
  entry.append(series.key.cloneNode(), series.label + line);
  return entry;
}

/** Draws a `figure` element as its controls say, with those of the series that are ticked. */
function draw(figure, allSeries) {
  const view = figure.querySelector("select").selectedOptions[0];
  const data = figureData(Number(view.value));
  const traces = data.traces.flatMap((trace) => {
    const [index, role] = trace.name.split(" ");
    const series = allSeries[index];
    return series.box.checked ? [{ ...styled(trace, role, series), series }] : [];
  });
  const shown = [...new Set(traces.map((trace) => trace.series))];
  const { xaxis, yaxis } = data.layout;
  const theme = getComputedStyle(document.body);
  const rule = theme.getPropertyValue("--rule");
  for (const axis of [xaxis, yaxis]) {
    Object.assign(axis, { gridcolor: rule, zerolinecolor: rule, automargin: true, fixedrange: true });
    Object.assign(axis, { ticks: "outside", ticklen: 4, tickcolor: "transparent" });
    axis.title = { text: axis.title, standoff: 8 };
  }

  const inRows = figure.dataset.shape === "ROWS";
  const unit = view.dataset.unit;
  const log = figure.querySelector("input").checked;
  Object.assign(inRows ? xaxis : yaxis, {
    ...(log && { type: "log" }),
    ...ticksFor(traces, inRows ? "x" : "y", unit, log),
    title: { text: asText(view.dataset.title), standoff: 8 },
    rangemode: "tozero",
  });
  const ticks = [...figure.querySelectorAll("data")].map((tick) => tick.value);
  if (inRows) {
    arrangeInRows(traces, data.layout, shown);
  } else if (ticks.length > 0) {
    labelled(xaxis, ticks);
  } else {
    Object.assign(xaxis, ticksFor(traces, "x", "", true));
  }
  figure.querySelector(".keys").replaceChildren(...(inRows ? [] : shown.map(keyOf)));

  const plot = figure.querySelector(".plot");
  plot.style.minHeight = inRows ? `${ROW_PX * (shown.length + 3)}px` : "";
  const layout = {
    xaxis,
    yaxis,
    width: plot.clientWidth,
    height: plot.clientHeight,
    margin: { l: 10, r: 20, t: 10, b: 30 },
    font: { color: theme.color, family: theme.fontFamily, size: 12 },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    showlegend: false,
    hovermode: "closest",
    dragmode: false,
  };
  return Plotly.react(plot, traces, layout, { displayModeBar: false });
}
