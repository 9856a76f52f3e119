// The map: a camera over a grid of tiles, drawn on a canvas. Sizes are in CSS pixels, and places in cells.

const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue("--" + name);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

class Board {
  static READABLE = 13; // The size of a cell, unless the whole map fits at a larger one.
  static SMALLEST = 8; // The camera pulls back no further than this to take in a shot.
  static LARGEST = 34;
  static MARGIN = 2;

  constructor(canvas, fight) {
    this.canvas = canvas;
    this.fight = fight;
    this.cells = new Uint32Array(fight.width * fight.height);
    this.labels = [];
    this.focus = [];
    this.chosenSize = null;
    this.camera = this.goal = null;
    this.sprites = new Map();
    this.spriteSize = 0;
    this.pending = false;
    this.fingers = new Map();
    new ResizeObserver(() => this.aim(true)).observe(canvas);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.fingers.set(event.pointerId, event);
    };
    canvas.onpointermove = (event) => this.drag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.fingers.delete(event.pointerId);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500));
    };
  }

  place(index) {
    return [index % this.fight.width, Math.floor(index / this.fight.width)];
  }

  take([, changes, ...labels]) {
    for (let at = 0, index = 0; at < changes.length; at += 2) this.cells[(index += changes[at])] = changes[at + 1];
    this.labels = labels;
    this.redraw();
  }

  // The camera

  get wholeSize() {
    return Math.min(this.canvas.clientWidth / this.fight.width, this.canvas.clientHeight / this.fight.height);
  }

  // A camera that shows no more emptiness than it must.
  within({ x, y, size }) {
    const held = (middle, pixels, extent) => {
      const half = pixels / size / 2;
      return 2 * half >= extent ? extent / 2 : clamp(middle, half, extent - half);
    };
    const { canvas, fight } = this;
    return { x: held(x, canvas.clientWidth, fight.width), y: held(y, canvas.clientHeight, fight.height), size };
  }

  // Show the first cell of the focus, and each later one that fits, moving as little as will do.
  aim(atOnce) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    let size = this.chosenSize ?? clamp(this.wholeSize, Board.READABLE, Board.LARGEST);
    const least = this.chosenSize ?? Board.SMALLEST;
    let box = null;
    for (const [x, y] of this.focus.map((index) => this.place(index))) {
      const around = [x - Board.MARGIN, y - Board.MARGIN, x + 1 + Board.MARGIN, y + 1 + Board.MARGIN];
      const wider = around.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, (box ?? around)[side]));
      const fit = Math.min(width / (wider[2] - wider[0]), height / (wider[3] - wider[1]));
      if (box && fit < least) continue;
      box = wider;
      size = Math.max(least, Math.min(size, Math.max(fit, this.wholeSize)));
    }
    let { x, y } = this.goal ?? { x: this.fight.width / 2, y: this.fight.height / 2 };
    if (box) {
      // Half of the room to spare is kept as a margin.
      const nearest = (now, low, high, cells) => {
        const slack = Math.max(0, cells - (high - low)) / 4;
        return clamp(now, (low + high) / 2 - slack, (low + high) / 2 + slack);
      };
      x = nearest(x, box[0], box[2], width / size);
      y = nearest(y, box[1], box[3], height / size);
    }
    this.goal = this.within({ x, y, size });
    if (atOnce || !this.camera || matchMedia("(prefers-reduced-motion)").matches) this.camera = this.goal;
    this.redraw();
  }

  moveTo(camera) {
    this.camera = this.goal = this.within(camera);
    this.redraw();
  }

  zoom(factor) {
    this.chosenSize = clamp(this.goal.size * factor, clamp(this.wholeSize, 3, Board.READABLE), 2 * Board.LARGEST);
    this.moveTo({ ...this.goal, size: this.chosenSize });
  }

  // One finger pans, and two pinch.
  drag(event) {
    const before = this.fingers.get(event.pointerId);
    if (!before) return;
    this.fingers.set(event.pointerId, event);
    const other = [...this.fingers.values()].find((finger) => finger !== event);
    const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
    if (other) return this.zoom(apart(event) / apart(before));
    const { x, y, size } = this.camera;
    this.moveTo({ x: x - (event.clientX - before.clientX) / size, y: y - (event.clientY - before.clientY) / size, size });
  }

  // Drawing

  redraw() {
    if (!this.pending) requestAnimationFrame(() => this.draw());
    this.pending = true;
  }

  glide() {
    const { camera, goal } = this;
    const keys = ["x", "y", "size"];
    if (keys.every((key) => Math.abs(camera[key] - goal[key]) < 0.05)) return (this.camera = goal);
    this.redraw();
    return (this.camera = Object.fromEntries(keys.map((key) => [key, camera[key] + (goal[key] - camera[key]) / 4])));
  }

  // A tile is two characters wide. One that stands alone is drawn larger, unless it must join its neighbours.
  sprite(number, size) {
    if (size !== this.spriteSize) this.sprites.clear();
    this.spriteSize = size;
    if (!this.sprites.has(number)) {
      const [text, ink, paper, attributes] = this.fight.tiles[number];
      const sprite = Object.assign(document.createElement("canvas"), { width: size, height: size });
      const pen = sprite.getContext("2d");
      const letters = [...text];
      const alone = letters[1] === " " && !/[\u2500-\u259f·˙°]/.test(text);
      pen.fillStyle = paper;
      pen.fillRect(0, 0, size, size);
      pen.fillStyle = ink;
      pen.font = `${attributes.includes("bold") ? "bold" : ""} ${size * (alone ? 0.98 : 0.86)}px Game, monospace`;
      pen.textAlign = "center";
      letters.forEach((letter, at) => pen.fillText(letter, size * (alone ? 0.5 : 0.25 + at / 2), size * (alone ? 0.84 : 0.8)));
      if (attributes.includes("underline")) pen.fillRect(0, size * 0.9, size, Math.max(1, size / 16));
      this.sprites.set(number, sprite);
    }
    return this.sprites.get(number);
  }

  draw() {
    this.pending = false;
    if (!this.camera) return;
    const { canvas, fight } = this;
    const camera = this.glide();
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    const size = Math.max(1, Math.floor(camera.size * devicePixelRatio));
    const left = Math.round(width / 2 - camera.x * size);
    const top = Math.round(height / 2 - camera.y * size);
    for (let y = Math.max(0, Math.floor(-top / size)); y < fight.height && top + y * size < height; y++) {
      for (let x = Math.max(0, Math.floor(-left / size)); x < fight.width && left + x * size < width; x++) {
        pen.drawImage(this.sprite(this.cells[y * fight.width + x], size), left + x * size, top + y * size);
      }
    }
    const tall = Math.max(size, 16 * devicePixelRatio);
    pen.font = `bold ${tall * 0.8}px Game, monospace`;
    for (const [index, span] of this.labels) {
      const [[x, y], [text, tone]] = [this.place(index), fight.spans[span]];
      const [wide, middle, above] = [pen.measureText(text).width, left + (x + 0.5) * size, top + y * size - tall];
      if (middle < 0 || middle > width) continue;
      const corner = [clamp(middle - wide / 2, 0, width - wide), above < 0 ? above + tall + size : above];
      pen.fillStyle = colour(tone);
      pen.fillRect(...corner, wide, tall);
      pen.fillStyle = colour("ground");
      pen.fillText(text, corner[0], corner[1] + tall * 0.78);
    }
  }
}
