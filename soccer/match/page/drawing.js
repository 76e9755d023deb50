// Draws one moment of a Recording on a canvas, in metres from the centre spot.
'use strict';

const FIELD = {
  halfLength: 52.5, halfWidth: 34, margin: 4.5, circle: 9.15, goalDepth: 2.44,
  penaltyArea: [16.5, 20.16], goalArea: [5.5, 9.16], penaltySpot: 11, stripes: 14,
};
const PLAYER_RADIUS = 1.2;  // larger than life, to hold a number
const BALL_RADIUS = 0.55;
const TRAIL_FRAMES = 14;
const LONGEST_STEP = 3.5;   // what moves further in a frame was put there, and does not glide
const CONE_LENGTH = 45;
const FONT_PIXELS = 20;
const GRASS = '#216642';
const INK = '#0c1218';
const words = name => name.replaceAll('_', ' ');
const radians = degrees => degrees * Math.PI / 180;

class Drawing {
  #canvas;
  #pen;
  #recording;
  #shirts;
  #scale = 1;  // CSS pixels in a metre

  constructor(canvas, recording) {
    this.#canvas = canvas;
    this.#pen = canvas.getContext('2d');
    this.#recording = recording;
    this.#shirts = ['--left', '--right'].map(name => getComputedStyle(canvas).getPropertyValue(name).trim());
  }

  // `moment` is a frame number with its fraction.
  draw(moment, chosen, mind) {
    this.#fitCanvas();
    this.#drawGrass();
    this.#drawMarkings();
    const frame = Math.floor(moment);
    const present = this.#recording.players.filter(player => player.place.label[frame]);
    const ball = this.#placeAt(this.#recording.ball, moment);
    const self = chosen && this.#placeAt(chosen.place, moment);
    if (chosen) {
      this.#drawIntent(self, mind);
      this.#drawBelievedTeam(mind.teammates, chosen.side, moment);
      this.#drawBelievedTeam(mind.opponents, 1 - chosen.side, moment);
    }
    for (const player of present) if (player !== chosen) this.#drawPlayer(player, moment, false);
    if (chosen) this.#drawPlayer(chosen, moment, true);
    this.#drawBall(ball, frame);
    if (!chosen) return;
    this.#drawError(self, mind.ownError, PLAYER_RADIUS * 1.45);
    this.#drawError(ball, mind.ballError, BALL_RADIUS * 1.6);
    if (mind.strategy) this.#drawTag(words(mind.strategy), { x: self.x, y: self.y - 3.3 }, this.#shirts[chosen.side]);
  }

  playerAt(event, moment) {
    const box = this.#canvas.getBoundingClientRect();
    const x = (event.clientX - box.left - box.width / 2) / this.#scale;
    const y = (event.clientY - box.top - box.height / 2) / this.#scale;
    const gap = player => {
      const place = this.#placeAt(player.place, moment);
      return Math.hypot(place.x - x, place.y - y);
    };
    const nearest = this.#recording.players.reduce((best, player) => gap(player) < gap(best) ? player : best);
    return gap(nearest) < 3 * PLAYER_RADIUS ? nearest : null;
  }

