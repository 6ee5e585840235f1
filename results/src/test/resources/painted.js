// The body of a function for ReportPageIT: counts the canvases with a line in one store's colour.
const hex = getComputedStyle(document.documentElement).getPropertyValue(`--store-${arguments[0]}`);
const wanted = hex.match(/\w\w/g).map((digits) => parseInt(digits, 16));
return [...document.querySelectorAll("canvas")].filter((canvas) => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  let pixels = 0;
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] > 128 && wanted.every((value, k) => Math.abs(data[i + k] - value) < 12)) pixels++;
  }
  return pixels > 50;
}).length;
