// A socket is sent a patch for each piece of its HTML, as poker/felt/live/patches.py describes.
export const PROTOCOL = "patches.2";
const CUT = "><";

function applied(html, patch) {
  const parts = html.split(CUT);
  return patch.flatMap((each) => (Array.isArray(each) ? parts.slice(...each) : each)).join(CUT);
}

/** Returns a function that makes each of one socket's frames whole. It gives null after a gap. */
export function patcher() {
  let [version, pieces] = [-1, []];
  return ({ patches, since, ...frame }) => {
    if (!patches) return frame;
    if (since !== version) return null;
    [version, pieces] = [frame.version, patches.map((patch, k) => applied(pieces[k] ?? "", patch))];
    return { ...frame, html: pieces.join("") };
  };
}
