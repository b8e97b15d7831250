// Which implementations the reader has chosen.

const picker = document.getElementById("picker");
const kindButtons = [...picker.querySelectorAll("[data-kind]")];

const allSeries = [...picker.querySelectorAll(".series")].map((item) => {
  const key = item.querySelector(".key");
  const style = getComputedStyle(key);
  return {
    ...item.dataset,
    set: Number(item.dataset.set),
    about: item.querySelector(".muted").textContent,
    box: item.querySelector("input"),
    key,
    colour: style.color,
    symbol: style.getPropertyValue("--symbol").trim(),
  };
});

const isTicked = (index) => allSeries[index].box.checked;

function releaseKinds() {
  kindButtons.forEach((button) => button.setAttribute("aria-pressed", "false"));
}

/** Applies a button. An implementation must match one of the pressed tiers and one of the pressed languages. */
function pick(button) {
  const { pick, kind } = button.dataset;
  if (!kind) {
    releaseKinds();
    allSeries.forEach((series) => (series.box.checked = pick === "all" || series[pick] === button.value));
    return;
  }
  button.setAttribute("aria-pressed", String(button.ariaPressed !== "true"));
  const fits = (series, wanted) => {
    const pressed = kindButtons.filter((one) => one.dataset.kind === wanted && one.ariaPressed === "true");
    return pressed.length === 0 || pressed.some((one) => one.value === series[wanted]);
  };
  allSeries.forEach((series) => (series.box.checked = fits(series, "tier") && fits(series, "language")));
}

/** Hides the elements from page.html that do not match the chosen series and threads, except the open row. */
function hideUnchosen(threads) {
  for (const element of document.querySelectorAll("[data-series], [data-choices]")) {
    const { series, choices } = element.dataset;
    const chosen = (series === undefined || isTicked(series)) && (choices?.split(" ").includes(threads) ?? true);
    element.hidden = !chosen && !element.classList.contains("open");
  }
  const shown = allSeries.filter((series) => series.box.checked).length;
  document.getElementById("count").textContent = shown < allSeries.length ? `${shown} of ${allSeries.length}` : shown;
}
