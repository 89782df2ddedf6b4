// Draws a night's recap. The server supplies every word, and the device its own fonts and emoji.
const WIDTH = 1080;
const MARGIN = 56;
const INNER = WIDTH - 2 * MARGIN;
const GUTTER = 40;
const CARD = { width: 76, height: 106, gap: 8 };
const HEIGHTS = { heading: 196, winner: 268, result: 78, highlight: 156, footer: 104, gap: 28 };
// More results than this stand in two columns.
const IN_ONE_COLUMN = 5;
const INK = { ground: "#0b1216", panel: "#ffffff0f", line: "#ffffff1c", text: "#f3f6f8", muted: "#a7b6c0", gold: "#f2b632", gain: "#63d39b", loss: "#ff8f85" };
const FAMILY = getComputedStyle(document.body).fontFamily;

/** The site's own pip, in a box of 100 by 100. Its parts overlap, so each is filled by itself. */
function pipOf(suit) {
  return [...document.getElementById(`suit-${suit.toLowerCase()}`).children].map((part) => {
    const path = new Path2D(part.getAttribute("d") ?? "");
    if (part.r) path.arc(part.cx.baseVal.value, part.cy.baseVal.value, part.r.baseVal.value, 0, 2 * Math.PI);
    return path;
  });
}

function pip(pen, suit, x, y, size, colour) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 100, size / 100);
  pen.fillStyle = colour;
  for (const path of pipOf(suit)) pen.fill(path);
  pen.restore();
}

function box(pen, x, y, width, height, radius, fill) {
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fillStyle = fill;
  pen.fill();
}

