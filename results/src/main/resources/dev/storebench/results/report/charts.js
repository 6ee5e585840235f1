// Draws each figure that carries its data in a data-percentiles or data-timeline attribute.
(() => {
  "use strict";

  const COLOURS = 8;
  const DASHES = [[], [8, 4], [2, 4]];
  const MARK_DASHES = { fault: [], heal: [4, 3], cluster: [1, 3] };
  const MARK_ROW = 16;
  const MOST_MARK_ROWS = 4;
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

  // The marks in view, each with the lowest of the rows above the plot in which its label has room.
  // A fault's label stands left of its line and the others right, so that few need a second row.
  function placeMarks(plot, marks, rows) {
    const { ctx, bbox } = plot;
    const gap = 4 * uPlot.pxRatio;
    const rowEnds = Array(rows).fill(-Infinity);
    return marks
      .map((mark) => ({ ...mark, x: Math.round(plot.valToPos(mark.atS, "x", true)) }))
      .filter(({ x }) => x >= bbox.left && x <= bbox.left + bbox.width)
      .map((mark) => {
        const width = ctx.measureText(mark.label).width;
        const before = mark.kind === "fault" || mark.x + gap + width > ctx.canvas.width;
        const left = before ? mark.x - gap - width : mark.x + gap;
        const row = rowEnds.findIndex((end) => end + gap < Math.min(left, mark.x));
        if (row >= 0) rowEnds[row] = Math.max(left + width, mark.x - gap - 1);
        return { ...mark, left, width, row };
      });
  }

  function drawMarks(plot, marks, rows) {
    const { ctx, bbox } = plot;
    const px = uPlot.pxRatio;
    const top = (row) => bbox.top - (row + 1) * MARK_ROW * px;
    ctx.save();
    ctx.strokeStyle = colour("ink")();
    ctx.lineWidth = px;
    ctx.font = FONT.replace("12", 12 * px);
    ctx.textBaseline = "top";
    ctx.textAlign = "left";
    const placed = placeMarks(plot, marks, rows);
    for (const { x, row, kind } of placed) {
      ctx.setLineDash(MARK_DASHES[kind].map((length) => length * px));
      ctx.beginPath();
      ctx.moveTo(x, top(row));
      ctx.lineTo(x, bbox.top + bbox.height);
      ctx.stroke();
    }
    for (const { label, left, width, row } of placed.filter((mark) => mark.row >= 0)) {
      ctx.fillStyle = colour("page")();
      ctx.fillRect(left, top(row), width, 13 * px);
      ctx.fillStyle = colour("ink")();
      ctx.fillText(label, left, top(row));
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
    const markRows = Math.max(1, Math.min(line.marks.length - 1, MOST_MARK_ROWS));
    const hooks = (rows) => ({
      drawClear: [(plot) => shade(plot, line.episodes, "bad", 0.13)],
      draw: [(plot) => drawMarks(plot, line.marks, rows)],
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
        height: 174 + markRows * MARK_ROW,
        padding: [8 + markRows * MARK_ROW, 20, 0, 0],
        cursor,
        hooks: hooks(markRows),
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
        hooks: hooks(0),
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
