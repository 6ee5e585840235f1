// How a plot looks and behaves, whatever it shows. charts.js says what to plot.
const Plots = (() => {
  "use strict";

  const COLOURS = 12;
  const DASHES = [[], [8, 4], [2, 4], [8, 3, 2, 3]];
  // The corners of the shapes in report.css. The first is a circle.
  const SHAPES = [
    null,
    [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    [[0, -1.2], [1.2, 1], [-1.2, 1]],
    [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
    [[-1.2, -1], [1.2, -1], [0, 1.2]],
  ];
  const LOG_STEPS = Array.from({ length: 60 }, (_, i) => Number(`${"125"[i % 3]}e${Math.floor(i / 3) - 8}`));
  const MARKERS_A_LINE = 6;
  const MARK_DASHES = { fault: [], heal: [4, 3], cluster: [1, 3] };
  const MARK_ROW = 16;
  const PRINT_WIDTH = 680;
  const LEAST_SHADE = 8;
  const LEAST_SWIPE = 24;
  const FONT = "12px system-ui, sans-serif";
  let plots = [];

  // A function, so that a redraw picks up the colours of dark mode or print.
  const colour = (name) => () =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  const storeColour = (store) => colour(`store-${store % COLOURS}`);
  const storeClass = (store) => `store-${store % COLOURS} shape-${store % SHAPES.length}`;
  const dash = (index) => DASHES[index % DASHES.length].map((length) => length * uPlot.pxRatio);

  const borderStyle = ([on, off] = []) => (on === undefined ? "solid" : on < off ? "dotted" : "dashed");

  const legendValue = (format, absent) => (plot, value, series, index) => {
    if (index === null) return "–";
    return (value ?? null) === null ? absent : format(value);
  };

  const axis = (format, more) => ({
    font: FONT,
    stroke: colour("muted"),
    grid: { stroke: colour("rule"), width: 1 },
    ticks: { show: false },
    size: 30,
    gap: 9,
    space: 70,
    values: (plot, ticks) => ticks.map((tick) => (tick === null ? "" : format(tick))),
    ...more,
  });

  // Each is as wide as the others, so that plots above one another line up.
  const leftAxis = (format, more) => axis(format, { size: 82, space: 32, ...more });

  // It ends at steps of 1, 2 and 5 around the values, so that every chart has labelled grid lines.
  function logarithmic(values, format) {
    const positive = values.filter((value) => value > 0);
    const least = positive.length ? positive.reduce((a, b) => Math.min(a, b)) : 1;
    const most = positive.reduce((a, b) => Math.max(a, b), least);
    const first = LOG_STEPS.findLastIndex((step) => step < least / 1.05);
    const steps = LOG_STEPS.slice(first, LOG_STEPS.findIndex((step) => step > most * 1.15) + 1);
    const powers = steps.filter((_, i) => (first + i) % 3 === 0);
    const splits = (plot) => (plot.height / steps.length > 28 ? steps : powers);
    return {
      scale: { distr: 3, range: () => [steps[0], steps.at(-1)] },
      axis: leftAxis(format, { splits, filter: (plot, ticks) => ticks }),
    };
  }

  // uPlot's own ticks count from the scale's lower end, which here is no round number.
  const acrossLogarithmic = {
    scale: { distr: 3 },
    axis: {
      filter: (plot, ticks) => ticks,
      splits(plot, index, min, max) {
        const steps = LOG_STEPS.filter((step) => step >= min && step <= max);
        if (steps.length < 2) return [min, max];
        return plot.width / steps.length > 110 ? steps : steps.filter((_, i) => i % 3 === 0);
      },
    },
  };

  const fromZero = (top, format, more) => ({
    scale: { range: () => [0, (top || 1) * 1.08] },
    axis: leftAxis(format, more),
  });

  // A line that its colour, its dashes and its markers all tie to the store.
  const storeLine = (store, label, more) => ({
    label,
    class: "marked",
    stroke: storeColour(store),
    dash: dash(Math.floor(store / COLOURS)),
    width: 2,
    points: { show: false },
    markers: { store, ...more.markers },
    ...more.line,
  });

  function drawShape({ ctx }, store, x, y) {
    const radius = 4 * uPlot.pxRatio;
    const corners = SHAPES[store % SHAPES.length];
    ctx.beginPath();
    if (!corners) ctx.arc(x, y, radius, 0, 2 * Math.PI);
    corners?.forEach(([dx, dy]) => ctx.lineTo(x + dx * radius, y + dy * radius));
    ctx.closePath();
    ctx.fill();
    ctx.stroke();
  }

  function drawCross({ ctx }, x, y) {
    const arm = 4 * uPlot.pxRatio;
    ctx.beginPath();
    for (const side of [arm, -arm]) {
      ctx.moveTo(x - arm, y - side);
      ctx.lineTo(x + arm, y + side);
    }
    ctx.stroke();
  }

  // At every value, or else at a few that differ from store to store, as lines often coincide.
  function drawMarkers(plot, index) {
    const { markers, show } = plot.series[index];
    if (!markers || !show) return;
    const { store, every, hollow, crosses = [] } = markers;
    const [xs, ys] = [plot.data[0], plot.data[index]];
    const inView = (x) => x >= plot.scales.x.min && x <= plot.scales.x.max;
    const seen = [...xs.keys()].filter((i) => (ys[i] ?? null) !== null && inView(xs[i]));
    const step = every ? 1 : Math.ceil(seen.length / MARKERS_A_LINE);
    const shift = Math.floor(((store * 0.38 + 0.5) % 1) * step);
    const { ctx } = plot;
    ctx.save();
    ctx.setLineDash([]);
    ctx.lineWidth = 1.5 * uPlot.pxRatio;
    ctx.strokeStyle = storeColour(store)();
    ctx.fillStyle = hollow ? colour("page")() : ctx.strokeStyle;
    for (const i of seen.filter((_, n) => n % step === shift)) {
      drawShape(plot, store, plot.valToPos(xs[i], "x", true), plot.valToPos(ys[i], "y", true));
    }
    crosses.filter(inView).forEach((x) => drawCross(plot, plot.valToPos(x, "x", true), plot.bbox.top));
    ctx.restore();
  }

  function drawLimit(plot, value, label) {
    const { ctx, bbox } = plot;
    const px = uPlot.pxRatio;
    const y = plot.valToPos(value, "y", true);
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = colour("muted")();
    ctx.lineWidth = px;
    ctx.setLineDash([5 * px, 4 * px]);
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
    ctx.font = FONT.replace("12", 12 * px);
    ctx.textAlign = "left";
    ctx.textBaseline = "bottom";
    ctx.fillText(label, bbox.left + 6 * px, y - 2 * px);
    ctx.restore();
  }

  function shade(plot, spans, name, alpha) {
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.fillStyle = colour(name)();
    ctx.globalAlpha = alpha;
    for (const { startS, endS } of spans) {
      const left = Math.max(plot.valToPos(startS, "x", true), bbox.left);
      const right = Math.min(plot.valToPos(endS, "x", true), bbox.left + bbox.width);
      // A second of a day must still show.
      const spill = Math.max(0, LEAST_SHADE * uPlot.pxRatio - (right - left)) / 2;
      if (right >= left) ctx.fillRect(left - spill, bbox.top, right - left + 2 * spill, bbox.height);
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

  const zoom = (plot, min, max) => plot.setScale("x", { min, max });

  // uPlot zooms by mouse alone.
  function zoomBySwipe(plot, together) {
    let from = 0;
    plot.over.addEventListener("pointerdown", (event) => (from = event.offsetX));
    plot.over.addEventListener("pointerup", ({ pointerType, offsetX }) => {
      if (pointerType !== "touch" || Math.abs(offsetX - from) < LEAST_SWIPE) return;
      const ends = [from, offsetX].map((left) => plot.posToVal(left, "x"));
      const linked = together ? uPlot.sync(together).plots : [plot];
      linked.forEach((each) => zoom(each, Math.min(...ends), Math.max(...ends)));
    });
  }

  // Plots with the same `together` share their cursor and their zoom.
  function add(figure, { x, y, series, data, height, together, top = 12, cursor, under = [] }) {
    const whole = x.range ?? [data[0][0], data[0].at(-1)];
    const options = {
      width: figure.clientWidth,
      height,
      class: "idle",
      padding: [top, 34, 0, 0],
      legend: { markers: { dash: (plot, index) => borderStyle(plot.series[index].dash) } },
      cursor: { y: false, sync: { key: together, scales: ["x", null] }, ...cursor },
      scales: { x: { time: false, range: (plot, min, max) => [min, max], ...x.scale }, y: y.scale },
      axes: [axis(x.format, x.axis), { ...y.axis }],
      series: [{ label: x.label, value: legendValue(x.format), ...x.series }, ...series],
      hooks: {
        drawAxes: under,
        drawSeries: [drawMarkers],
        setCursor: [(plot) => plot.root.classList.toggle("idle", plot.cursor.left < 0)],
      },
    };
    if (!together) delete options.cursor.sync;
    const plot = new uPlot(options, data, figure);
    plot.root.querySelectorAll(".u-series").forEach((row, index) => {
      const { markers } = plot.series[index];
      if (markers) row.className += ` ${storeClass(markers.store)}${markers.hollow ? " hollow" : ""}`;
    });
    zoom(plot, ...whole);
    plot.over.addEventListener("dblclick", resetZoom);
    zoomBySwipe(plot, together);
    plots.push({ plot, figure, whole });
  }

  function resetZoom() {
    plots.forEach(({ plot, whole }) => zoom(plot, ...whole));
  }

  function clear(parent) {
    plots.filter(({ figure }) => parent.contains(figure)).forEach(({ plot }) => plot.destroy());
    plots = plots.filter(({ figure }) => !parent.contains(figure));
    parent.replaceChildren();
  }

  const print = matchMedia("print");

  function fit() {
    for (const { plot, figure } of plots) {
      const width = print.matches ? PRINT_WIDTH : figure.clientWidth;
      // A batch draws at once; printing does not wait for a deferred draw.
      plot.batch(() => plot.setSize({ width, height: plot.height }));
    }
  }

  addEventListener("resize", fit);
  print.addEventListener("change", fit);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", fit);

  const within = (parent) => plots.filter(({ figure }) => parent.contains(figure)).map(({ plot }) => plot);

  return {
    MARK_ROW, add, clear, fit, resetZoom, within,
    colour, storeColour, storeClass, storeLine, dash, legendValue, lonePoints,
    logarithmic, acrossLogarithmic, fromZero, shade, drawMarks, drawLimit,
  };
})();
