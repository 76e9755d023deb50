// Plays the Recording and keeps the page round the pitch up to date. Whatever comes from the match is set as text.
// An address ending in #frame=1200&player=l7 opens paused there.
'use strict';

const SIDES = ['left', 'right'];
const BANNER_FRAMES = 30;
const LEAD_IN_FRAMES = 50;  // a goal is shown from this long before
const LEAP_FRAMES = 50;     // shift and an arrow key

const byId = id => document.getElementById(id);
function element(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const recording = new Recording(JSON.parse(byId('match').textContent));
const drawing = new Drawing(byId('pitch'), recording);
const lastFrame = Math.max(0, recording.frames - 1);
const view = { moment: 0, playing: false, chosen: null, lastTick: null };

function seek(moment) {
  view.moment = Math.min(Math.max(moment, 0), lastFrame);
  show();
}

function choose(player) {
  view.chosen = player === view.chosen ? null : player;
  show();
}

function play(playing) {
  if (playing && view.moment === lastFrame) view.moment = 0;
  Object.assign(view, { playing, lastTick: null });
  byId('play').setAttribute('aria-label', playing ? 'Pause' : 'Play');
}

function tick(now) {
  requestAnimationFrame(tick);
  if (!view.playing) return;
  // A hidden tab gets no ticks, and the match waits for it.
  const elapsed = Math.min(now - (view.lastTick ?? now), 250);
  view.lastTick = now;
  seek(view.moment + elapsed / recording.cycleMs * byId('speed').value);
  if (view.moment === lastFrame) play(false);
}

function showMind(mind) {
  const off = (error, decimals) => error ? `${Math.hypot(error.x, error.y).toFixed(decimals)} m off` : 'unknown';
  byId('player').className = SIDES[view.chosen.side];
  byId('strategy').textContent = words(mind.strategy) || 'none yet';
  byId('own-error').textContent = off(mind.ownError, 2);
  byId('ball-error').textContent = off(mind.ballError, 1);
  byId('tracked').textContent = `${mind.teammates.length} ours, ${mind.opponents.length} theirs`;
  byId('stamina').style.width = `${100 * mind.stamina}%`;
  byId('speech').textContent = mind.speech !== null ? `“${mind.speech}”` : mind.reporting ? 'what it has seen' : '–';
}

function showEvent(frame) {
  const index = recording.events.findLastIndex(event => event.frame <= frame);
  const event = recording.events[index];
  const banner = byId('banner');
  banner.hidden = !event || frame - event.frame >= BANNER_FRAMES;
  if (!event) return byId('events').querySelector('.current')?.classList.remove('current');
  Object.assign(banner, { textContent: event.text, className: SIDES[event.scorer] ?? '' });

  const list = byId('events');
  const row = list.children[index];
  if (row.classList.contains('current')) return;
  list.querySelector('.current')?.classList.remove('current');
  row.classList.add('current');
  list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

function show() {
  const frame = Math.floor(view.moment);
  const mind = view.chosen && recording.mindAt(view.chosen, frame);
  drawing.draw(view.moment, view.chosen, mind);
  if (recording.frames === 0) return;  // stopped before the kick-off
  byId('scrubber').value = frame;
  byId('score').textContent = recording.scoreAt(frame).join(' – ');
  byId('clock').textContent = recording.clockAt(frame);
  byId('mode').textContent = words(recording.modeAt(frame).replace(/_[lr]$/, ''));
  byId('hint').hidden = Boolean(mind);
  byId('player').hidden = !mind;
  [...byId('squads').children].forEach((button, slot) => button.setAttribute('aria-pressed', slot === view.chosen?.slot));
  if (mind) showMind(mind);
  showEvent(frame);
}

function buildSummary() {
  document.title = `${recording.teams[0]} ${recording.scoreAt(lastFrame).join('–')} ${recording.teams[1]}`;
  byId('seed').textContent = `seed ${recording.seed}`;
  SIDES.forEach((side, index) => { byId(`${side}-name`).textContent = recording.teams[index]; });
  const share = Math.round(100 * recording.possession);
  const happened = recording.counts.filter(([, left, right]) => left + right > 0);
  for (const [name, left, right] of [...happened, ['possession', `${share}%`, `${100 - share}%`]]) {
    const row = element(byId('counts'), 'tr');
    element(row, 'td', { className: 'left', textContent: left });
    element(row, 'th', { textContent: words(name) });
    element(row, 'td', { className: 'right', textContent: right });
  }
  byId('possession').style.width = `${share}%`;
}

function buildControls() {
  for (const player of recording.players) {
    element(byId('squads'), 'button', {
      className: SIDES[player.side], textContent: player.unum, title: `${recording.teams[player.side]} ${player.unum}`,
      onclick: () => choose(player),
    });
  }
  for (const event of recording.events) {
    const goal = 'scorer' in event;
    const common = { className: goal ? SIDES[event.scorer] : '', onclick: () => seek(event.frame - (goal ? LEAD_IN_FRAMES : 0)) };
    const row = element(byId('events'), 'button', common);
    element(row, 'time', { textContent: recording.clockAt(event.frame) });
    row.append(event.text);
    if (!goal) continue;
    const mark = element(byId('goals'), 'button', { ...common, title: `${recording.clockAt(event.frame)} ${event.text}` });
    mark.style.left = `${100 * event.frame / lastFrame}%`;
  }
  Object.assign(byId('scrubber'), { max: lastFrame, oninput: event => seek(Number(event.target.value)) });
  byId('play').onclick = () => play(!view.playing);
  byId('pitch').onclick = event => choose(drawing.playerAt(event, view.moment));
  new ResizeObserver(show).observe(byId('pitch'));

  document.onkeydown = event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId('speed')) return;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (direction) {
      play(false);
      seek(Math.floor(view.moment) + direction * (event.shiftKey ? LEAP_FRAMES : 1));
    } else if (event.key === ' ') {
      play(!view.playing);
    } else if (event.key === 'Escape') {
      choose(null);
    } else {
      return;
    }
    event.preventDefault();
  };
}

function openAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  view.chosen = recording.players.find(player => SIDES[player.side][0] + player.unum === address.get('player')) ?? null;
  play(!address.has('frame'));
  seek(Number(address.get('frame')) || 0);
}

buildSummary();
buildControls();
openAddress();
window.onhashchange = openAddress;
requestAnimationFrame(tick);
