// A socket is sent patches of the public HTML and of its own, as poker/felt/live/patches.py describes.
export const PROTOCOL = "patches";
const CUT = "><";

function applied(html, patch) {
  const parts = html.split(CUT);
  return patch.flatMap((each) => (Array.isArray(each) ? parts.slice(...each) : each)).join(CUT);
}

/** Returns a function that makes each of one socket's frames whole. It gives null after a gap. */
export function patcher() {
  let [version, halves] = [-1, ["", ""]];
  return ({ patches, since, ...frame }) => {
    if (!patches) return frame;
    if (since !== version) return null;
    [version, halves] = [frame.version, halves.map((html, k) => applied(html, patches[k]))];
    return { ...frame, html: halves.join("") };
  };
}
