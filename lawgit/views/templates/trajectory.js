// The picture of a trajectory: a tip on each dot, and a redline behind it and behind each row.
(async () => {
  const root = document.querySelector(".trajectory"), find = name => root.querySelector(name);
  const [canvas, tip, dialog, choice] = [".canvas", ".tip", "dialog", "select"].map(find);
  const circles = [...root.querySelectorAll("circle")];
  const bytes = Uint8Array.from(atob(find("template").content.textContent), each => each.charCodeAt(0));
  const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  let chosen = -1, listed = [];

  async function open(pick) {
    const data = await unpacked;
    listed = pick(data).map(place => data.appearances[place]);
    choice.replaceChildren(...listed.map(seen => new Option(seen.label)));
    await compare();
    tip.hidden = true;
    dialog.showModal();
  }

  async function compare() {
    const {lines, texts} = await unpacked, seen = listed[choice.selectedIndex];
    const text = key => texts[key].map(place => lines[place]), [own, source] = seen.texts;
    find("dialog .aside").textContent = seen.caption;
    root.querySelectorAll(".actions a").forEach((link, n) => Object.assign(link, {href: seen.addresses[n], hidden: !seen.addresses[n]}));
    dialog.lastElementChild.replaceChildren(source === null ? "" : redline(text(source), text(own), seen.partial));
  }

  async function point(place) {
    circles[chosen]?.classList.remove("chosen");
    chosen = place;
    circles[chosen]?.classList.add("chosen");
    const {spots, appearances} = await unpacked;
    if (tip.hidden = chosen < 0) return;
    const [first, ...others] = spots[chosen];
    tip.textContent = appearances[first].caption + (others.length ? `\nand ${others.length} more here` : "");
    const frame = root.getBoundingClientRect(), dot = circles[chosen].getBoundingClientRect();
    tip.style.left = Math.max(Math.min(dot.right - frame.left + 6, frame.width - tip.offsetWidth), 0) + "px";
    tip.style.top = dot.bottom - frame.top + 6 + "px";
  }

  // The dots are in reading order, so the next row starts at the next dot that is lower.
  function nearestInRow(step) {
    const at = (place, axis) => circles[place][axis].baseVal.value;
    let place = chosen;
    while (circles[place] && at(place, "cy") === at(chosen, "cy")) place += step;
    if (!circles[place]) return chosen;
    const distance = each => Math.abs(at(each, "cx") - at(chosen, "cx"));
    while (circles[place + step] && at(place + step, "cy") === at(place, "cy") && distance(place + step) < distance(place)) place += step;
    return place;
  }

  canvas.addEventListener("mouseover", event => point(circles.indexOf(event.target)));
  canvas.addEventListener("mouseleave", () => point(-1));
  canvas.addEventListener("click", event => {
    const place = circles.indexOf(event.target);
    if (place >= 0) open(data => data.spots[place]);
  });
  canvas.addEventListener("keydown", event => {
    const moves = {
      ArrowLeft: () => Math.max(chosen - 1, 0), ArrowRight: () => Math.min(chosen + 1, circles.length - 1),
      ArrowUp: () => nearestInRow(-1), ArrowDown: () => nearestInRow(1),
    };
    if (event.key === "Escape") return point(-1);
    if (event.key === "Enter" && chosen >= 0) open(data => data.spots[chosen]);
    else if (moves[event.key] && circles.length) {
      point(chosen < 0 ? 0 : moves[event.key]());
      circles[chosen].scrollIntoView({block: "nearest", inline: "nearest"});
    } else return;
    event.preventDefault();
  });
  choice.addEventListener("change", compare);

  function openRow(address) {
    const row = address.match(/^#evidence-(\d+)$/)?.[1];
    if (row) open(data => data.rows[row]);
    return row;
  }
  document.addEventListener("click", event => {
    if (openRow(event.target.closest("a")?.getAttribute("href") ?? "")) event.preventDefault();
  });
  openRow(location.hash);
})();
