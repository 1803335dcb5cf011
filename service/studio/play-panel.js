// Tracing a panel's line, by mouse, touch or keys.
"use strict";

// The picture, with a letter on each symbol whose color could be mistaken for another.
function panelPicture(scene, svg = scene.svg) {
  const node = picture(svg);
  for (const [place, letter] of Object.entries(scene.letters)) {
    const [x, y] = scene.points[place];
    node.append(s("text", { x: x + 25, y: y + 33, class: "letter" }, letter));
  }
  node.classList.add("panel");
  return node;
}

PLAYERS.witness = (scene, saved, { changed, submit }) => {
  const { points, next, mirror, girth } = scene;
  const [node, ink, marks] = [panelPicture(scene), s("g"), s("g")];
  node.insertBefore(ink, node.querySelector(":scope > g"));
  node.append(marks);
  let [path, tracing, moved, lean] = [(saved ?? []).filter((place) => place in next), false, false, null];

  const wrapped = (dx) => (girth ? dx - girth * Math.round(dx / girth) : dx);
  const toward = (from, to) => [wrapped(to[0] - from[0]), to[1] - from[1]];
  const gap = (place, point) => Math.hypot(...toward(points[place], point));
  const nearest = (places, point) => places.reduce((a, b) => (gap(b, point) < gap(a, point) ? b : a), places[0]);
  const isFree = (place) => !path.includes(place) && !(mirror && (mirror[place] === place || path.includes(mirror[place])));
  const ways = () => next[path.at(-1)].filter((place) => place === path.at(-2) || isFree(place));
  const go = (place) => (place === path.at(-2) ? path.pop() : path.push(place));
  const atEnd = () => scene.ends.includes(path.at(-1));

  function stroke(places, share, twin) {
    const piece = (from, to, part) => {
      const [[x, y], [dx, dy]] = [points[from], toward(points[from], points[to])];
      const lefts = girth ? [x - girth, x, x + girth].filter((at) => Math.min(at, at + dx) >= scene.left && Math.max(at, at + dx) <= scene.left + girth) : [x];
      return lefts.map((left) => `M${left} ${y}l${dx * part} ${dy * part}`).join("");
    };
    const last = places.length - 1;
    let d = places.slice(1).map((place, index) => piece(places[index], place, index === last - 1 ? share : 1)).join("");
    if (share === 1 && scene.nubs[places[last]] && atEnd()) d += `M${points[places[last]]}L${scene.nubs[places[last]]}`;
    const [cx, cy] = points[places[0]];
    const kind = twin ? "twin" : mirror ? "blue" : "";
    return s("g", { class: `line ${kind}` }, s("path", { d }), s("circle", { cx, cy, r: 26 }), twin && s("path", { d, class: "dashes" }));
  }

  function draw() {
    const [shown, share] = lean ? [[...path, lean.place], lean.share] : [path, 1];
    ink.replaceChildren(...(path.length ? [stroke(shown, share), mirror ? stroke(shown.map((place) => mirror[place]), share, true) : ""] : []));
  }

  function update() {
    marks.replaceChildren();
    draw();
    changed(path);
  }

  function pointAt(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(node.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  function follow(point) {
    const before = path.join();
    for (let place; (place = nearest(ways(), point)) && gap(place, point) < gap(path.at(-1), point) - 4; ) go(place);
    const [head, place] = [points[path.at(-1)], nearest(ways().filter((each) => each !== path.at(-2)), point)];
    lean = null;
    if (place && !atEnd()) {
      const [[dx, dy], [px, py]] = [toward(head, points[place]), toward(head, point)];
      lean = { place, share: Math.max(0, Math.min(0.6, (dx * px + dy * py) / (dx * dx + dy * dy))) };
    }
    moved ||= before !== path.join();
    before === path.join() ? draw() : update();
  }

  function stop() {
    [tracing, lean] = [false, null];
    draw();
    if (atEnd()) submit();
  }

  // As in the game, a click starts the line and another ends it; or hold and drag.
  node.addEventListener("pointerdown", (event) => {
    if (tracing) return stop();
    const [point, start] = [pointAt(event), nearest(scene.starts, pointAt(event))];
    const held = nearest(path, point);
    if (held && gap(held, point) < 45) path = path.slice(0, path.indexOf(held) + 1);
    else if (gap(start, point) < 60) path = [start];
    else return;
    [tracing, moved] = [true, false];
    node.setPointerCapture(event.pointerId);
    update();
  });
  node.addEventListener("pointermove", (event) => tracing && follow(pointAt(event)));
  node.addEventListener("pointerup", (event) => tracing && (moved || event.pointerType !== "mouse") && stop());

  node.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    [tracing, lean] = [false, null];
    if (arrow) {
      if (!path.length) path = [scene.starts[0]];
      const aim = (place) => {
        const [dx, dy] = toward(points[path.at(-1)], points[place]);
        return (dx * arrow[0] + dy * arrow[1]) / Math.hypot(dx, dy);
      };
      const place = ways().sort((a, b) => aim(b) - aim(a))[0];
      if (place && aim(place) > 0.3) {
        const from = path.at(-1);
        go(place);
        const onward = scene.edges.includes(place) && !atEnd() && ways().find((each) => each !== from);
        if (onward) go(onward);
      }
    } else if (event.key === "Escape") path = [];
    else if (event.key === "Backspace") path = path.slice(0, -2);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (path.length < 2 && !atEnd()) path = [scene.starts[(scene.starts.indexOf(path[0]) + 1) % scene.starts.length]];
    event.preventDefault();
    update();
    if (atEnd() && (!arrow || scene.ends.length === 1 + Boolean(mirror))) submit();
  });
  fill(node, { tabindex: 0, role: "application", "aria-label": "The panel. Arrow keys draw the line." }, []);
  draw();

  return {
    node,
    help: "Draw a line from a round start to an end. Click and move, drag, or use the arrow keys; Enter picks another start.",
    answer: () => path,
    // A line is the same drawing in either direction, and whichever of two lines is held.
    matches: (answer) => [path, mirror ? path.map((place) => mirror[place]) : path].some((own) => [own, [...own].reverse()].some((way) => way.join(" ") === answer.join(" "))),
    toward(answer) {
      const wrong = answer.findIndex((place, index) => place !== path[index]);
      return wrong < 0 ? answer : answer.slice(0, wrong + 2 + (wrong === 0));
    },
    blame(faults) {
      const places = faults.flatMap((fault) => fault.places).filter((place) => place in points);
      marks.replaceChildren(...places.map((place) => s("circle", { cx: points[place][0], cy: points[place][1], r: place in next ? 24 : 40, class: "ring fault" })));
      flash([ink]);
    },
  };
};
