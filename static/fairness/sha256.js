// SHA-256 (FIPS 180-4) and HMAC (RFC 2104) over arrays of bytes.
// Browsers hold back `crypto.subtle` on plain HTTP, which is how a home network reaches the site.
const BLOCK = 64;

const primes = [];
for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = primes.map((prime) => fraction(Math.cbrt(prime)));

const rotate = (word, by) => (word >>> by) | (word << (32 - by));

export const u32 = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
export const u64 = (number) => [...u32(Math.floor(number / 2 ** 32)), ...u32(number % 2 ** 32)];

export function toWords(bytes) {
  const view = new DataView(Uint8Array.from(bytes).buffer);
  return Array.from({ length: bytes.length / 4 }, (_, i) => view.getUint32(4 * i));
}

export function sha256(bytes) {
  const zeros = Array((BLOCK - ((bytes.length + 9) % BLOCK)) % BLOCK).fill(0);
  const words = toWords([...bytes, 0x80, ...zeros, ...u64(8 * bytes.length)]);
  let state = INITIAL;
  for (let at = 0; at < words.length; at += 16) state = compress(state, words.slice(at, at + 16));
  return state.flatMap(u32);
}

/** For a key of at most one block. */
export function hmac(key, message) {
  const padded = (mask) => Array.from({ length: BLOCK }, (_, i) => (key[i] ?? 0) ^ mask);
  return sha256([...padded(0x5c), ...sha256([...padded(0x36), ...message])]);
}

function compress(state, w) {
  for (let t = 16; t < 64; t++) {
    const [x, y] = [w[t - 15], w[t - 2]];
    const mixed = (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
    w[t] = (w[t - 16] + w[t - 7] + mixed) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[t] + w[t];
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
}