/** One line on the baseline `y`. To fit its room it shrinks, and then is cut short. Returns its width. */
function write(pen, text, x, y, { size, room, colour = INK.text, weight = 700, align = "left", least = 0.72 }) {
  // Isolated, so that a name in Arabic or Hebrew runs its own way.
  const isolated = (words) => `\u2068${words}\u2069`;
  const widthOf = (words) => pen.measureText(isolated(words)).width;
  pen.font = `${weight} ${size}px ${FAMILY}`;
  pen.font = `${weight} ${Math.floor(size * Math.max(least, Math.min(1, room / widthOf(text))))}px ${FAMILY}`;
  const letters = [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
  while (widthOf(text) > room && letters.pop()) text = `${letters.join("").trimEnd()}…`;
  pen.save();
  // Stacked accents must not climb over the lines above.
  pen.beginPath();
  pen.rect(0, y - size * 1.1, WIDTH, size * 1.55);
  pen.clip();
  Object.assign(pen, { fillStyle: colour, textAlign: align });
  pen.fillText(isolated(text), x, y);
  pen.restore();
  return widthOf(text);
}

const capitals = (text) => text.toLocaleUpperCase(document.documentElement.lang);

function card(pen, [rank, suit], x) {
  const colour = "HD".includes(suit) ? "#cf1f2e" : "#16191d";
  box(pen, x, 0, CARD.width, CARD.height, 10, "#f8f6ef");
  write(pen, rank.replace("T", "10"), x + CARD.width / 2, 49, { size: 50, room: CARD.width - 10, colour, align: "center" });
  pip(pen, suit, x + CARD.width / 2 - 20, 58, 40, colour);
}

/** A hand, and perhaps the one that it was up against, ending at `right`. Returns their width. */
function hands(pen, { cards, against }, versus, right, middle) {
  const step = CARD.width + CARD.gap;
  const between = against.length ? 64 : 0;
  const width = Math.max((cards.length + against.length) * step - CARD.gap + between, 0);
  const scale = Math.min(1, 470 / width);
  pen.save();
  pen.translate(right - width * scale, middle - (CARD.height * scale) / 2);
  pen.scale(scale, scale);
  cards.forEach((code, k) => card(pen, code, k * step));
  const after = cards.length * step;
  if (between) write(pen, versus, after + (between - CARD.gap) / 2, 63, { size: 30, room: between, colour: INK.muted, weight: 400, align: "center" });
  against.forEach((code, k) => card(pen, code, after + between + k * step));
  pen.restore();
  return width * scale;
}

function heading(pen, { title, date, summary }) {
  write(pen, title, MARGIN, 108, { size: 68, room: INNER, least: 0.55 });
  const used = write(pen, date, MARGIN, 164, { size: 36, room: INNER * 0.55, colour: INK.gold });
  write(pen, summary, WIDTH - MARGIN, 164, { size: 34, room: INNER - used - GUTTER, colour: INK.muted, weight: 400, align: "right" });
}

function winner(pen, { title, name, net, tone }) {
  const height = HEIGHTS.winner;
  const felt = pen.createRadialGradient(WIDTH * 0.35, height * 0.3, 40, WIDTH / 2, height / 2, INNER * 0.7);
  felt.addColorStop(0, "#1f8058");
  felt.addColorStop(1, "#0c3d2b");
  box(pen, MARGIN, 0, INNER, height, 36, felt);
  pen.save();
  pen.clip();
  pen.rotate(0.2);
  pip(pen, "S", WIDTH - 330, -220, 380, "#ffffff12");
  pen.restore();
  pen.beginPath();
  pen.roundRect(MARGIN + 12, 12, INNER - 24, height - 24, 26);
  Object.assign(pen, { strokeStyle: "#f2b63299", lineWidth: 3 });
  pen.stroke();
  const [left, right] = [MARGIN + 52, WIDTH - MARGIN - 52];
  const room = right - left;
  const amount = { room: room / 2, colour: tone === "gain" ? INK.gold : INK.text, align: "right", least: 0.3 };
  pen.font = `700 104px ${FAMILY}`;
  // A long name takes the whole line, and the amount moves up beside the title.
  const shareALine = pen.measureText(`${name} ${net}`).width < room - GUTTER;
  const used = GUTTER + write(pen, net, right, shareALine ? 200 : 98, { size: shareALine ? 104 : 72, ...amount });
  write(pen, capitals(title), left, 84, { size: 34, room: shareALine ? room : room - used, colour: INK.gold });
  write(pen, name, left, 200, { size: 104, room: shareALine ? room - used : room, least: 0.42 });
}

function result(pen, { place, name, net, tone }, x, y, width, placeWidth) {
  const size = width < INNER ? 42 : 48;
  const baseline = y + 54;
  box(pen, x, y + HEIGHTS.result - 2, width, 2, 0, INK.line);
  if (!place) return write(pen, name, x + width / 2, baseline, { size: 32, room: width, colour: INK.muted, weight: 400, align: "center" });
  write(pen, `${place}`, x + 4, baseline, { size: 32, room: placeWidth, colour: INK.muted, weight: 400 });
  const used = write(pen, net, x + width - 4, baseline, { size, room: width * 0.38, colour: INK[tone] ?? INK.muted, align: "right", least: 0.3 });
  write(pen, name, x + placeWidth, baseline, { size, room: width - placeWidth - used - 24, weight: 600, least: 0.66 });
}

function highlight(pen, each, versus) {
  const height = HEIGHTS.highlight - 14;
  box(pen, MARGIN, 0, INNER, height, 22, INK.panel);
  const left = MARGIN + 28;
  const room = INNER - 74 - hands(pen, each, versus, WIDTH - MARGIN - 18, height / 2);
  write(pen, capitals(each.title), left, 38, { size: 24, room, colour: INK.gold });
  write(pen, each.name, left, 84, { size: 42, room });
  write(pen, each.detail, left, 123, { size: 30, room, colour: INK.muted, weight: 400, least: 0.6 });
}

function footer(pen, site) {
  const width = write(pen, site, WIDTH / 2 + 22, 54, { size: 32, room: INNER - 44, colour: INK.muted, align: "center" });
  pip(pen, "S", (WIDTH - width) / 2 - 22, 26, 32, INK.gold);
}

/** The picture is as tall as what it has to say. */
export function draw(canvas, recap) {
  const { results, highlights } = recap;
  const columns = results.length > IN_ONE_COLUMN ? 2 : 1;
  const rows = Math.ceil(results.length / columns);
  const width = (INNER - GUTTER * (columns - 1)) / columns;
  const placeWidth = 28 + 18 * Math.max(...results.map(({ place }) => `${place}`.length));
  const pen = canvas.getContext("2d");
  const table = () => results.forEach((each, k) => result(pen, each, MARGIN + Math.floor(k / rows) * (width + GUTTER), 10 + (k % rows) * HEIGHTS.result, width, placeWidth));
  // From the top down: each one's height, and what draws it from its own top.
  const bands = [
    [HEIGHTS.heading, () => heading(pen, recap)],
    ...(recap.winner ? [[HEIGHTS.winner, () => winner(pen, recap.winner)]] : []),
    [rows * HEIGHTS.result + HEIGHTS.gap + 10, table],
    ...highlights.map((each) => [HEIGHTS.highlight, () => highlight(pen, each, recap.versus)]),
    [HEIGHTS.footer, () => footer(pen, recap.site)],
  ];
  canvas.width = WIDTH;
  canvas.height = bands.reduce((sum, [height]) => sum + height, 0);
  pen.direction = "ltr";
  const ground = pen.createLinearGradient(0, 0, 0, canvas.height);
  ground.addColorStop(0, "#15232b");
  ground.addColorStop(1, INK.ground);
  box(pen, 0, 0, WIDTH, canvas.height, 0, ground);
  for (const [height, paint] of bands) {
    paint();
    pen.translate(0, height);
  }
}