  #placeAt({ x, y }, moment) {
    const frame = Math.floor(moment);
    const [dx, dy] = [x[frame + 1] - x[frame], y[frame + 1] - y[frame]];
    if (!(Math.hypot(dx, dy) <= LONGEST_STEP)) return { x: x[frame], y: y[frame] };
    return { x: x[frame] + dx * (moment - frame), y: y[frame] + dy * (moment - frame) };
  }

  #fitCanvas() {
    const canvas = this.#canvas;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(size => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#scale = Math.min(canvas.clientWidth / (FIELD.halfLength + FIELD.margin),
                           canvas.clientHeight / (FIELD.halfWidth + FIELD.margin)) / 2;
    const zoom = this.#scale * devicePixelRatio;
    Object.assign(this.#pen, { font: `700 ${FONT_PIXELS}px system-ui, sans-serif`, textAlign: 'center' });
    this.#pen.setTransform(zoom, 0, 0, zoom, width / 2, height / 2);
  }

  // Fills and strokes the path that `trace` makes.
  #shape({ fill, stroke, width = 0.16, dash = [], alpha = 1 }, trace) {
    const pen = this.#pen;
    pen.beginPath();
    trace(pen);
    Object.assign(pen, { globalAlpha: alpha, fillStyle: fill, strokeStyle: stroke, lineWidth: width });
    pen.setLineDash(dash);
    if (fill) pen.fill();
    if (stroke) pen.stroke();
  }
  #circle(style, { x, y }, radius, from = 0, to = 2 * Math.PI) { this.#shape(style, pen => pen.arc(x, y, radius, from, to)); }
  #line(style, from, to) { this.#shape(style, pen => { pen.moveTo(from.x, from.y); pen.lineTo(to.x, to.y); }); }
  #box(style, x, halfHeight, width) { this.#shape(style, pen => pen.rect(x, -halfHeight, width, 2 * halfHeight)); }

  // Browsers draw fonts of a pixel or so badly, however they are scaled, so this scales a larger one down.
  #text(text, { x, y }, colour, size) {
    const pen = this.#pen;
    pen.save();
    pen.translate(x, y);
    pen.scale(size / FONT_PIXELS, size / FONT_PIXELS);
    pen.fillStyle = colour;
    pen.fillText(text, 0, 0.35 * FONT_PIXELS);
    pen.restore();
  }

  #drawGrass() {
    const everywhere = 1000;
    this.#box({ fill: '#1a5236' }, -everywhere, everywhere, 2 * everywhere);
    this.#box({ fill: GRASS }, -FIELD.halfLength, FIELD.halfWidth, 2 * FIELD.halfLength);
    const stripe = 2 * FIELD.halfLength / FIELD.stripes;
    for (let x = -FIELD.halfLength; x < FIELD.halfLength; x += 2 * stripe) {
      this.#box({ fill: '#257049' }, x, FIELD.halfWidth, stripe);
    }
  }

  #drawMarkings() {
    const chalk = { stroke: '#b4d6c2' };
    const { halfLength, halfWidth, penaltyArea, goalArea, penaltySpot, circle } = FIELD;
    this.#circle(chalk, { x: 0, y: 0 }, circle);
    this.#circle({ fill: chalk.stroke }, { x: 0, y: 0 }, 0.3);
    for (let end = 0; end < 2; ++end) {
      this.#box(chalk, -halfLength, halfWidth, halfLength);
      for (const [length, half] of [penaltyArea, goalArea]) this.#box(chalk, -halfLength, half, length);
      const spot = { x: penaltySpot - halfLength, y: 0 };
      const arc = Math.acos((penaltyArea[0] - penaltySpot) / circle);
      this.#circle({ fill: chalk.stroke }, spot, 0.25);
      this.#circle(chalk, spot, circle, -arc, arc);
      this.#circle(chalk, { x: -halfLength, y: -halfWidth }, 1, 0, Math.PI / 2);
      this.#circle(chalk, { x: -halfLength, y: halfWidth }, 1, -Math.PI / 2, 0);
      this.#box({ fill: '#ffffff30', stroke: '#fff', width: 0.25 }, -halfLength, this.#recording.goalWidth / 2, -FIELD.goalDepth);
      this.#pen.rotate(Math.PI);
    }
  }

  #drawIntent(self, mind) {
    const light = this.#pen.createRadialGradient(self.x, self.y, 0, self.x, self.y, CONE_LENGTH);
    light.addColorStop(0, '#ffffff58');
    light.addColorStop(1, '#ffffff08');
    this.#shape({ fill: light }, pen => {
      pen.moveTo(self.x, self.y);
      pen.arc(self.x, self.y, CONE_LENGTH, radians(mind.face - mind.cone / 2), radians(mind.face + mind.cone / 2));
    });
    if (!mind.target) return;
    this.#line({ stroke: '#fff', width: 0.2, dash: [0.8, 0.6] }, self, mind.target);
    this.#circle({ fill: '#fff' }, mind.target, 0.35);
  }

  #drawPlayer(player, moment, chosen) {
    const frame = Math.floor(moment);
    const place = this.#placeAt(player.place, moment);
    const shirt = this.#shirts[player.side];
    const goalie = player.place.label[frame] === 2;
    const alpha = player.grounded[frame] ? 0.5 : 1;
    const body = radians(player.body[frame]);
    this.#circle({ fill: '#00000040' }, { x: place.x + 0.2, y: place.y + 0.3 }, PLAYER_RADIUS);
    if (player.kicking[frame]) this.#circle({ fill: '#ffffff50' }, place, PLAYER_RADIUS * 1.7);
    if (chosen) this.#circle({ stroke: '#fff', width: 0.25 }, place, PLAYER_RADIUS * 1.45);
    // A drop whose point shows which way the body faces.
    this.#shape({ fill: goalie ? INK : shirt, stroke: goalie ? shirt : INK, width: goalie ? 0.25 : 0.1, alpha }, pen => {
      pen.arc(place.x, place.y, PLAYER_RADIUS, body + Math.PI / 4, body - Math.PI / 4);
      pen.lineTo(place.x + Math.SQRT2 * PLAYER_RADIUS * Math.cos(body), place.y + Math.SQRT2 * PLAYER_RADIUS * Math.sin(body));
      pen.closePath();
    });
    this.#text(player.unum, place, goalie ? shirt : INK, 1.35);
  }

  #drawBall(ball, frame) {
    let newer = ball;
    for (let age = 0; age < Math.min(TRAIL_FRAMES, frame); ++age) {
      const older = this.#placeAt(this.#recording.ball, frame - age);
      if (Math.hypot(older.x - newer.x, older.y - newer.y) > LONGEST_STEP) break;
      const fresh = 1 - age / TRAIL_FRAMES;
      this.#line({ stroke: '#fff', width: BALL_RADIUS * fresh, alpha: 0.55 * fresh }, newer, older);
      newer = older;
    }
    this.#circle({ fill: '#fff', stroke: INK }, ball, BALL_RADIUS);
  }

  // A ring where each player is believed to be, tied to the player that it is taken for.
  #drawBelievedTeam(team, side, moment) {
    const shirt = this.#shirts[side];
    for (const believed of team) {
      const player = this.#recording.players.find(({ side: its, unum }) => its === side && unum === believed.unum);
      const truth = player && this.#placeAt(player.place, moment);
      if (truth) this.#line({ stroke: shirt, width: 0.12, alpha: 0.55, dash: [0.3, 0.3] }, truth, believed);
      this.#circle({ fill: GRASS, stroke: shirt, width: 0.18, alpha: 0.8 }, believed, PLAYER_RADIUS * 1.15);
      this.#text(believed.unum || '?', believed, shirt, 1.15);
    }
  }

  #drawError(truth, error, radius) {
    if (!error) return;
    const believed = { x: truth.x + error.x, y: truth.y + error.y };
    this.#line({ stroke: '#fff', width: 0.1, alpha: 0.7 }, truth, believed);
    this.#circle({ stroke: '#fff' }, believed, radius);
  }

  #drawTag(text, place, colour) {
    const [size, height] = [1.3, 2.1];
    const width = this.#pen.measureText(text).width * size / FONT_PIXELS + height * 0.7;
    this.#shape({ fill: INK, alpha: 0.9 }, pen => pen.roundRect(place.x - width / 2, place.y - height / 2, width, height, height / 2));
    this.#text(text, place, colour, size);
  }
}
