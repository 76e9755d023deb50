// Unpacks the match that replay_page.cpp put in the page. Places are in metres and angles in degrees.
'use strict';

class Recording {
  #data;
  #minds = new Map();

  constructor(data) {
    this.#data = data;
    const { seed, teams, cycleMs, goalWidth, frames, events, possession, counts } = data;
    Object.assign(this, { seed, teams, cycleMs, goalWidth, frames, events, possession, counts });
    this.goals = events.filter(event => 'scorer' in event);
    this.time = this.#track(data.time);
    this.mode = this.#track(data.mode);
    this.ball = this.#point(data.ball);
    const teamSize = data.players.length / 2;
    this.players = data.players.map((player, slot) => ({
      slot,
      side: Math.floor(slot / teamSize),
      unum: slot % teamSize + 1,
      place: this.#point(player.place),  // its label is 1 for a field player and 2 for a goalie
      body: this.#track(player.body),
      kicking: this.#track(player.kicking),
      grounded: this.#track(player.grounded),
    }));
  }

  modeAt(frame) { return this.#data.modes[this.mode[frame]]; }
  scoreAt(frame) {
    return [0, 1].map(side => this.goals.filter(goal => goal.scorer === side && goal.frame <= frame).length);
  }
  clockAt(frame) {
    const seconds = Math.floor(this.time[frame] * this.cycleMs / 1000);
    return [Math.floor(seconds / 60), seconds % 60].map(part => String(part).padStart(2, '0')).join(':');
  }

  // What a player sensed, believed and meant in one frame. What it did not know is null.
  mindAt(player, frame) {
    const mind = this.#mind(player.slot);
    const at = point => point.label[frame] ? { x: point.x[frame], y: point.y[frame], label: point.label[frame] } : null;
    const team = points => points.map(at).filter(Boolean).map(seen => ({ ...seen, unum: seen.label - 1 }));
    return {
      face: player.body[frame] + mind.neck[frame],
      cone: mind.cone[frame],
      stamina: mind.stamina[frame],
      ownError: at(mind.ownError),
      ballError: at(mind.ballError),
      target: at(mind.target),
      strategy: this.#data.strategies[mind.target.label[frame]],
      teammates: team(mind.teammates),
      opponents: team(mind.opponents),
      reporting: mind.reporting[frame] === 1,
      speech: mind.speech[frame],
    };
  }

  // Most of the data is here, so it is unpacked only for the players that are chosen.
  #mind(slot) {
    if (this.#minds.has(slot)) return this.#minds.get(slot);
    const packed = this.#data.players[slot];
    const mind = {};
    for (const name of ['neck', 'cone', 'stamina', 'reporting']) mind[name] = this.#track(packed[name]);
    for (const name of ['ownError', 'ballError', 'target']) mind[name] = this.#point(packed[name]);
    for (const name of ['teammates', 'opponents']) mind[name] = packed[name].map(point => this.#point(point));
    const lines = packed.speech.split('\n').values();
    mind.speech = Array.from(this.#track(packed.speaking), speaking => speaking ? lines.next().value : null);
    this.#minds.set(slot, mind);
    return mind;
  }

  #point({ x, y, label }) { return { x: this.#track(x), y: this.#track(y), label: this.#track(label) }; }

  // The packing is described in track.hpp.
  #track([step, text]) {
    const values = new Float32Array(this.frames);
    let frame = 0;
    let value = 0;
    for (const [token, run] of text.matchAll(/(\d+)|[_-~]*[?-^]/g)) {
      if (!run) {
        const folded = [...token].reduceRight((sum, digit) => sum * 32 + (digit.charCodeAt(0) - 63) % 32, 0);
        value += folded % 2 ? -(folded + 1) / 2 : folded / 2;
      }
      values.fill(value * step, frame, frame += Number(run ?? 1));
    }
    return values;
  }
}
