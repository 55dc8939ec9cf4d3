// Makes the redline between two texts when a reader asks for it. A text is a list of indented lines.
const redline = (() => {
  const MAX_PAIRS = 2e7, ALIKE = 0.5, PHRASE = 5;
  // Each token keeps the layout before it. Dashes and opening quotation marks are layout.
  const TOKEN = /(?:[\s“|]|\.?—)*(\$?\d+(?:[,.]\d+)*(?![\p{L}\d])|[\p{L}\d]+|\S|$)/gu;

  function parse(stored) {
    const text = stored.trimStart();
    const found = [...text.matchAll(TOKEN)].filter(match => match[0]);
    const keys = found.map(match => match[1].toLowerCase().replace("‘", "’"));
    const words = keys.filter(key => /[\p{L}\d]/u.test(key));
    const depth = Math.max((stored.length - text.length) / 2 - 1, 0);
    return {text, depth, keys, words, tokens: found.map(match => match[0]), key: keys.join(" ").trim()};
  }

  // The pairs of places, in order, whose `score` adds up highest; then the two ends.
  function align(a, b, score) {
    let start = 0, n = a.length, m = b.length;
    const pairs = [], last = [[n, m]];
    while (start < n && start < m && score(a[start], b[start]) === 1) pairs.push([start, start++]);
    while (start < n && start < m && score(a[n - 1], b[m - 1]) === 1) last.push([--n, --m]);
    if ((n - start) * (m - start) <= MAX_PAIRS) {
      const width = m - start + 1, best = new Float32Array((n - start + 1) * width);
      const at = (i, j) => (i - start) * width + j - start;
      for (let i = n - 1; i >= start; i--) for (let j = m - 1; j >= start; j--) {
        const here = at(i, j);
        best[here] = Math.max(best[here + 1], best[here + width], best[here + width + 1] + score(a[i], b[j]));
      }
      for (let i = start, j = start; i < n && j < m;) {
        if (best[at(i, j)] === best[at(i + 1, j)]) i++;
        else if (best[at(i, j)] === best[at(i, j + 1)]) j++;
        else pairs.push([i++, j++]);
      }
    }
    return [...pairs, ...last.reverse()];
  }

  // Calls `between` for what lies between the pairs, and `paired` for each pair.
  function walk(a, b, pairs, between, paired) {
    let i = 0, j = 0;
    for (const [x, y] of pairs) {
      if (x > i || y > j) between(a.slice(i, x), b.slice(j, y));
      if (x < a.length) paired(a[x], b[y]);
      [i, j] = [x + 1, y + 1];
    }
  }

  function likeness(old, now) {
    const [a, b] = [old, now].map(line => line.set ??= new Set(line.words));
    let common = 0;
    for (const word of a) common += b.has(word);
    const share = 2 * common / (a.size + b.size);
    return share >= ALIKE ? 0.99 * share : 0;
  }

  function changes(old, now) {
    // One token between two changes reads better as a part of them.
    const pairs = align(old.keys, now.keys, (a, b) => +(a === b)).filter(([i, j], n, all) => {
      const [before, after] = [all[n - 1] ?? [-1, -1], all[n + 1]];
      return !after || (before[0] === i - 1 && before[1] === j - 1) || (after[0] === i + 1 && after[1] === j + 1);
    });
    const parts = [];
    walk(old.tokens, now.tokens, pairs, (struck, inserted) => {
      const [gone, added] = [struck.join(""), inserted.join("")];
      if (/^\s/.test(gone || added)) parts.push(" ");
      parts.push(marked("del", gone.trimStart()), marked("ins", gone && added[0] === " " ? added.trimStart() : added));
    }, (_, token) => parts.push(token));
    return parts;
  }

  function marked(tag, text) {
    return text && Object.assign(document.createElement(tag), {textContent: text});
  }

  // From the first line that is mostly in the other text to the last.
  function sharedPart(lines, others) {
    const phrases = words => words.slice(PHRASE - 1).map((_, n) => words.slice(n, n + PHRASE).join(" "));
    const theirs = new Set(phrases(others.flatMap(line => line.words)));
    const shared = lines.map(line => {
      const own = phrases(line.words);
      return 2 * own.filter(phrase => theirs.has(phrase)).length > Math.max(own.length, 4);
    });
    return shared.includes(true) ? lines.slice(shared.indexOf(true), shared.lastIndexOf(true) + 1) : lines;
  }

  function rowsBetween(old, now) {
    const rows = [], add = (line, differs, parts) => rows.push({depth: line.depth, differs, parts});
    walk(old, now, align(old, now, (a, b) => +(a.key === b.key)), (olds, news) => {
      walk(olds, news, align(olds, news, likeness), (struck, inserted) => {
        for (const line of struck) add(line, true, [marked("del", line.text)]);
        for (const line of inserted) add(line, true, [marked("ins", line.text)]);
      }, (a, b) => add(b, true, changes(a, b)));
    }, (_, line) => add(line, false, [line.text]));
    return rows;
  }

  return (oldLines, newLines, isPartial) => {
    let [old, now] = [oldLines.map(parse), newLines.map(parse)];
    if (isPartial) [old, now] = [sharedPart(old, now), sharedPart(now, old)];
    const law = Object.assign(document.createElement("div"), {className: "law"});
    const paragraph = () => law.appendChild(document.createElement("p"));
    const wording = lines => lines.map(line => line.key).join(" ");
    if (wording(old) === wording(now)) {
      paragraph().append(isPartial ? "What they share is the same, word for word." : "The same, word for word.");
      return law;
    }
    const rows = rowsBetween(old, now);
    let depth = 0;
    for (const row of [...rows].reverse()) {  // The lines that differ, and those that lead into them.
      if (row.isShown = row.differs || row.depth < depth) depth = row.depth;
    }
    rows.forEach((row, n) => {
      if (row.isShown) {
        const line = paragraph();
        line.style.setProperty("--depth", row.depth);
        for (const part of row.parts) line.append(part);
      } else if (!n || rows[n - 1].isShown) {
        Object.assign(paragraph(), {className: "gap", textContent: "⋯"});
      }
    });
    return law;
  };
})();
