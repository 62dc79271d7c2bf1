// Committing to a deal, as the terminal game does: the SHA-256 of a random salt and the cards, joined by spaces.

const inHex = (words) => Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");

function seal(cards) {
  const secret = [inHex(crypto.getRandomValues(new Uint32Array(4))), ...cards].join(" ");
  return { secret, commitment: sha256(secret) };
}

// Of ASCII text. The browser's own is withheld from pages that it does not count as secure, as attachments may be.
function sha256(text) {
  const primes = [];
  for (let number = 2; primes.length < 64; number++) if (primes.every((prime) => number % prime)) primes.push(number);
  const fraction = (root) => (root % 1) * 2 ** 32;
  const constants = Uint32Array.from(primes, (prime) => fraction(Math.cbrt(prime)));
  const right = (word, turn) => (word >>> turn) | (word << (32 - turn));

  const padded = new Uint32Array(16 * Math.ceil((text.length + 9) / 64));
  [...text, "\x80"].forEach((letter, at) => (padded[at >> 2] |= letter.charCodeAt(0) << (24 - 8 * (at % 4))));
  padded[padded.length - 1] = 8 * text.length;

  let hash = Uint32Array.from(primes.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
  for (let start = 0; start < padded.length; start += 16) {
    const w = new Uint32Array(64);
    w.set(padded.subarray(start, start + 16));
    for (let at = 16; at < 64; at++) {
      const [x, y] = [w[at - 15], w[at - 2]];
      w[at] = w[at - 16] + (right(x, 7) ^ right(x, 18) ^ (x >>> 3));
      w[at] += w[at - 7] + (right(y, 17) ^ right(y, 19) ^ (y >>> 10));
    }
    const mixed = w.reduce(([a, b, c, d, e, f, g, h], word, at) => {
      const first = h + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + ((e & f) ^ (~e & g)) + constants[at] + word;
      const second = (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, at) => word + mixed[at]);
  }
  return inHex(hash);
}
