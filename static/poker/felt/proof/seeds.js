// The player's seed: a fresh random one for each commitment, or one that they type.
import { toHex } from "../../../fairness/verifier.js";

const SEED_BYTES = 16;

export class Seeds {
  #queue = Promise.resolve();
  #underway = new Set();

  constructor(commands, witness) {
    Object.assign(this, { commands, witness });
  }

  /** Call on every snapshot. Refusals go unshown: the hand's report tells if the seed was not used. */
  answer(told, own) {
    const last = this.witness.hand(told.hand + 1).sentSeeds.at(-1);
    if (!own || this.#underway.has(last)) return;
    // A seat that was just taken has no seed, whatever was sent from the one before.
    if (last?.wasTaken && own.seed !== null) return;
    this.#send(told, last ?? { seed: toHex(crypto.getRandomValues(new Uint8Array(SEED_BYTES))) });
  }

  /** Resolves to the refusal, or to null. */
  set(told, seed) {
    return this.#send(told, { seed, isTyped: true });
  }

  /** One at a time, so that a random seed cannot overtake a typed one. */
  #send(told, entry) {
    const sent = this.witness.hand(told.hand + 1).sentSeeds;
    if (!sent.includes(entry)) sent.push(entry);
    this.witness.save();
    this.#underway.add(entry);
    return (this.#queue = this.#queue.then(async () => {
      const refusal = await this.commands.send("seed", { seed: entry.seed, commitment: told.nextCommitment });
      this.#underway.delete(entry);
      entry.wasTaken = !refusal;
      // Once a seed is taken, the server may no longer choose one sent before it.
      if (!refusal) sent.splice(0, sent.indexOf(entry));
      else if (entry.isTyped && refusal.error !== "no_answer") sent.splice(sent.indexOf(entry), 1);
      this.witness.save();
      return refusal;
    }));
  }
}
