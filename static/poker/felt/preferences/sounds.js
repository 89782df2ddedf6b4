// The table's sounds, made on the spot from sine waves and filtered noise.
let audio, hiss;

const tone = (pitch, at, length, volume) => ({ pitch, at, length, volume });
const noise = (pitch, at, length, volume) => ({ pitch, at, length, volume, isNoise: true });
const clink = (at, pitch) => [tone(pitch, at, 0.05, 0.025), noise(pitch * 1.5, at, 0.03, 0.09)];
const flick = (at) => noise(2400, at, 0.07, 0.12);

const SOUNDS = {
  turn: [tone(659, 0, 0.35, 0.14), tone(988, 0.12, 0.55, 0.12)],
  news: [523, 659, 784].map((pitch, k) => tone(pitch, 0.3 + k * 0.11, 0.4, 0.1)),
  hurry: [0, 0.18, 0.36].map((at) => tone(1175, at, 0.12, 0.13)),
  deal: [0, 0.09, 0.18, 0.27].map(flick),
  card: [flick(0)],
  fold: [noise(1100, 0, 0.18, 0.08)],
  check: [0, 0.12].flatMap((at) => [tone(170, at, 0.08, 0.16), noise(500, at, 0.04, 0.12)]),
  chips: [...clink(0, 2900), ...clink(0.06, 3400), ...clink(0.1, 3100)],
  pot: [3300, 2800, 3500, 3000, 2600, 3200].flatMap((pitch, k) => clink(k * 0.055, pitch)),
};

/** Browsers allow no sound before a first press, and complain of any attempt. */
export function wake() {
  if (!navigator.userActivation?.hasBeenActive) return false;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return true;
}

export function play(name, delay = 0) {
  const isNew = !audio;
  // While the browser holds the sound back, notes would pile up and all come out at once.
  if (!wake() || !(isNew || audio.state === "running")) return;
  for (const note of SOUNDS[name]) strike(note, audio.currentTime + delay + note.at);
}

function strike({ pitch, length, volume, isNoise }, start) {
  const source = isNoise ? new AudioBufferSourceNode(audio, { buffer: (hiss ??= whiteNoise()) }) : new OscillatorNode(audio, { frequency: pitch });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005).exponentialRampToValueAtTime(0.0005, start + length);
  const voice = isNoise ? source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch })) : source;
  voice.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

function whiteNoise() {
  const buffer = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  return buffer;
}
