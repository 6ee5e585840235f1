// Draws each figure that carries its data in a data-percentiles or data-timeline attribute.
(() => {
  "use strict";

  const COLOURS = 8;
  const DASHES = [[], [8, 4], [2, 4]];
  const PRINT_WIDTH = 680;
  const FONT = "12px system-ui, sans-serif";
  const digits = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
  const tenths = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
  const plots = [];

  // A function, so that a redraw picks up the colours of dark mode or print.
  const colour = (name) => () =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const storeColour = (store) => colour(`store-${store % COLOURS}`);

  const latency = (ms) => `${digits.format(ms)} ms`;
  const perSecond = (rate) => `${digits.format(rate)}/s`;
  const seconds = (time) => `${tenths.format(time)} s`;
  const percentile = (nines) => `p${+(100 - 100 / 10 ** nines).toFixed(Math.max(1, nines))}`;

  const legendValue = (format, absent) => (plot, value, series, index) => {
    if (index === null) return "–";
    return value === null ? absent : format(value);
  };

  const axis = (format, more) => ({
    font: FONT,
    stroke: colour("muted"),
    grid: { stroke: colour("rule"), width: 1 },
    ticks: { show: false },
    values: (plot, ticks) => ticks.map((tick) => (tick === null ? "" : format(tick))),
    ...more,
  });

  // Whole powers of ten around the values, so that every chart has labelled grid lines.
  function latencyScale(values) {
    const logs = values.filter((value) => value > 0).map(Math.log10);
    const low = logs.length ? Math.floor(logs.reduce((a, b) => Math.min(a, b))) : 0;
    const high = Math.ceil(logs.reduce((a, b) => Math.max(a, b), low + 1));
    const powers = Array.from({ length: high - low + 1 }, (_, i) => Number(`1e${low + i}`));
    return {
      scale: { distr: 3, range: () => [powers[0], powers.at(-1)] },
      axis: axis(latency, { size: 76, splits: () => powers, filter: (plot, ticks) => ticks }),
    };
  }

  function add(figure, options, data) {
    const plot = new uPlot({ width: figure.clientWidth, ...options }, data, figure);
    plots.push({ plot, figure });
  }

  function drawPercentiles(figure) {
    const { nines, curves } = JSON.parse(figure.dataset.percentiles);
    const y = latencyScale(curves.flatMap((curve) => curve.ms));
    const ticks = [Math.log10(2), 1, 2, 3, 4, 5, 6];
    const series = curves.map((curve) => ({
      label: curve.label,
      stroke: storeColour(curve.store),
      dash: DASHES[Math.floor(curve.store / COLOURS) % DASHES.length],
      width: 2,
      spanGaps: true,
      points: { show: false },
      value: legendValue(latency, "no figure"),
    }));
    const options = {
      height: 320,
      padding: [12, 28, 0, 0],
      scales: { x: { time: false }, y: y.scale },
      axes: [
        axis(percentile, {
          size: 30,
          splits: (plot, index, min, max) => ticks.filter((t) => t > min - 1e-3 && t < max + 1e-3),
        }),
        y.axis,
      ],
      series: [{ label: "Percentile", value: legendValue(percentile) }, ...series],
    };
    add(figure, options, [nines, ...curves.map((curve) => curve.ms)]);
  }

  function shade(plot, spans, name, alpha) {
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.fillStyle = colour(name)();
    ctx.globalAlpha = alpha;
    for (const { startS, endS } of spans) {
      const left = Math.max(plot.valToPos(startS, "x", true), bbox.left);
      const right = Math.min(plot.valToPos(endS, "x", true), bbox.left + bbox.width);
      if (right >= left) ctx.fillRect(left, bbox.top, Math.max(right - left, 2), bbox.height);
    }
    ctx.restore();
  }

  // A fault's label stands left of its line and a heal's right, so a short fault keeps both legible.
  function drawMarks(plot, marks, labelled) {
    const { ctx, bbox } = plot;
    const px = uPlot.pxRatio;
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = colour("ink")();
    ctx.lineWidth = px;
    ctx.font = FONT.replace("12", 12 * px);
    ctx.textBaseline = "top";
    for (const { atS, label, heal } of marks) {
      const x = Math.round(plot.valToPos(atS, "x", true));
      if (x < bbox.left || x > bbox.left + bbox.width) continue;
      const top = bbox.top - (labelled ? 18 * px : 0);
      ctx.setLineDash(heal ? [4 * px, 3 * px] : []);
      ctx.beginPath();
      ctx.moveTo(x, top);
      ctx.lineTo(x, bbox.top + bbox.height);
      ctx.stroke();
      ctx.textAlign = heal ? "left" : "right";
      if (labelled) ctx.fillText(label, x + (heal ? 4 : -4) * px, top);
    }
    ctx.restore();
  }

  // A value between two gaps has no line through it, so it gets a dot.
  const lonePoints = (plot, series) => {
    const values = plot.data[series];
    const absent = (i) => (values[i] ?? null) === null;
    return [...values.keys()].filter((i) => !absent(i) && absent(i - 1) && absent(i + 1));
  };

  function drawTimeline(figure, line, number, p99) {
    const own = storeColour(line.store);
    const time = { label: "Time", value: legendValue(seconds) };
    const x = { time: false, range: (plot, min, max) => [min, max] };
    const cursor = { sync: { key: `timeline-${number}`, setSeries: false } };
    const hooks = (labelled) => ({
      drawClear: [(plot) => shade(plot, line.episodes, "bad", 0.13)],
      draw: [(plot) => drawMarks(plot, line.marks, labelled)],
    });
    const rate = (label, stroke, more) => ({
      label,
      stroke,
      width: 1.5,
      points: { show: false },
      value: legendValue(perSecond, "none"),
      ...more,
    });
    add(
      figure,
      {
        height: 190,
        padding: [24, 20, 0, 0],
        cursor,
        hooks: hooks(true),
        scales: { x, y: { range: (plot, min, max) => [0, (max || 1) * 1.08] } },
        axes: [axis(seconds, { size: 26 }), axis(perSecond, { size: 76 })],
        series: [time, rate("Goodput", own), rate("Errors", colour("bad"), { dash: [3, 3] })],
      },
      [line.atS, line.goodput, line.errors],
    );
    const lane = (label, stroke) => ({
      label,
      stroke,
      width: 1.25,
      points: { show: false, size: 3, fill: stroke, filter: lonePoints },
      value: legendValue(latency, "not met, or none due"),
    });
    add(
      figure,
      {
        height: 150,
        padding: [10, 20, 0, 0],
        cursor,
        hooks: hooks(false),
        scales: { x, y: p99.scale },
        axes: [axis(seconds, { size: 26 }), { ...p99.axis }],
        series: [time, lane("Read p99", colour("muted")), lane("Write p99", own)],
      },
      [line.atS, line.readP99Ms, line.writeP99Ms],
    );
  }

  function resize(width) {
    for (const { plot, figure } of plots) {
      // A batch draws at once; printing does not wait for a deferred draw.
      plot.batch(() => plot.setSize({ width: width ?? figure.clientWidth, height: plot.height }));
    }
  }

  document.querySelectorAll("[data-percentiles]").forEach(drawPercentiles);

  const figures = [...document.querySelectorAll("[data-timeline]")];
  const lines = figures.map((figure) => JSON.parse(figure.dataset.timeline));
  const sharedP99 = latencyScale(lines.flatMap((line) => [...line.readP99Ms, ...line.writeP99Ms]));
  figures.forEach((figure, i) => drawTimeline(figure, lines[i], i, sharedP99));

  const print = matchMedia("print");
  const fit = () => resize(print.matches ? PRINT_WIDTH : undefined);
  addEventListener("resize", fit);
  print.addEventListener("change", fit);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);
})();
