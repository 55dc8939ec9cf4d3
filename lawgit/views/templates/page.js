// What every page does beyond its links: tables that sort and filter, and addresses within it.
const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

(() => {
  const FIRST_ROWS = 25, FILTER_FROM = 12;
  const natural = new Intl.Collator("en", {numeric: true});
  const unfolders = new Map();

  // Adds a search box to some rows. Past `first`, they are shown when asked for, and in print.
  function sift(box, rowsOf, first) {
    const total = rowsOf().length, facet = box.dataset.facet;
    if (total < FILTER_FROM) return () => {};
    const search = element("input", {type: "search", placeholder: "Filter", ariaLabel: "Filter this list"});
    const choice = element("select", {ariaLabel: "Show only"});
    const status = element("span", {role: "status"}), tools = element("div", {className: "tools"});
    const more = element("button", {type: "button", className: "more"});
    const kindOf = row => row.cells[facet].textContent;
    const wordsOf = row => row.words ??= [
      ...[...row.cells ?? [row]].map(cell => cell.textContent),
      ...[...row.querySelectorAll("[title]")].map(each => each.title),
    ].join(" ").toLowerCase();

    function update() {
      const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      let found = 0;
      for (const row of rowsOf()) {
        row.hidden = !((!choice.value || kindOf(row) === choice.value) && words.every(word => wordsOf(row).includes(word)));
        row.classList.toggle("beyond", !row.hidden && ++found > first);
      }
      status.textContent = found < total ? `${found.toLocaleString("en")} of ${total.toLocaleString("en")}` : "";
      more.hidden = found <= first;
      more.textContent = `Show all ${found.toLocaleString("en")}`;
    }

    tools.append(search);
    if (facet) {
      const counts = new Map();
      for (const kind of rowsOf().map(kindOf)) counts.set(kind, (counts.get(kind) ?? 0) + 1);
      choice.append(new Option("All", ""), ...[...counts].map(([kind, n]) => new Option(`${kind} (${n})`, kind)));
      if (counts.size > 1) tools.append(choice);
    }
    tools.append(status);
    box.firstElementChild.after(more);
    box.prepend(tools);
    tools.addEventListener("input", update);
    more.addEventListener("click", () => {
      const next = box.querySelector(".beyond");
      first = Infinity;
      update();
      next.tabIndex = -1;
      next.focus({preventScroll: true});
    });
    unfolders.set(box, () => { first = Infinity; search.value = choice.value = ""; update(); });
    update();
    return update;
  }

  function sortBy(header, body) {
    const isNumber = header.classList.contains("number"), was = header.ariaSort;
    const sign = (was ? was === "ascending" : isNumber) ? -1 : 1;
    const compare = isNumber ? (a, b) => a - b : natural.compare, place = header.cellIndex;
    const keyed = [...body.rows].map(row => [row.cells[place].dataset.key ?? row.cells[place].textContent, row]);
    // An empty cell is unknown, not small: it goes last either way.
    keyed.sort(([a], [b]) => !a - !b || sign * compare(a, b));
    for (const [, row] of keyed) body.append(row);
    for (const other of header.parentNode.cells) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
  }

  for (const box of document.querySelectorAll(".table")) {
    const table = box.querySelector("table"), body = table.tBodies[0];
    const update = sift(box, () => [...body.rows], FIRST_ROWS);
    table.tHead.addEventListener("click", event => {
      sortBy(event.target.closest("th"), body);
      update();
      if (table.getBoundingClientRect().top < 0) box.scrollIntoView();
    });
  }
  for (const box of document.querySelectorAll(".contents:not(.across)")) {
    const items = [...box.querySelectorAll("li")];
    sift(box, () => items, 500);
  }

  // Shows what an address leads to, wherever it is folded away, and lights a whole provision.
  function reveal() {
    const target = document.getElementById(location.hash.slice(1));
    if (!target) return;
    if (target.closest(".beyond, [hidden]")) unfolders.get(target.closest(".table"))?.();
    for (let fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
    const path = target.dataset.path;
    let isInside = false;
    for (const line of path ? target.closest(".text").querySelectorAll("p") : []) {
      isInside = line === target || (isInside && Boolean(line.dataset.path?.startsWith(path)));
      line.classList.toggle("chosen", isInside);
    }
    const {top} = target.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) target.scrollIntoView();
  }

  if (matchMedia("(max-width: 62rem)").matches) document.querySelector(".timeline")?.removeAttribute("open");
  if (!location.hash) document.querySelector(".text .chosen")?.scrollIntoView();
  reveal();
  addEventListener("hashchange", reveal);
  addEventListener("pagehide", () => { history.scrollRestoration = "auto"; });  // A waiting page turns it off.

  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("details:not([open])")].filter(fold => fold.id !== "notes");
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => { for (const fold of opened) fold.open = false; });

  addEventListener("keydown", event => {
    const search = document.getElementById("q");
    if (event.key === "/" && search && !event.target.closest("input, select")) {
      event.preventDefault();
      search.select();
    }
  });
})();
