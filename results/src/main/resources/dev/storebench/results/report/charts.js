// Draws the charts from the data that Charts.java gives, and again when a control changes.
(() => {
  "use strict";

  const root = document.getElementById("charts");
  if (!root) return;
  const run = JSON.parse(root.dataset.charts);
  const controls = document.getElementById("controls").elements;
  const boxes = [...root.querySelectorAll("fieldset input")];
  const { colour, storeColour, storeLine, legendValue, logarithmic, fromZero } = Plots;

  const MOST_MARK_ROWS = 4;
  const digits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
  const tenths = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
  const latency = (ms) => `${digits.format(ms)} ms`;
  const perSecond = (rate) => `${(rate < 100 ? digits : tenths).format(rate)}/s`;
  const seconds = (time) => `${tenths.format(Math.abs(time) < 0.05 ? 0 : time)} s`;
  const percent = (share) => `${digits.format(share)}%`;
  const percentile = (nines) => `p${+(100 - 100 / 10 ** nines).toFixed(Math.max(1, nines))}`;
  const TIME = { label: "Time", format: seconds };
  const clock = (time) =>
    [time / 3600, (time / 60) % 60, time % 60].map((part, i) => `${Math.floor(part)}`.padStart(i ? 2 : 1, "0")).join(":");
  const CLOCK_STEPS = [1, 5, 15, 60, 300, 900, 1800, 3600, 7200, 14400, 21600, 43200, 86400, 604800];
  const time = (lengthS) => (lengthS < 3600 ? TIME : { label: "Time", format: clock, axis: { incrs: CLOCK_STEPS } });
  const NO_P99 = "not met, or none due";

  const amount = (unit) => (value) => {
    if (!unit.startsWith("B")) return `${digits.format(value)} ${unit}`;
    const power = Math.min(4, Math.floor(Math.log2(Math.max(value, 1)) / 10));
    return `${digits.format(value / 1024 ** power)} ${["", "Ki", "Mi", "Gi", "Ti"][power]}${unit}`;
  };

  const distinct = (values) => [...new Set(values)];
  const greatest = (values) => values.reduce((a, b) => Math.max(a, b ?? 0), 0);
  const steps = (from, step, values) => values.map((_, i) => +(from + i * step).toFixed(1));
  const shown = ({ store }) => boxes[store].checked;
  const name = ({ store, flag }) => run.stores[store] + (flag ? ` [${flag}]` : "");
  const repeated = run.trials.some(({ trial }) => trial > 1);

  // Fills a picker, keeping its choice where it can, and gives the value that is chosen.
  function offer(picker, values, text = String) {
    const select = controls[picker];
    const before = select.value;
    select.replaceChildren(...values.map((value) => new Option(text(value), value)));
    select.selectedIndex = Math.max(0, values.map(String).indexOf(before));
    select.parentElement.hidden = values.length < 2;
    return values[select.selectedIndex];
  }

  function element(tag, className, text) {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  // The caption says what was picked, since print has no controls.
  function figure(parent, caption, trial) {
    const title = element("figcaption", "", "");
    if (trial) title.append(element("span", `named ${Plots.storeClass(trial.store)}`, name(trial)));
    title.append(element("span", "muted", caption));
    const made = parent.appendChild(document.createElement("figure"));
    made.append(title);
    return made;
  }

  // Lines that each have their own x values, as one plot's data.
  const joined = (lines) => uPlot.join(lines.map(({ xs, ys }) => [xs, ys]));

  // The cursor takes each line's nearest point, as the lines do not share their x values.
  const nearest = {
    dataIdx(plot, series, index) {
      const [xs, ys] = [plot.data[0], plot.data[series]];
      const away = (i) => Math.abs(xs[i] - xs[index]);
      const own = [...ys.keys()].filter((i) => ys[i] !== undefined);
      return own.length ? own.reduce((a, b) => (away(b) < away(a) ? b : a)) : index;
    },
  };
  const valueAt = (format, where, absent) => (plot, value, series, index) =>
    index === null ? "–" : `${(value ?? null) === null ? absent : format(value)} at ${where(plot.data[0][index])}`;

  function withSlo(values) {
    if (run.sloMs === null) return { y: logarithmic(values, latency) };
    return {
      y: logarithmic([...values, run.sloMs], latency),
      under: [(plot) => Plots.drawLimit(plot, run.sloMs, `SLO for p99: ${latency(run.sloMs)}`)],
    };
  }

  function percentiles(parent, { alike, number, caption }) {
    const operations = distinct(alike.flatMap(({ curves }) => curves.map((one) => one.operation)));
    const operation = offer("operation", operations.sort(), (one) => one || "(all)");
    const lines = alike.filter(shown).flatMap((trial) =>
      trial.curves
        .filter((curve) => curve.operation === operation && (trial.trial === number || !trial.flag))
        .map((curve) => ({ trial, xs: curve.nines, ys: curve.ms })),
    );
    if (!lines.length) return;
    const series = lines.map(({ trial }) => {
      const line = { value: valueAt(latency, percentile) };
      const faint = { class: "unlisted", alpha: 0.3, width: 1, markers: null };
      return storeLine(trial.store, name(trial), { line: trial.trial === number ? line : faint });
    });
    const ticks = [Math.log10(2), 1, 2, 3, 4, 5, 6, 7, 8];
    const splits = (plot, index, min, max) => {
      const inView = ticks.filter((tick) => tick > min - 1e-3 && tick < max + 1e-3);
      return inView.length > 1 ? inView : [min, max];
    };
    const data = joined(lines);
    Plots.add(figure(parent, `${caption}, ${operation || "all operations"}`), {
      height: 340,
      x: {
        label: "Percentile",
        format: percentile,
        axis: { splits },
        series: { class: "unlisted" },
        range: [ticks[0] - 1e-3, Math.max(1, data[0].at(-1))],
      },
      ...withSlo(lines.flatMap(({ ys }) => ys)),
      cursor: nearest,
      series,
      data,
    });
  }

  function ramps(parent, { number }) {
    for (const workload of distinct(run.ramps.map((ramp) => ramp.workload))) {
      const own = run.ramps.filter((ramp) => ramp.workload === workload && shown(ramp) && (ramp.search ?? number) === number);
      const searched = (store) => own.some((ramp) => ramp.store === store && ramp.search !== null);
      const lines = own
        .filter((ramp) => ramp.search !== null || ramp.points.length > 1 || !searched(ramp.store))
        .map((ramp) => {
          // Of two points at one throughput, a line can hold only one; the later is the harder load.
          const points = [...new Map(ramp.points.map((point) => [point.throughput, point.p99Ms]))];
          points.sort(([a], [b]) => a - b);
          return { ramp, xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
        });
      if (!lines.length) continue;
      const series = lines.map(({ ramp, xs, ys }) => {
        const hollow = ramp.search !== null;
        return storeLine(ramp.store, name(ramp) + (hollow ? " (search)" : ""), {
          markers: { every: true, hollow, crosses: xs.filter((_, i) => ys[i] === null) },
          line: { width: hollow ? 1 : 2, value: valueAt(latency, perSecond, "not met") },
        });
      });
      const data = joined(lines);
      const [least, most] = [data[0][0], data[0].at(-1)];
      const spread =
        least > 0 && most > 20 * least
          ? { ...Plots.acrossLogarithmic, range: [least / 1.2, most * 1.2] }
          : { axis: { space: 90 }, range: [0, 1.04 * most || 1] };
      Plots.add(figure(parent, `p99 of ${workload}`), {
        height: 340,
        x: { label: "Throughput", format: perSecond, series: { class: "unlisted" }, ...spread },
        ...withSlo(lines.flatMap(({ ys }) => ys)),
        cursor: nearest,
        series,
        data,
      });
    }
  }

  function aligned(parent, { picked, caption }) {
    const all = picked.flatMap((trial) => trial.faults.map((fault) => ({ trial, ...fault })));
    const kinds = (index) => distinct(all.filter((one) => one.fault === index).map((one) => one.kind)).join(", ");
    const indices = distinct(all.map((one) => one.fault)).sort((a, b) => a - b);
    const index = offer("fault", indices, (one) => `${one + 1}: ${kinds(one)}`);
    const faults = all.filter((one) => one.fault === index && one.okPercent.length);
    if (!faults.length) return;
    const lines = (key) => faults.map((one) => ({ xs: steps(one.fromS, one.stepS, one[key]), ys: one[key] }));
    const marks = [{ atS: 0, label: kinds(index), kind: "fault" }];
    const shared = { x: TIME, together: "aligned", cursor: nearest };
    const label = (one) => `${name(one.trial)} (${one.recovery})`;
    Plots.add(figure(parent, `Requests that were ok: ${caption}. The key gives each recovery time.`), {
      ...shared,
      height: 230,
      top: 8 + Plots.MARK_ROW,
      y: fromZero(100, percent),
      under: [(plot) => Plots.drawMarks(plot, marks, 1)],
      series: faults.map((one) =>
        storeLine(one.trial.store, label(one), { line: { spanGaps: true, value: valueAt(percent, seconds, "none due") } }),
      ),
      data: joined(lines("okPercent")),
    });
    Plots.add(figure(parent, "p99"), {
      ...shared,
      height: 200,
      y: logarithmic(faults.flatMap((one) => one.p99Ms), latency),
      under: [(plot) => Plots.drawMarks(plot, marks, 0)],
      series: faults.map((one) =>
        storeLine(one.trial.store, name(one.trial), { line: { width: 1.25, value: valueAt(latency, seconds, NO_P99) } }),
      ),
      data: joined(lines("p99Ms")),
    });
  }

  const shading = (line) => (plot) => {
    Plots.shade(plot, line?.faults ?? [], "muted", 0.12);
    Plots.shade(plot, line?.episodes ?? [], "bad", 0.16);
  };

  function timeline(parent, { picked, caption }) {
    const trials = picked.filter((trial) => trial.timeline);
    const lines = trials.map((trial) => trial.timeline);
    const peak = (line) => greatest([...line.offered, ...line.goodput, ...line.errors]);
    // Stores share this scale, unless that would flatten one.
    const rates = greatest(lines.map(peak));
    const p99 = logarithmic(lines.flatMap((line) => [...line.readP99Ms, ...line.writeP99Ms]), latency);
    const rows = Math.min(greatest(lines.map(({ marks }) => marks.length && Math.max(1, marks.length - 1))), MOST_MARK_ROWS);
    const rate = (label, stroke, more) => ({
      label, stroke, width: 1.5, points: { show: false }, value: legendValue(perSecond, "none"), ...more,
    });
    const lane = (label, stroke) => ({
      label,
      stroke,
      width: 1.25,
      points: { show: false, size: 3, fill: stroke, filter: Plots.lonePoints },
      value: legendValue(latency, NO_P99),
    });
    for (const trial of trials) {
      const line = trial.timeline;
      const own = storeColour(trial.store);
      const atS = steps(0, line.stepS, line.goodput);
      const shared = { x: time(atS.at(-1)), together: "time" };
      const home = figure(parent, caption, trial);
      // Wide and pale, so that it still shows where goodput covers it.
      const offered = line.offered.length ? [rate("Offered", () => `${colour("muted")()}66`, { width: 5 })] : [];
      Plots.add(home, {
        ...shared,
        height: 150 + rows * Plots.MARK_ROW,
        top: 10 + rows * Plots.MARK_ROW,
        y: fromZero(peak(line) > rates / 2 ? rates : peak(line), perSecond),
        under: [shading(line), (plot) => Plots.drawMarks(plot, line.marks, rows)],
        series: [...offered, rate("Goodput", own), rate("Errors", colour("bad"), { fill: () => `${colour("bad")()}55` })],
        data: [atS, ...offered.map(() => line.offered), line.goodput, line.errors],
      });
      Plots.add(home, {
        ...shared,
        height: 150,
        y: p99,
        under: [shading(line), (plot) => Plots.drawMarks(plot, line.marks, 0)],
        series: [lane("Read p99", colour("faint")), lane("Write p99", own)],
        data: [atS, line.readP99Ms, line.writeP99Ms],
      });
      if (line.note) home.append(element("p", "note", line.note));
    }
  }

  function usage(parent, { picked, caption }) {
    const users = picked.flatMap((trial) => trial.users);
    const measure = offer("measure", Object.keys(run.units).filter((one) => users.some(({ values }) => one in values)));
    const unit = run.units[measure] ?? "";
    const format = amount(unit);
    const incrs = unit.startsWith("B") ? { incrs: Array.from({ length: 50 }, (_, i) => 2 ** i) } : {};
    const y = fromZero(greatest(users.flatMap(({ values }) => values[measure] ?? [])), format, incrs);
    for (const trial of picked) {
      const own = trial.users.filter(({ values }) => measure in values);
      if (!own.length) continue;
      const nodes = own.filter((user) => !user.name.startsWith("harness"));
      const series = own.map((user) => ({
        label: user.name,
        stroke: nodes.includes(user) ? storeColour(trial.store) : colour("faint"),
        dash: Plots.dash(Math.max(0, nodes.indexOf(user))),
        width: 1.5,
        points: { show: user.atS.length === 1 },
        value: valueAt(format, seconds, "not known"),
      }));
      const data = joined(own.map((user) => ({ xs: user.atS, ys: user.values[measure] })));
      Plots.add(figure(parent, `${measure}: ${caption}`, trial), {
        height: 180,
        x: { ...time(data[0].at(-1)), series: { class: "unlisted" }, range: [0, Math.max(1, data[0].at(-1))] },
        y,
        together: "time",
        under: [shading(trial.timeline)],
        cursor: nearest,
        series,
        data,
      });
    }
  }

  const CHARTS = { percentiles, ramps, aligned, timeline, usage };

  function draw(ids) {
    const load = offer("load", distinct(run.trials.map((trial) => trial.load)));
    const alike = run.trials.filter((trial) => trial.load === load);
    const number = offer("trial", distinct(alike.map(({ trial }) => trial))) ?? 1;
    const picked = alike.filter((trial) => trial.trial === number && shown(trial));
    const caption = repeated ? `${load}, trial ${number}` : load;
    for (const id of ids) {
      const parent = root.querySelector(`#${id} .plots`);
      if (!parent) continue;
      Plots.clear(parent);
      CHARTS[id](parent, { alike, picked, number, caption });
      if (!parent.children.length) parent.append(element("p", "muted", "There is nothing to draw for this choice."));
    }
    // A figure in a grid narrows as its neighbours are added.
    Plots.fit();
  }

  root.hidden = false;
  root.querySelector("fieldset").hidden = boxes.length < 2;
  root.addEventListener("change", ({ target }) => {
    const own = target.closest("section");
    draw(own === root ? Object.keys(CHARTS) : [own.id]);
  });
  controls.reset.addEventListener("click", Plots.resetZoom);
  draw(Object.keys(CHARTS));
})();
