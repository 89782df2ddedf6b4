// After its first snapshot a socket is sent patches, as poker/felt/live/patches.py describes.
export const PROTOCOL = "patches";
const CUT = "><";

/** Returns a function that makes each of one socket's frames whole. It gives null after a gap. */
export function patcher() {
  let version, parts;
  return ({ patch, since, ...frame }) => {
    if (patch && since !== version) return null;
    if (patch) frame.html = patch.flatMap((each) => (Array.isArray(each) ? parts.slice(...each) : each)).join(CUT);
    if (frame.html) [version, parts] = [frame.version, frame.html.split(CUT)];
    return frame;
  };
}
