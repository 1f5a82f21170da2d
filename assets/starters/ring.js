const crypto = require("node:crypto");
const fs = require("node:fs");

const VNODES = 100;
const USE_MD5 = process.argv.includes("--md5");

class ConsistentHashRing {
  constructor() {}

  addServer(serverId) {}

  removeServer(serverId) {}

  /** The id of the key's server, or null if the ring is empty. */
  getServer(key) {
    return null;
  }
}

/** Where a token or a key sits on the circle, from 0 to 2 ** 32 - 1. */
function position(text) {
  if (USE_MD5) {
    return crypto.createHash("md5").update(text, "utf8").digest().readUInt32BE(0);
  }
  return [...text].reduce((sum, character, i) => (sum + (i + 1) * character.codePointAt(0)) % 2 ** 32, 0);
}

// The rest talks to the checker, and needs no change.
function main() {
  let ring = new ConsistentHashRing();
  for (const line of fs.readFileSync(0, "utf8").split(/\r?\n/)) {
    const [command] = line.split(" ", 1);
    const argument = line.slice(command.length + 1);
    if (command === "reset") ring = new ConsistentHashRing();
    else if (command === "add") ring.addServer(argument);
    else if (command === "remove") ring.removeServer(argument);
    else if (command === "get") console.log(ring.getServer(argument) ?? "null");
  }
}

module.exports = { ConsistentHashRing, position };
if (require.main === module) main();
